import 'package:bridged/bridged.dart' show ScannerController;
import 'package:flutter/widgets.dart';
import 'package:mobile_scanner/mobile_scanner.dart';

import 'camera_texture.dart';
import 'core/capture.dart';
import 'core/failure.dart';
import 'core/session.dart';
import 'core/start_request.dart';
import 'next_layout.dart';

/// Gives a [Session], which holds all the logic, the types of `mobile_scanner`.
class MobileScannerBridged extends MobileScannerPlatform {
  /// Called by Flutter before `main`, on Linux only.
  static void registerWith() =>
      MobileScannerPlatform.instance = MobileScannerBridged();

  late final Session _session = Session(
    ScannerController(),
    nextLayout: nextLayout,
  );

  @override
  Stream<BarcodeCapture?> get barcodesStream => _session.captures
      .map(_capture)
      .handleError(
        (Object error) =>
            throw MobileScannerBarcodeException(Failure.of(error).message),
      );

  @override
  Stream<TorchState> get torchStateStream => _session.controls.torchStates.map(
    (state) => TorchState.values.byName(state.name),
  );

  @override
  Stream<double> get zoomScaleStateStream => _session.controls.zoomScales;

  @override
  Future<MobileScannerViewAttributes> start(
    StartOptions startOptions,
  ) => _guard(() async {
    final view = await _session.start(
      StartRequest.fromNative(startOptions.toMap()),
    );
    // No orientation is given: for a landscape one, the widget would swap the sides.
    return MobileScannerViewAttributes(
      cameraDirection: CameraFacing.values.byName(view.facing.name),
      currentTorchMode: TorchState.values.byName(view.torch.name),
      numberOfCameras: view.cameraCount,
      size: Size(view.width, view.height),
    );
  });

  @override
  Widget buildCameraView() => switch (_session.textureId) {
    null => const SizedBox(),
    final id => CameraTexture(_session, textureId: id, onSize: _resize),
  };

  @override
  Future<void> stop() => _session.stop();

  @override
  Future<void> pause() => _session.pause();

  @override
  Future<void> dispose() => _session.dispose();

  @override
  Future<void> updateScanWindow(Rect? window) => _session.setWindow(
    window == null
        ? null
        : (
          left: window.left,
          top: window.top,
          right: window.right,
          bottom: window.bottom,
        ),
  );

  @override
  Future<void> toggleTorch() => _guard(_session.toggleTorch);

  @override
  Future<void> setZoomScale(double zoomScale) =>
      _guard(() => _session.setZoom(zoomScale));

  @override
  Future<void> resetZoomScale() => setZoomScale(0);

  @override
  Future<void> setFocusPoint(Offset position) => _guard(_session.focus);

  /// V4L2 does not describe lenses, and any camera stands in for any [facing].
  @override
  Future<Set<CameraLensType>> getSupportedLenses({
    CameraFacing? facing,
  }) async => {if (await _guard(_session.hasCamera)) CameraLensType.any};

  @override
  Future<CameraLensType?> getBestCloseRangeScanningLens({
    CameraFacing facing = CameraFacing.back,
  }) async => await _guard(_session.hasCamera) ? CameraLensType.normal : null;

  @override
  Future<BarcodeCapture?> analyzeImage(
    String path, {
    List<BarcodeFormat> formats = const [],
  }) async {
    try {
      final capture = await _session.analyzeImage(
        path,
        formats.map((format) => format.rawValue),
      );
      return capture == null ? null : _capture(capture);
    } on Exception catch (error) {
      throw MobileScannerBarcodeException(Failure.of(error).message);
    }
  }

  /// A platform is asked for the size only at a start. So a change goes straight to the controller of the
  /// preview above, whose widget then lays out the picture and the scan window again.
  static void _resize(BuildContext context, Size size) {
    final builder =
        context
            .findAncestorWidgetOfExactType<
              ValueListenableBuilder<MobileScannerState>
            >();
    if (builder?.valueListenable case final MobileScannerController controller
        when controller.value.isRunning && controller.value.size != size) {
      controller.value = controller.value.copyWith(size: size);
    }
  }

  static BarcodeCapture _capture(Capture capture) => BarcodeCapture(
    barcodes: capture.barcodes.map(Barcode.fromNative).toList(),
    image: capture.image,
    size: Size(capture.width, capture.height),
    raw: capture.toNative(),
  );

  /// Any other exception from [start] would leave its controller starting for ever.
  static Future<T> _guard<T>(Future<T> Function() work) => translateFailures(
    work,
    (failure) => MobileScannerException(
      errorCode: MobileScannerErrorCode.values.byName(failure.kind.name),
      errorDetails: MobileScannerErrorDetails(
        code: failure.code,
        message: failure.message,
      ),
    ),
  );
}
