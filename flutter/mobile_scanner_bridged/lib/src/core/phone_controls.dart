import 'dart:async';

import 'package:bridged/core.dart';

/// Values of mobile_scanner's `TorchState`, name for name.
enum Torch { unavailable, off, on }

/// A phone's torch, zoom and tap to focus, on whatever controls the camera has. What it lacks is ignored.
final class PhoneControls {
  PhoneControls(this._scanner);

  final Scanner _scanner;
  // They last as long as the app.
  // ignore: close_sinks
  final StreamController<Torch> _torchStates = StreamController.broadcast();
  // ignore: close_sinks
  final StreamController<double> _zoomScales = StreamController.broadcast();
  Map<String, CameraControl> _controls = {};

  /// The values to put back. Another app may keep the camera running, and the daemon keeps a zoom.
  final Map<String, Object?> _before = {};

  Stream<Torch> get torchStates => _torchStates.stream;

  /// From 0, fully out, to 1, fully in.
  Stream<double> get zoomScales => _zoomScales.stream;

  Torch get torch => switch (_settable('torch')?.value) {
    true => Torch.on,
    false => Torch.off,
    _ => Torch.unavailable,
  };

  /// For a camera that has just started. It scans no worse if a control fails, so nothing is thrown.
  Future<void> open({required bool isTorchOn, required double? zoom}) async {
    await _attempt(() async => _controls = await _scanner.getControls());
    if (torch == (isTorchOn ? Torch.off : Torch.on)) {
      await _attempt(() => _set('torch', isTorchOn));
    }
    if (zoom != null) await _attempt(() => _zoomTo(zoom));
    _zoomScales.add(_zoomScale);
  }

  /// Leaves the camera as it was found, but with the torch off.
  Future<void> close() async {
    for (final MapEntry(:key, :value) in _before.entries) {
      await _attempt(() => _scanner.setControls({key: value}));
    }
    _before.clear();
    _controls = {};
  }

  Future<void> toggleTorch() async {
    if (torch == Torch.unavailable) return;
    await _set('torch', torch == Torch.off);
    _torchStates.add(torch);
  }

  Future<void> setZoom(double scale) async {
    await _zoomTo(scale);
    _zoomScales.add(_zoomScale);
  }

  /// V4L2 cameras take no point to focus on, so this only makes one focus by itself.
  Future<void> focus() async {
    if (_settable('autoFocusStart') != null) {
      _controls = await _scanner.setControls({'autoFocusStart': true});
    } else if (_settable('autoFocus')?.value == false) {
      await _set('autoFocus', true);
    }
  }

  double get _zoomScale => switch (_controls['zoom']) {
    CameraControl(:final int value, :final min?, :final max?) when max > min =>
      (value - min) / (max - min),
    _ => 0,
  };

  Future<void> _zoomTo(double scale) async {
    if (_settable('zoom') case CameraControl(:final min?, :final max?)) {
      await _set('zoom', min + ((max - min) * scale.clamp(0, 1)).round());
    }
  }

  CameraControl? _settable(String name) => switch (_controls[name]) {
    CameraControl(isReadOnly: false, isInactive: false) && final control =>
      control,
    _ => null,
  };

  Future<void> _set(String name, Object value) async {
    // As on a phone, a torch ends up off even if it was found on.
    _before.putIfAbsent(
      name,
      () => name == 'torch' ? false : _controls[name]?.value,
    );
    _controls = await _scanner.setControls({name: value});
  }

  Future<void> _attempt(Future<void> Function() work) async {
    try {
      await work();
    } on ScannerException {
      // The streams go on telling the state that the camera last gave.
    }
  }
}
