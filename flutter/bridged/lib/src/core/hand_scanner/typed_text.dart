import '../scanner_exception.dart';
import 'hand_scanner_options.dart';
import 'key_reading.dart';
import 'key_stroke.dart';

/// Texts that no slip between two layouts gives: digits, an AIM prefix or a web address.
final RegExp _unmistakable = RegExp(r'^([\d\x1D]+\s*$|\][A-Za-z]\d|https?://)');
final RegExp _suffix = RegExp(r'(\r\n|\r|\t)$');

/// What a scanner meant by [strokes], without its suffix.
///
/// It throws a [ScannerException] where it would have to guess.
String typedText(List<KeyStroke> strokes, HandScannerOptions options) {
  final reading =
      options.layout == null
          ? _chooseReading(strokes)
          : KeyReading.inScannerLayout(strokes);
  if (reading.strayKey case final key?) {
    _refuse(
      'The hand scanner has pressed $key, which gives no character. '
      'Check its keyboard layout, prefix and suffix.',
    );
  }
  var text = reading.text.replaceFirst(_suffix, '');
  if (_isCaseUnknown(text, strokes)) {
    _refuse(
      'Caps Lock is on, and only some hand scanners allow for that. '
      'Turn it off and scan again.',
    );
  }
  // A scanner that has no key for LF presses Enter for it.
  if (!text.contains('\n')) text = text.replaceAll('\r', '\n');
  final separator = options.separator;
  return separator == null ? text : text.replaceAll(separator, groupSeparator);
}

KeyReading _chooseReading(List<KeyStroke> strokes) {
  final us = KeyReading.inScannerLayout(strokes);
  final desktop = KeyReading.inDesktopLayout(strokes);
  if (us.text == desktop.text && us.strayKey == desktop.strayKey) return us;
  final likely = [us, desktop].where(_isLikely);
  if (likely.length == 1) return likely.single;
  _refuse(
    "The hand scanner's keys spell one text in the US layout and another in "
    "the desktop's. Name the scanner's layout in HandScannerOptions.",
  );
}

bool _isLikely(KeyReading reading) =>
    _unmistakable.hasMatch(reading.text) ||
    _isHibc(reading.text.replaceFirst(_suffix, ''));

/// Health care's labels begin with `+`, and the German key for that is the US key for `]`.
bool _isHibc(String text) {
  const code39 = r'0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%';
  final values = text.split('').map(code39.indexOf).toList();
  if (!text.startsWith('+') || values.contains(-1)) return false;
  final check = values.removeLast();
  return values.fold(0, (sum, value) => sum + value) % code39.length == check;
}

/// A scanner that presses Caps Lock itself knows its state.
bool _isCaseUnknown(String text, List<KeyStroke> strokes) =>
    text.toLowerCase() != text.toUpperCase() &&
    strokes.any((stroke) => stroke.isCapsLockOn) &&
    strokes.every((stroke) => stroke.code != KeyCodes.capsLock);

Never _refuse(String message) =>
    throw ScannerException(ScannerErrorCode.badKeys, message);
