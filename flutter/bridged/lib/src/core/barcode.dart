import 'dart:convert';
import 'dart:math';
import 'dart:typed_data';

import 'content/content.dart';
import 'wire_map.dart';

/// A symbology.
enum BarcodeFormat {
  qrCode('QR_CODE'),
  microQr('MICRO_QR'),
  dataMatrix('DATAMATRIX'),
  aztec('AZTEC'),
  pdf417('PDF417'),
  maxiCode('MAXICODE'),
  ean13('EAN_13'),
  ean8('EAN_8'),
  upcA('UPC_A'),
  upcE('UPC_E'),
  code39('CODE_39'),
  code39Extended('CODE_39_EXTENDED'),
  code93('CODE_93'),
  code128('CODE_128'),
  codabar('CODABAR'),
  itf('ITF'),
  gs1DataBar('GS1_DATABAR'),
  gs1DataBarExpanded('GS1_DATABAR_EXPANDED'),
  rmqr('RMQR'),
  microPdf417('MICRO_PDF417'),
  gs1DataBarLimited('GS1_DATABAR_LIMITED'),

  /// This and the four after it are read only when `ScanOptions.formats` names them.
  msi('MSI'),
  code32('CODE_32'),
  telepen('TELEPEN'),
  industrial2of5('INDUSTRIAL_2_OF_5'),
  gs1Composite('GS1_COMPOSITE'),

  /// Typed without an AIM prefix, or newer than this package. It cannot be asked for.
  unknown('UNKNOWN');

  const BarcodeFormat(this.wireName);

  factory BarcodeFormat.fromWire(String name) => values.firstWhere(
    (format) => format.wireName == name,
    orElse: () => unknown,
  );

  /// The name in the protocol.
  final String wireName;
}

/// A symbol's place in a structured-append set. [index] counts from 0, and
/// [count] is 0 if unknown.
typedef BarcodePart = ({int index, int count, String id});

/// One decoded symbol.
final class Barcode {
  /// Makes one for a test, or for a code that was typed in. [bytes] defaults to
  /// [text] in UTF-8. [content] is not worked out from the text.
  Barcode(
    this.text, {
    this.format = BarcodeFormat.qrCode,
    Uint8List? bytes,
    this.corners = _noCorners,
    this.angle = 0,
    this.isGs1 = false,
    this.gtin,
    this.addOn,
    this.startStop,
    this.assumedCharset,
    this.readerInit = false,
    this.isInferred = false,
    this.part,
    this.content,
    this.page,
    this.trackingId,
    this.frame,
    this.timestamp,
  }) : bytes = bytes ?? utf8.encode(text);

  Barcode.fromWire(Map<Object?, Object?> map)
    : format = BarcodeFormat.fromWire(map['format'] as String),
      text = map['text'] as String,
      bytes = map['barcodeBytes'] as Uint8List,
      corners = map['x1'] == null ? _noCorners : WireMap(map).corners(),
      angle = map['angle'] as int? ?? 0,
      isGs1 = map['gs1'] == true,
      gtin = map['gtin'] as String?,
      addOn = map['addOn'] as String?,
      startStop = map['startStop'] as String?,
      assumedCharset = map['assumedCharset'] as String?,
      readerInit = map['readerInit'] == true,
      isInferred = map['inferred'] == true,
      part = switch (map['part']) {
        {
          'index': final int index,
          'count': final int count,
          'id': final String id,
        } =>
          (index: index, count: count, id: id),
        _ => null,
      },
      content = switch (map['content']) {
        null => null,
        final content => BarcodeContent.fromWire(content),
      },
      page = map['page'] as int?,
      trackingId = map['trackingId'] as int?,
      frame = map['frame'] as int?,
      timestamp = switch (map['timestamp']) {
        final int microseconds => Duration(microseconds: microseconds),
        _ => null,
      };

  static const List<Point<int>> _noCorners = [
    Point(0, 0),
    Point(0, 0),
    Point(0, 0),
    Point(0, 0),
  ];

  static List<Barcode> listFromWire(Object? list) => List.unmodifiable([
    for (final map in list as List<Object?>)
      Barcode.fromWire(map as Map<Object?, Object?>),
  ]);

  final BarcodeFormat format;

  /// [bytes], decoded by the symbol's declared or evident character set.
  final String text;

  /// The exact payload, with GS1 separators as 0x1D.
  final Uint8List bytes;

  /// The symbol's own top left, top right, bottom right and bottom left, in
  /// pixels of the texture or picture. A hand scanner's are all at (0, 0).
  final List<Point<int>> corners;

  /// Degrees clockwise, 0 to 359; 0 is upright.
  final int angle;

  /// Whether the payload is GS1 element strings.
  final bool isGs1;

  /// A retail code's item number, as 14 digits.
  final String? gtin;

  /// An EAN-2 or EAN-5 add-on.
  final String? addOn;

  /// A Codabar's start and stop letters, such as `AB`. [text] is without them.
  final String? startStop;

  /// The character set of [text], if that is only a default and not declared or evident.
  final String? assumedCharset;

  /// Whether the symbol programs a hand scanner, and so is not data.
  final bool readerInit;

  /// Typed codes only: whether [format] or [isGs1] rests on the text alone, for want of an AIM prefix.
  final bool isInferred;

  final BarcodePart? part;

  /// What the payload means, if it follows a known format.
  final BarcodeContent? content;

  /// The page or frame that the code is on, from 1, in a picture file that has several.
  final int? page;

  /// Live only: names the item, from its first report until it has gone.
  final int? trackingId;

  /// Live only: the number of the frame in which the code was read.
  final int? frame;

  /// Live only: the capture time on `CLOCK_MONOTONIC`.
  final Duration? timestamp;

  @override
  String toString() => '${format.wireName} $text';
}
