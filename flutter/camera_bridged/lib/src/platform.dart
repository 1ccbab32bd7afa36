import 'dart:async';
import 'dart:math';

import 'package:bridged/core.dart' show CameraFrame, FrameFormat;
import 'package:camera_platform_interface/camera_platform_interface.dart';
import 'package:flutter/services.dart';
import 'package:flutter/widgets.dart';

import 'app_sessions.dart';
import 'core/events.dart';
import 'core/failure.dart';
import 'core/lens.dart';
import 'core/session.dart';
import 'core/settings.dart';
import 'picker_delegate.dart';
import 'session_preview.dart';

/// Gives the app's [Session]s, which hold all the logic, the types of `camera`.
class CameraBridged extends CameraPlatform {
  /// Called by Flutter before `main`, on Linux only.
  static void registerWith() {
    CameraPlatform.instance = CameraBridged();
    // image_picker's own Linux side may be registered after this one.
    scheduleMicrotask(BridgedCameraDelegate.install);
  }

  /// Each with the number that Android gives it, or for BGRA, iOS.
  static const Map<FrameFormat, CameraImageFormat> _formats = {
    FrameFormat.yuv420: CameraImageFormat(ImageFormatGroup.yuv420, raw: 35),
    FrameFormat.nv21: CameraImageFormat(ImageFormatGroup.nv21, raw: 17),
    FrameFormat.jpeg: CameraImageFormat(ImageFormatGroup.jpeg, raw: 256),
    FrameFormat.bgra: CameraImageFormat(
      ImageFormatGroup.bgra8888,
      raw: 1111970369,
    ),
  };

  // Cameras

  @override
  Future<List<CameraDescription>> availableCameras() => _guard(
    () async => [
      for (final (:name, :facing) in await appSessions.available())
        CameraDescription(
          name: name,
          lensDirection: CameraLensDirection.values.byName(facing.name),
          sensorOrientation: 0,
        ),
    ],
  );

  @override
  Future<int> createCamera(
    CameraDescription cameraDescription,
    ResolutionPreset? resolutionPreset, {
    bool enableAudio = false,
  }) => createCameraWithSettings(
    cameraDescription,
    MediaSettings(resolutionPreset: resolutionPreset, enableAudio: enableAudio),
  );

  @override
  Future<int> createCameraWithSettings(
    CameraDescription cameraDescription,
    MediaSettings mediaSettings,
  ) async => appSessions.create(
    cameraDescription.name,
    Settings(
      preset:
          Preset.values.asNameMap()[mediaSettings.resolutionPreset?.name] ??
          Preset.max,
      fps: mediaSettings.fps,
      videoBitrate: mediaSettings.videoBitrate,
      audioBitrate: mediaSettings.audioBitrate,
      hasAudio: mediaSettings.enableAudio,
    ),
  );

  @override
  Future<void> initializeCamera(
    int cameraId, {
    ImageFormatGroup imageFormatGroup = ImageFormatGroup.unknown,
  }) {
    final format = _formats.keys.where(
      (format) => _formats[format]!.group == imageFormatGroup,
    );
    return _on(
      cameraId,
      (session) => session.initialize(format: format.firstOrNull),
    );
  }

  @override
  Future<void> dispose(int cameraId) => appSessions.dispose(cameraId);

  // Events

  @override
  Stream<CameraInitializedEvent> onCameraInitialized(int cameraId) =>
      appSessions
          .events<Initialized>(cameraId)
          .map(
            (event) => CameraInitializedEvent(
              cameraId,
              event.size.width.toDouble(),
              event.size.height.toDouble(),
              event.isExposureLocked ? ExposureMode.locked : ExposureMode.auto,
              false,
              event.isFocusLocked ? FocusMode.locked : FocusMode.auto,
              false,
            ),
          );

