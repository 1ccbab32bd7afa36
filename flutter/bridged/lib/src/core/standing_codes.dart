import 'dart:async';

import 'barcode.dart';

/// Carries `ReportMode.once` across a time when the camera is closed.
///
/// The daemon forgets with the camera, and reports afresh whatever it then
/// sees. Nothing says when a code leaves, so the last ones are taken to stand
/// in view still, and are passed over if they are read as soon as it reopens.
final class StandingCodes {
  /// The daemon's default for `forgetAfterMs`.
  static const Duration _usualForgetAfter = Duration(seconds: 1);

  /// What a webcam takes from opening to its first well-exposed frame.
  static const Duration _warmUp = Duration(seconds: 1);

  /// Codes that are held up together are read within this of each other.
  static const Duration _together = Duration(seconds: 2);

  /// The codes that were reported last.
  final List<Barcode> _latest = [];

  /// Those that were passed over since the camera reopened.
  final List<Barcode> _standing = [];

  /// Those that would be.
  final List<Barcode> _expected = [];
  Timer? _expiry;

  /// The camera has closed, though the app has not stopped scanning.
  void interrupt() {
    _expiry?.cancel();
    _expiry = null;
    _expected.addAll([..._standing, ..._latest]);
    _standing.clear();
    _latest.clear();
  }

  /// The camera is open again.
  void resume(Duration? forgetAfter) {
    if (_expected.isEmpty) return;
    final patience = _warmUp + (forgetAfter ?? _usualForgetAfter);
    _expiry ??= Timer(patience, _expected.clear);
  }

  void forget() {
    interrupt();
    _expected.clear();
  }

  /// Those of [found] that are news. Identical codes are counted.
  List<Barcode> sift(List<Barcode> found) {
    final news = <Barcode>[];
    for (final code in found) {
      final index = _expected.indexWhere(
        (other) => other.format == code.format && other.text == code.text,
      );
      if (index < 0) {
        news.add(code);
      } else {
        _standing.add(_expected.removeAt(index));
      }
    }
    if (news.isNotEmpty) {
      _latest
        ..retainWhere((earlier) => _cameTogether(earlier, news.first))
        ..addAll(news);
    }
    return List.unmodifiable(news);
  }

  static bool _cameTogether(Barcode earlier, Barcode later) => switch ((
    earlier.timestamp,
    later.timestamp,
  )) {
    (final first?, final second?) => second - first <= _together,
    _ => false,
  };
}
