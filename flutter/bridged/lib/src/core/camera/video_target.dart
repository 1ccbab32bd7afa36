import 'dart:io';

import '../scanner_exception.dart';

/// Where a video goes. The plugin only ever creates files, so one that is to be
/// replaced outlives a recording that fails to begin.
final class VideoTarget {
  VideoTarget(this._path, {required bool overwrite})
    : draft = overwrite && File(_path).existsSync() ? _beside(_path) : _path;

  static int _drafts = 0;

  final String _path;

  /// The file for the plugin to create.
  final String draft;

  static String _beside(String path) =>
      '${File(path).parent.path}/.bridged-$pid-${++_drafts}.mp4';

  /// Gives the [draft] its name. Its writer has a descriptor, and so goes on.
  void commit() {
    if (draft == _path) return;
    try {
      File(draft).renameSync(_path);
    } on FileSystemException catch (error) {
      throw ScannerException(
        ScannerErrorCode.fileError,
        'Cannot replace $_path: ${error.osError?.message}. The video is in $draft.',
      );
    }
  }
}