  @override
  Stream<CameraResolutionChangedEvent> onCameraResolutionChanged(
    int cameraId,
  ) => appSessions
      .events<Resized>(cameraId)
      .map(
        (event) => CameraResolutionChangedEvent(
          cameraId,
          event.size.width.toDouble(),
          event.size.height.toDouble(),
        ),
      );

  @override
  Stream<CameraClosingEvent> onCameraClosing(int cameraId) => appSessions
      .events<Closing>(cameraId)
      .map((_) => CameraClosingEvent(cameraId));

  @override
  Stream<CameraErrorEvent> onCameraError(int cameraId) => appSessions
      .events<Troubled>(cameraId)
      .map((event) => CameraErrorEvent(cameraId, event.description));

  @override
  Stream<VideoRecordedEvent> onVideoRecordedEvent(int cameraId) => appSessions
      .events<Recorded>(cameraId)
      .map((event) => VideoRecordedEvent(cameraId, _video(event.path), null));

  @override
  Stream<DeviceOrientationChangedEvent> onDeviceOrientationChanged() =>
      appSessions.events<Oriented>().map(
        (event) => DeviceOrientationChangedEvent(
          event.isPortrait
              ? DeviceOrientation.portraitUp
              : DeviceOrientation.landscapeRight,
        ),
      );

  // The preview, photos and frames

  @override
  Widget buildPreview(int cameraId) {
    try {
      return SessionPreview(appSessions[cameraId]);
    } on CameraFailure {
      // `setDescription` disposes of a camera while its controller is still on screen.
      return const SizedBox();
    }
  }

  @override
  Future<void> pausePreview(int cameraId) =>
      _on(cameraId, (session) => session.pausePreview(true));

  @override
  Future<void> resumePreview(int cameraId) =>
      _on(cameraId, (session) => session.pausePreview(false));

  /// The camera does not turn, so what it captures is always locked, and upright.
  @override
  Future<void> lockCaptureOrientation(
    int cameraId,
    DeviceOrientation orientation,
  ) async {}

  @override
  Future<void> unlockCaptureOrientation(int cameraId) async {}

  /// `CameraController` turns a [PlatformException] into a [CameraException].
  /// After any other error it would refuse all further photos.
  @override
  Future<XFile> takePicture(int cameraId) async {
    try {
      final path = await appSessions[cameraId].takePicture();
      return XFile(path, mimeType: 'image/jpeg');
    } on CameraFailure catch (failure) {
      throw PlatformException(code: failure.code, message: failure.description);
    }
  }

  /// Photos stay JPEG, as they do on an iPhone that has no HEIF.
  @override
  Future<void> setImageFileFormat(int cameraId, ImageFileFormat format) async {}

  @override
  Future<void> setJpegImageQuality(int cameraId, int quality) =>
      _on(cameraId, (session) => session.setJpegQuality(quality));

  @override
  bool supportsImageStreaming() => true;

  @override
  Stream<CameraImageData> onStreamedFrameAvailable(
    int cameraId, {
    CameraImageStreamOptions? options,
  }) {
    try {
      return appSessions[cameraId].frames.map(_image);
    } on CameraFailure catch (failure) {
      throw _exception(failure);
    }
  }

  // Video

  @override
  Future<void> prepareForVideoRecording() async {}

  @override
  Future<void> startVideoRecording(
    int cameraId, {
    Duration? maxVideoDuration,
  }) => startVideoCapturing(VideoCaptureOptions(cameraId));

  @override
  Future<void> startVideoCapturing(VideoCaptureOptions options) => _on(
    options.cameraId,
    (session) => session.filming.start(
      frames: options.streamCallback == null ? null : session.frames,
      onFrame: (frame) => options.streamCallback!(_image(frame)),
    ),
  );

  @override
  Future<void> pauseVideoRecording(int cameraId) =>
      _on(cameraId, (session) => session.filming.pause());

  @override
  Future<void> resumeVideoRecording(int cameraId) =>
      _on(cameraId, (session) => session.filming.resume());

