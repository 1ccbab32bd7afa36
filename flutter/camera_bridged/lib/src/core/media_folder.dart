import 'dart:io';

/// Where photos and videos go until the app moves them: its cache, as on a phone.
///
/// `/tmp` would not do, since it is often memory, and lost with the power.
final class MediaFolder {
  MediaFolder(this._parent);

  /// The cache folder that is named after the app's program.
  factory MediaFolder.ofApp() {
    final environment = Platform.environment;
    final named = environment['XDG_CACHE_HOME'] ?? '';
    final home = environment['HOME'] ?? Directory.systemTemp.path;
    final cache = named.startsWith('/') ? named : '$home/.cache';
    final program = Platform.resolvedExecutable.split('/').last;
    return MediaFolder(Directory('$cache/$program'));
  }

  final Directory _parent;

  /// This run's own, which only its user can read.
  Directory? _folder;
  int _files = 0;

  String newPhoto() => _newPath('CAP', 'jpg');
  String newVideo() => _newPath('REC', 'mp4');

  /// Apps keep a file's name when they move it, so the time sets it apart from other runs'.
  String _newPath(String prefix, String extension) {
    var folder = _folder;
    // A cache may be emptied at any time.
    if (folder == null || !folder.existsSync()) {
      _parent.createSync(recursive: true);
      folder = _folder = _parent.createTempSync('camera-');
    }
    final time = DateTime.now().millisecondsSinceEpoch;
    return '${folder.path}/${prefix}_${time}_${++_files}.$extension';
  }
}
