import 'hand_scanner_options.dart';
import 'key_stroke.dart';

/// Who has typed a run of keys.
enum Typist {
  person,
  scanner,

  /// Too few keys to take from a person, but they look like the start of a scan.
  doubtful,

  /// A scanner that has stopped before its suffix.
  interruptedScanner,
}

/// Keys that have followed one another as fast as a scanner's.
///
/// Each key earns one `keyInterval` of waiting for the next, and what is not
/// used is saved up. So a scan outlives a hiccup of its radio, and a person's
/// key waits only a moment.
final class KeyRun {
  KeyRun(this.options, KeyStroke first)
    : _strokes = [first],
      _presses = [first],
      _credit = options.keyInterval * 2;

  /// The most keys' worth of time that is saved up.
  static const int _mostSavedIntervals = 10;

  /// Fingers can roll over a few keys at a scanner's pace, but not over so many.
  static const int _longestRoll = 7;

  /// Two quick keys are everyday typing.
  static const int _longestUsualRoll = 2;

  final HandScannerOptions options;
  final List<KeyStroke> _strokes, _presses;
  Duration _credit;

  List<KeyStroke> get strokes => _strokes;

  /// How long after the last press another still belongs to the run.
  ///
  /// Enter does not end a run at once, since a code may have several lines.
  Duration get patience {
    final mayBeWhole = _endsWithSuffix || !options.hasSuffix;
    final brief = options.keyInterval * 2;
    return mayBeWhole && brief < _credit ? brief : _credit;
  }

  Typist get typist {
    final length = _presses.where((press) => !press.isModifier).length;
    if (_endsWithSuffix) {
      return length > options.minLength ? Typist.scanner : Typist.person;
    }
    if (!options.hasSuffix && length >= options.minLength) {
      return Typist.scanner;
    }
    if (options.hasSuffix && length > _longestRoll) {
      return Typist.interruptedScanner;
    }
    final isOdd = length > _longestUsualRoll || _hasInstantRelease;
    return isOdd ? Typist.doubtful : Typist.person;
  }

  /// Whether a modifier comes up that was down before the run, and has changed its first keys.
  bool get beganUnderModifier {
    final pressed = <int>{};
    for (final stroke in _strokes.where((stroke) => stroke.isModifier)) {
      if (pressed.add(stroke.code) && !stroke.isDown) return true;
    }
    return false;
  }

  bool admits(KeyStroke stroke) =>
      !stroke.isDown || stroke.since(_presses.last) <= patience;

  void add(KeyStroke stroke) {
    _strokes.add(stroke);
    if (!stroke.isDown) return;
    final left = _credit - stroke.since(_presses.last);
    final most = options.keyInterval * _mostSavedIntervals;
    _credit = left + options.keyInterval;
    if (_credit > most) _credit = most;
    _presses.add(stroke);
  }

  /// A finger stays on a key for longer than a scanner takes over it.
  bool get _hasInstantRelease {
    final first = _presses.first;
    final release = _strokes.where(
      (stroke) => !stroke.isDown && stroke.code == first.code,
    );
    return release.any((stroke) => stroke.since(first) < options.keyInterval);
  }

  /// A scanner may send CR LF, whose LF is Ctrl+J, and may then put Caps Lock back.
  bool get _endsWithSuffix {
    var index = _presses.lastIndexWhere((press) => !press.isModifier);
    if (index >= 2 && KeyCodes.control.contains(_presses[index - 1].code)) {
      if (_presses[index].levels.firstOrNull == 'j') index -= 2;
    }
    if (index < 0) return false;
    final code = _presses[index].code;
    return KeyCodes.enter.contains(code) || code == KeyCodes.tab;
  }
}
