import 'package:bridged/core.dart' show Facing;
import 'package:image_picker_platform_interface/image_picker_platform_interface.dart';

import 'app_sessions.dart';
import 'picker/pick.dart';

/// Gives `image_picker` its `ImageSource.camera`: a page in the app's outermost `Navigator`.
class BridgedCameraDelegate extends ImagePickerCameraDelegate {
  /// Makes one the app's delegate, unless it has another.
  static void install() {
    if (ImagePickerPlatform.instance
        case final CameraDelegatingImagePickerPlatform picker) {
      picker.cameraDelegate ??= BridgedCameraDelegate();
    }
  }

  @override
  Future<XFile?> takePhoto({
    ImagePickerCameraDelegateOptions options =
        const ImagePickerCameraDelegateOptions(),
  }) => _pick(options, isVideo: false);

  @override
  Future<XFile?> takeVideo({
    ImagePickerCameraDelegateOptions options =
        const ImagePickerCameraDelegateOptions(),
  }) => _pick(options, isVideo: true);

  Future<XFile?> _pick(
    ImagePickerCameraDelegateOptions options, {
    required bool isVideo,
  }) async {
    final path = await pickFromCamera(
      appSessions,
      isVideo: isVideo,
      facing:
          options.preferredCameraDevice == CameraDevice.front
              ? Facing.front
              : Facing.back,
      maxDuration: options.maxVideoDuration,
    );
    return path == null
        ? null
        : XFile(path, mimeType: isVideo ? 'video/mp4' : 'image/jpeg');
  }
}
