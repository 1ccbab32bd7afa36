import 'package:bridged/core.dart';

import 'capture.dart';
import 'start_request.dart';

/// Decides which detections an app hears of, by its detection speed.
final class Pacer {
  Pacer(this._speed, this._timeout);

  final Speed _speed;
  final Duration _timeout;
  Set<String> _reported = {};

  /// When the frame of the last report was captured.
  Duration? _reportedAt;

  /// Without duplicates, a frame counts only if it adds a code. A frame that misses one of several does not.
  bool admits(List<Barcode> found) => switch (_speed) {
    Speed.noDuplicates => !_reported.containsAll(found.map(identityOf)),
    Speed.normal => _hasRested(found.first.timestamp),
    Speed.unrestricted => true,
  };

  void noteReport(List<Barcode> found) {
    if (_speed == Speed.noDuplicates) _reported = found.map(identityOf).toSet();
    _reportedAt = found.first.timestamp;
  }

  bool _hasRested(Duration? now) => switch ((_reportedAt, now)) {
    (final then?, final now?) => now - then >= _timeout,
    _ => true,
  };
}
