import 'dart:async';

import 'package:bridged/core.dart';

/// Values of mobile_scanner's `TorchState`, name for name.
enum Torch { unavailable, off, on }

/// A phone's torch, zoom and tap to focus, on whatever controls the camera has. What it lacks is ignored.
final class PhoneControls {
  PhoneControls(Camera camera) : _controls = BorrowedControls(camera);

  final BorrowedControls _controls;
  // They last as long as the app.
  // ignore: close_sinks
  final StreamController<Torch> _torchStates = StreamController.broadcast();
  // ignore: close_sinks
  final StreamController<double> _zoomScales = StreamController.broadcast();

  Stream<Torch> get torchStates => _torchStates.stream;

  /// From 0, fully out, to 1, fully in.
  Stream<double> get zoomScales => _zoomScales.stream;

  Torch get torch => switch (_controls.settable('torch')?.value) {
    true => Torch.on,
    false => Torch.off,
    _ => Torch.unavailable,
  };

  /// For a camera that has just started. It scans no worse if a control fails, so nothing is thrown.
  Future<void> open({required bool isTorchOn, required double? zoom}) async {
    await _controls.borrow();
    if (torch == (isTorchOn ? Torch.off : Torch.on)) {
      await BorrowedControls.attempt(() => _controls.set('torch', isTorchOn));
    }
    if (zoom != null) await BorrowedControls.attempt(() => _zoomTo(zoom));
    _zoomScales.add(_zoomScale);
  }

  /// Leaves the camera as it was found, but with the torch off.
  Future<void> close() => _controls.giveBack();

  Future<void> toggleTorch() async {
    if (torch == Torch.unavailable) return;
    await _controls.set('torch', torch == Torch.off);
    _torchStates.add(torch);
  }

  Future<void> setZoom(double scale) async {
    await _zoomTo(scale);
    _zoomScales.add(_zoomScale);
  }

  /// V4L2 cameras take no point to focus on, so this only makes one focus by itself.
  Future<void> focus() async {
    if (_controls.settable('autoFocusStart') != null) {
      await _controls.set('autoFocusStart', true);
    } else if (_controls.settable('autoFocus')?.value == false) {
      await _controls.set('autoFocus', true);
    }
  }

  double get _zoomScale => switch (_controls['zoom']) {
    CameraControl(:final int value, :final min?, :final max?) when max > min =>
      (value - min) / (max - min),
    _ => 0,
  };

  Future<void> _zoomTo(double scale) async {
    if (_controls.settable('zoom') case CameraControl(
      :final min?,
      :final max?,
    )) {
      await _controls.set(
        'zoom',
        min + ((max - min) * scale.clamp(0, 1)).round(),
      );
    }
  }
}
