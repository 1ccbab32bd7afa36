import 'dart:io';

import 'package:bridged/core.dart';

/// The parts of a `CameraException`. Where another platform has a code for the cause, [code] is that one.
final class CameraFailure implements Exception {
  const CameraFailure(this.code, this.description);

  CameraFailure.of(ScannerException error)
    : code = _codes[error.code] ?? error.code.wireName,
      description = error.message;

  static const Map<ScannerErrorCode, String> _codes = {
    ScannerErrorCode.permissionDenied: 'CameraAccessDenied',
    ScannerErrorCode.noCamera: 'cameraNotFound',
    ScannerErrorCode.cameraBusy: 'cameraNotReadable',
    ScannerErrorCode.cameraError: 'cameraNotReadable',
    ScannerErrorCode.wrongState: 'videoRecordingFailed',
    ScannerErrorCode.encoderMissing: 'videoRecordingFailed',
    ScannerErrorCode.recordingError: 'videoRecordingFailed',
    ScannerErrorCode.fileExists: 'IOError',
    ScannerErrorCode.fileError: 'IOError',
  };

  final String code;
  final String description;

  @override
  String toString() => 'CameraFailure($code): $description';
}

/// Runs [work], and turns the failures of the camera and of files into [CameraFailure]s.
Future<T> failingAsCamera<T>(Future<T> Function() work) async {
  try {
    return await work();
  } on ScannerException catch (error, trace) {
    Error.throwWithStackTrace(CameraFailure.of(error), trace);
  } on FileSystemException catch (error, trace) {
    final cause = error.osError?.message ?? error.message;
    Error.throwWithStackTrace(
      CameraFailure('IOError', 'Cannot write ${error.path}: $cause.'),
      trace,
    );
  }
}
