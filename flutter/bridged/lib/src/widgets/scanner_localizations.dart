import 'package:flutter/foundation.dart';
import 'package:flutter/widgets.dart';

import '../core/scan_hint.dart';
import '../core/scanner_exception.dart';

/// Every text that the widgets show or announce, in English.
///
/// To translate them, extend this class, and add a [delegate] to the app's
/// `localizationsDelegates`.
class ScannerLocalizations {
  const ScannerLocalizations();

  static ScannerLocalizations of(BuildContext context) =>
      Localizations.of<ScannerLocalizations>(context, ScannerLocalizations) ??
      const ScannerLocalizations();

  /// [textsFor] gives the texts of a locale, or null for English.
  static LocalizationsDelegate<ScannerLocalizations> delegate(
    ScannerLocalizations? Function(Locale locale) textsFor,
  ) => _Delegate(textsFor);

  /// The title of `scanBarcode`'s page.
  String get scanTitle => 'Scan a barcode';

  /// What a screen reader calls a `ScannerView`.
  String get viewLabel => 'Barcode scanner';

  /// Announced when a view begins to scan, and when it ceases to.
  String get ready => 'Ready to scan';
  String get paused => 'Scanning is paused';

  /// The heading over an [errorDetail].
  String get unavailable => 'Scanning is not available';

  /// The message is in English, so a translation goes by the error's code.
  String errorDetail(ScannerException error) => error.message;

  String hint(HintReason reason) => switch (reason) {
    HintReason.blurred => 'Hold still',
    HintReason.tooSmall => 'Move closer',
    HintReason.glare => 'Tilt it away from the light',
    HintReason.dark => 'Too dark',
    HintReason.cutOff => 'Show the whole code',
    HintReason.damaged => 'The code looks damaged',
    HintReason.unknown => 'The code does not read',
  };

  // The page that camera_bridged gives image_picker.

  String get cancel => 'Cancel';
  String get switchCamera => 'Switch camera';
  String get takePhoto => 'Take photo';
  String get record => 'Record';
  String get stopRecording => 'Stop recording';

  /// [description] says in English what has gone wrong with the camera.
  String captureProblem(String description) => description;
}

class _Delegate extends LocalizationsDelegate<ScannerLocalizations> {
  const _Delegate(this._textsFor);

  final ScannerLocalizations? Function(Locale) _textsFor;

  @override
  bool isSupported(Locale locale) => true;

  @override
  Future<ScannerLocalizations> load(Locale locale) =>
      SynchronousFuture(_textsFor(locale) ?? const ScannerLocalizations());

  @override
  bool shouldReload(_Delegate old) => old._textsFor != _textsFor;
}
