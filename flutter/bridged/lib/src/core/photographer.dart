import 'camera_channel.dart';
import 'camera_picture.dart';
import 'scanner_exception.dart';

/// The options of the daemon's `takePicture`, without the frame.
typedef PictureOptions = Map<String, Object?>;

/// How often, and for how long, the plugin is asked for a camera's first frame.
const Duration _pollInterval = Duration(milliseconds: 20);
const int _polls = 250;

/// A picture from the daemon. After a pause, or with an older daemon, it may be
/// the plugin's copy of the preview instead.
Future<CameraPicture?> photograph(
  CameraChannel channel, {
  required int? frame,
  required PictureOptions options,
}) async {
  final run = channel.run;
  final owner = channel.owner;
  Object? picture;
  try {
    picture = await channel.transport.invoke('takePicture', {
      if (frame != null) 'frame': frame,
      ...options,
    });
  } on ScannerException catch (error) {
    final isOldDaemon = error.code == ScannerErrorCode.unsupported;
    final hasStopped = run == null || channel.run != run;
    if (isOldDaemon ? options.isNotEmpty : !hasStopped) rethrow;
  }
  picture ??= await channel.heldPicture;
  for (var poll = 0; picture == null && poll < _polls; poll++) {
    if (poll > 0) await Future<void>.delayed(_pollInterval);
    if (channel.owner != owner) break;
    picture = await channel.transport.invokePlugin('getPicture', frame);
    if (run == null || channel.run != run) break;
  }
  return picture == null ? null : CameraPicture.fromWire(picture);
}
