import 'dart:async';
import 'dart:io';

import '../core/camera/recording.dart';
import '../core/scanner_exception.dart';
import 'fake_media.dart';

/// Answers one connection's calls of recording. Its files are whole from the start.
final class FakeRecorder {
  FakeRecorder({required this.onEnded});

  /// Takes the argument of `onRecordingEnded`.
  final void Function(Map<String, Object?> summary) onEnded;
  bool isKeeping = false;
  bool _isRecording = false;
  Timer? _limit;

  bool get isRecording => _isRecording;

  void start(Map<Object?, Object?> options) {
    _write(options['path'] as String);
    _isRecording = true;
    if (options['maxDurationMs'] case final int milliseconds) {
      _limit = Timer(
        Duration(milliseconds: milliseconds),
        () => interrupt(RecordingEnd.maxDuration),
      );
    }
  }

  Map<String, Object?> stop() {
    _isRecording = false;
    _limit?.cancel();
    return _summary(RecordingEnd.stopped);
  }

  /// Ends a recording that the app has not stopped.
  void interrupt(RecordingEnd end, [String? message]) {
    if (!_isRecording) return;
    stop();
    onEnded({..._summary(end), 'message': message});
  }

  Map<String, Object?> saveRecent(String path) {
    if (!isKeeping) {
      throw const ScannerException(
        ScannerErrorCode.wrongState,
        'Nothing is being kept. Call keepRecent first.',
      );
    }
    _write(path);
    return _summary(RecordingEnd.stopped);
  }

  static Map<String, Object?> _summary(RecordingEnd end) => {
    'reason': end.name,
    'durationMs': fakeVideoLength.inMilliseconds,
  };

  /// Synchronous, since a widget test's clock never lets other file calls complete.
  static void _write(String path) {
    final file = File(path);
    if (file.existsSync()) {
      throw ScannerException(ScannerErrorCode.fileExists, '$path exists.');
    }
    try {
      file.writeAsBytesSync(fakeVideo());
    } on FileSystemException catch (error) {
      throw ScannerException(
        ScannerErrorCode.fileError,
        'Cannot create $path: ${error.osError?.message}.',
      );
    }
  }
}