  @override
  Future<XFile> stopVideoRecording(int cameraId) async =>
      _video(await _on(cameraId, (session) => session.filming.stop()));

  @override
  Future<void> setDescriptionWhileRecording(CameraDescription description) =>
      _guard(() => appSessions.filming.switchTo(description.name));

  // Controls

  @override
  Future<void> setFlashMode(int cameraId, FlashMode mode) =>
      _lens(cameraId, (lens) => lens.setFlash(Flash.values.byName(mode.name)));

  @override
  Future<void> setFocusMode(int cameraId, FocusMode mode) =>
      _lens(cameraId, (lens) => lens.lockFocus(mode == FocusMode.locked));

  /// Android's Camera2 also ignores a point that the camera cannot take, and apps set one without asking.
  @override
  Future<void> setFocusPoint(int cameraId, Point<double>? point) =>
      _lens(cameraId, (lens) => lens.refocus());

  @override
  Future<void> setExposureMode(int cameraId, ExposureMode mode) =>
      _lens(cameraId, (lens) => lens.lockExposure(mode == ExposureMode.locked));

  @override
  Future<void> setExposurePoint(int cameraId, Point<double>? point) =>
      _lens(cameraId, (_) {});

  @override
  Future<double> getMinExposureOffset(int cameraId) =>
      _lens(cameraId, (lens) => lens.exposureOffsets.min);

  @override
  Future<double> getMaxExposureOffset(int cameraId) =>
      _lens(cameraId, (lens) => lens.exposureOffsets.max);

  @override
  Future<double> getExposureOffsetStepSize(int cameraId) =>
      _lens(cameraId, (lens) => lens.exposureOffsets.step);

  @override
  Future<double> setExposureOffset(int cameraId, double offset) =>
      _lens(cameraId, (lens) => lens.setExposureOffset(offset));

  @override
  Future<double> getMinZoomLevel(int cameraId) => _lens(cameraId, (_) => 1);

  @override
  Future<double> getMaxZoomLevel(int cameraId) =>
      _lens(cameraId, (lens) => lens.maxZoom);

  @override
  Future<void> setZoomLevel(int cameraId, double zoom) =>
      _lens(cameraId, (lens) => lens.setZoom(zoom));

  @override
  Future<Iterable<VideoStabilizationMode>> getSupportedVideoStabilizationModes(
    int cameraId,
  ) => _lens(
    cameraId,
    (lens) => [
      if (lens.canStabilize) ...[
        VideoStabilizationMode.off,
        VideoStabilizationMode.level1,
      ],
    ],
  );

  @override
  Future<void> setVideoStabilizationMode(
    int cameraId,
    VideoStabilizationMode mode,
  ) => _lens(
    cameraId,
    (lens) => lens.stabilize(mode != VideoStabilizationMode.off),
  );

  static XFile _video(String path) => XFile(path, mimeType: 'video/mp4');

  static CameraImageData _image(CameraFrame frame) => CameraImageData(
    format: _formats[frame.format]!,
    width: frame.width,
    height: frame.height,
    planes: [
      for (final plane in frame.planes)
        CameraImagePlane(
          bytes: plane.bytes,
          bytesPerRow: plane.bytesPerRow,
          bytesPerPixel: plane.bytesPerPixel,
          width: plane.width,
          height: plane.height,
        ),
    ],
  );

  static CameraException _exception(CameraFailure failure) =>
      CameraException(failure.code, failure.description);

  static Future<T> _lens<T>(int cameraId, FutureOr<T> Function(Lens) work) =>
      _on(cameraId, (session) => work(session.lens));

  static Future<T> _on<T>(int cameraId, FutureOr<T> Function(Session) work) =>
      _guard(() => work(appSessions[cameraId]));

  static Future<T> _guard<T>(FutureOr<T> Function() work) async {
    try {
      return await work();
    } on CameraFailure catch (failure, trace) {
      Error.throwWithStackTrace(_exception(failure), trace);
    }
  }
}
