import 'barcode.dart';

/// How often a code is reported.
enum ReportMode {
  /// In every scanned frame.
  continuous,

  /// Once for each item.
  once,
}

/// Part of the texture or picture, as fractions from 0 to 1.
typedef ScanWindow = ({double left, double top, double right, double bottom});

/// Which codes to report, and when. Null means the daemon's default.
final class ScanOptions {
  const ScanOptions({
    this.formats,
    this.scanWindow,
    this.lengths,
    this.maxBarcodes,
    this.report = ReportMode.continuous,
    this.forgetAfter,
    this.stopAfterFirst = false,
    this.scanning = true,
    this.hints = false,
    this.charset,
    this.followItems = false,
  });

  /// By default, all but [BarcodeFormat.code39Extended] and the five from [BarcodeFormat.msi] on.
  final Set<BarcodeFormat>? formats;

  /// Where a code's centre must lie.
  final ScanWindow? scanWindow;

  /// The payload lengths allowed, in bytes, for linear formats of variable length.
  final Map<BarcodeFormat, Set<int>>? lengths;

  /// The most codes in one list.
  final int? maxBarcodes;
  final ReportMode report;

  /// The time out of view after which an item has gone.
  final Duration? forgetAfter;

  /// Whether the camera stops once it has found something.
  final bool stopAfterFirst;

  /// While false the preview runs, and nothing is scanned or reported. That
  /// time does not count as out of view.
  final bool scanning;

  /// Whether the controller's `hints` say why likely codes stay unread.
  final bool hints;

  /// The character set of payloads that declare none and are not UTF-8, such
  /// as `GB18030`.
  final String? charset;

  /// Whether the controller's `items` follow the codes in continuous mode too.
  /// With [ReportMode.once] they always do.
  final bool followItems;

  /// Null keeps a value.
  ScanOptions copyWith({
    Set<BarcodeFormat>? formats,
    ScanWindow? scanWindow,
    Map<BarcodeFormat, Set<int>>? lengths,
    int? maxBarcodes,
    ReportMode? report,
    Duration? forgetAfter,
    bool? stopAfterFirst,
    bool? scanning,
    bool? hints,
    String? charset,
    bool? followItems,
  }) => ScanOptions(
    formats: formats ?? this.formats,
    scanWindow: scanWindow ?? this.scanWindow,
    lengths: lengths ?? this.lengths,
    maxBarcodes: maxBarcodes ?? this.maxBarcodes,
    report: report ?? this.report,
    forgetAfter: forgetAfter ?? this.forgetAfter,
    stopAfterFirst: stopAfterFirst ?? this.stopAfterFirst,
    scanning: scanning ?? this.scanning,
    hints: hints ?? this.hints,
    charset: charset ?? this.charset,
    followItems: followItems ?? this.followItems,
  );

  /// The options that also apply to a still picture.
  Map<String, Object?> filterToWire() => {
    'formats': formats?.map((format) => format.wireName).toList(),
    'scanWindow': switch (scanWindow) {
      null => null,
      (:final left, :final top, :final right, :final bottom) => [
        left,
        top,
        right,
        bottom,
      ],
    },
    'lengths': lengths?.map(
      (format, allowed) => MapEntry(format.wireName, allowed.toList()),
    ),
    'maxBarcodes': maxBarcodes,
    'charset': charset,
  };

  /// Names every key, because one that is left out keeps its last value.
  Map<String, Object?> toWire() => {
    ...filterToWire(),
    'report': report.name,
    'forgetAfterMs': forgetAfter?.inMilliseconds,
    'stopAfterFirst': stopAfterFirst,
    'scanning': scanning,
    'hints': hints,
    'followItems': followItems || report == ReportMode.once,
  };
}
