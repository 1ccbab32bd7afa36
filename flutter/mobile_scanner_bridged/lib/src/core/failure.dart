import 'package:bridged/core.dart';

/// Values of `MobileScannerErrorCode`, name for name.
enum FailureKind { genericError, permissionDenied, unsupported }

/// Anything thrown, in the terms of a `MobileScannerException`.
final class Failure {
  Failure.of(Object error)
    : kind =
          error is ScannerException
              ? _kind(error.code)
              : FailureKind.genericError,
      code = error is ScannerException ? error.code.wireName : null,
      message = error is ScannerException ? error.message : '$error';

  static FailureKind _kind(ScannerErrorCode code) => switch (code) {
    ScannerErrorCode.permissionDenied => FailureKind.permissionDenied,
    // As on a phone without a camera.
    ScannerErrorCode.noCamera ||
    ScannerErrorCode.unsupported => FailureKind.unsupported,
    _ => FailureKind.genericError,
  };

  final FailureKind kind;

  /// The daemon's or the plugin's own code.
  final String? code;
  final String message;
}

/// Runs [work], and lets nothing out but what [translate] makes.
Future<T> translateFailures<T>(
  Future<T> Function() work,
  Exception Function(Failure) translate,
) async {
  try {
    return await work();
  } catch (error, trace) {
    Error.throwWithStackTrace(translate(Failure.of(error)), trace);
  }
}
