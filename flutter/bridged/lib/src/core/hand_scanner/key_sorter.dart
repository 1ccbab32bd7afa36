import 'dart:async';
import 'dart:collection';

import 'hand_scanner_options.dart';
import 'key_run.dart';
import 'key_stroke.dart';

/// Where the plugin holds keys until it is told what to do with each.
abstract interface class KeyGate {
  /// Hands the oldest key to the app, or drops it.
  Future<void> settleOldest({required bool passes});

  /// Completes once every key that has been pressed so far has been reported.
  Future<void> catchUp();
}

/// Sorts the keys at a [KeyGate] into a scanner's, which it drops, and a
/// person's, which it lets pass in their order.
final class KeySorter {
  KeySorter(this._gate, {required this.onBurst, required this.onBrokenBurst});

  /// Longer than any desktop waits before it repeats a key that is held down.
  static const Duration _longestRepeatDelay = Duration(seconds: 1);

  /// A burst that comes so soon after an unfinished one may be the rest of it.
  static const Duration _longestStall = Duration(seconds: 1);

  final void Function(List<KeyStroke> strokes) onBurst;
  final void Function() onBrokenBurst;

  /// While null, every key passes.
  HandScannerOptions? options;

  final KeyGate _gate;
  KeyRun? _run;
  Timer? _silence;
  KeyStroke? _previous, _endOfUnfinished;

  /// Whether each sorted key passes, oldest first.
  final Queue<bool> _verdicts = Queue();

  /// The keys whose press was dropped, so that their release is too.
  final Set<int> _dropped = {};

  void add(KeyStroke stroke) {
    final isRepeat = _isRepeat(stroke);
    _previous = stroke;
    if (isRepeat || _run?.admits(stroke) == false) endRun();
    if (_run case final run?) {
      run.add(stroke);
    } else if (options case final options? when stroke.isDown && !isRepeat) {
      _run = KeyRun(options, stroke);
    } else {
      _settle(stroke, isScanned: isRepeat && _dropped.contains(stroke.code));
    }
    if (_run case final run? when stroke.isDown) _awaitSilence(run.patience);
  }

  /// Decides on the keys that are held, without waiting for more.
  void endRun() {
    final run = _run;
    if (run == null) return;
    _run = null;
    _silence?.cancel();
    _silence = null;
    final typist = run.typist;
    final passes = typist == Typist.person || typist == Typist.doubtful;
    for (final stroke in run.strokes) {
      _settle(stroke, isScanned: !passes);
    }
    if (typist == Typist.person) return;
    final isWhole =
        typist == Typist.scanner &&
        !run.beganUnderModifier &&
        !_followsUnfinished(run.strokes.first);
    _endOfUnfinished = typist == Typist.scanner ? null : run.strokes.last;
    if (isWhole) {
      onBurst(run.strokes);
    } else if (!passes) {
      onBrokenBurst();
    }
  }

  bool _followsUnfinished(KeyStroke stroke) => switch (_endOfUnfinished) {
    final end? => stroke.since(end) < _longestStall,
    null => false,
  };

  bool _isRepeat(KeyStroke stroke) {
    final previous = _previous;
    if (previous == null || !previous.isDown || !stroke.isDown) return false;
    return previous.code == stroke.code &&
        stroke.since(previous) < _longestRepeatDelay;
  }

  /// An app that has been busy may get to its timer before the keys that came meanwhile.
  void _awaitSilence(Duration patience) {
    _silence?.cancel();
    _silence = Timer(patience, () async {
      final silence = _silence;
      await _gate.catchUp();
      if (_silence == silence) endRun();
    });
  }

  void _settle(KeyStroke stroke, {required bool isScanned}) {
    final wasDropped = _dropped.remove(stroke.code);
    if (stroke.isDown && isScanned) _dropped.add(stroke.code);
    _verdicts.add(stroke.isDown ? !isScanned : !wasDropped);
    if (_verdicts.length == 1) unawaited(_tellGate());
  }

  /// One at a time: a letter reaches its field by way of the input method, and
  /// a Backspace that was sent along with it would get there first.
  Future<void> _tellGate() async {
    while (_verdicts.isNotEmpty) {
      await _gate.settleOldest(passes: _verdicts.first);
      _verdicts.removeFirst();
    }
  }
}
