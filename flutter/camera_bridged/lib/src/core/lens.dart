import 'package:bridged/core.dart';

import 'exposure_offsets.dart';
import 'failure.dart';

/// Values of `FlashMode`, name for name.
enum Flash { off, auto, always, torch }

/// A phone's flash, focus, exposure and zoom, on whatever controls the camera has.
///
/// What it lacks is refused where an iPhone refuses it, and with the same code.
final class Lens {
  Lens(Camera camera) : _controls = BorrowedControls(camera);

  /// For the camera's automatic exposure to follow the light.
  static const Duration flashLeadTime = Duration(milliseconds: 500);

  /// V4L2 does not say how far a zoom reaches. One that counts from 0 is taken
  /// to reach as far as most webcams'.
  static const double _assumedMaxZoom = 4;

  final BorrowedControls _controls;
  Flash _flash = Flash.auto;

  /// For a camera that has just started.
  Future<void> open() {
    _flash = Flash.auto;
    return _controls.borrow();
  }

  /// Leaves the camera as it was found.
  Future<void> close() => _controls.giveBack();

  bool get isExposureLocked => _controls['autoExposure']?.value == false;
  bool get isFocusLocked => _controls['autoFocus']?.value == false;
  bool get canStabilize => _controls.settable('imageStabilization') != null;

  ExposureOffsets get exposureOffsets => ExposureOffsets(_exposureBias);

  double get maxZoom => switch (_controls.settable('zoom')) {
    CameraControl(:final min?, :final max?) when max > min =>
      min > 0 ? max / min : _assumedMaxZoom,
    _ => 1,
  };

  CameraControl? get _exposureBias =>
      _controls['exposureBias'] ?? _controls['autoExposureBias'];

  /// Apps set `off` and `auto` without asking, so a camera with no light takes those too.
  Future<void> setFlash(Flash mode) async {
    final needsLight = mode == Flash.always || mode == Flash.torch;
    if (needsLight && _controls.settable('torch') == null) {
      throw const CameraFailure(
        'setFlashModeFailed',
        'This camera has no light.',
      );
    }
    await _switch('torch', mode == Flash.torch);
    _flash = mode;
  }

  /// Runs [photograph], with the torch for a flash if that is always to fire.
  Future<T> withFlash<T>(Future<T> Function() photograph) async {
    if (_flash != Flash.always) return photograph();
    await _switch('torch', true);
    try {
      await Future<void>.delayed(flashLeadTime);
      return await photograph();
    } finally {
      await BorrowedControls.attempt(
        () => _switch('torch', _flash == Flash.torch),
      );
    }
  }

  Future<void> lockFocus(bool isLocked) => _switch('autoFocus', !isLocked);

  /// A free gain would undo the lock.
  Future<void> lockExposure(bool isLocked) async {
    await _switch('autoExposure', !isLocked);
    await _switch('autoGain', !isLocked);
  }

  Future<void> stabilize(bool isOn) async {
    if (isOn && !canStabilize) {
      throw const CameraFailure(
        'VIDEO_STABILIZATION_ERROR',
        'This camera cannot stabilise video.',
      );
    }
    await _switch('imageStabilization', isOn);
  }

  /// For a tap on the preview. No camera here takes a point, but some can be told to focus again.
  Future<void> refocus() => _switch('autoFocusStart', true);

  /// Gives the offset that was set, which is the camera's nearest.
  Future<double> setExposureOffset(double wanted) async {
    final offsets = exposureOffsets;
    if (!offsets.isSupported) {
      if (wanted == 0) return 0;
      throw const CameraFailure(
        'exposureCompensationNotSupported',
        'This camera has no exposure offset.',
      );
    }
    if (!(wanted >= offsets.min && wanted <= offsets.max)) {
      throw CameraFailure(
        'exposureOffsetOutOfBounds',
        'The exposure offset must be from ${offsets.min} to ${offsets.max}.',
      );
    }
    final name = _exposureBias!.name;
    final value = offsets.valueFor(wanted);
    await failingAsCamera(() => _controls.set(name, value));
    return offsets.offsetAt(_controls[name]?.value as int? ?? value);
  }

  Future<void> setZoom(double level) async {
    final maxZoom = this.maxZoom;
    if (!(level >= 1 && level <= maxZoom)) {
      throw CameraFailure(
        'ZOOM_ERROR',
        'The zoom level must be from 1 to $maxZoom.',
      );
    }
    if (_controls['zoom'] case CameraControl(
      :final min?,
      :final max?,
    ) when maxZoom > 1) {
      final value = min + ((max - min) * (level - 1) / (maxZoom - 1)).round();
      await failingAsCamera(() => _controls.set('zoom', value));
    }
  }

  /// As on phones, a mode that the camera lacks changes nothing.
  Future<void> _switch(String name, bool isOn) async {
    if (_controls.settable(name) == null) return;
    await failingAsCamera(() => _controls.set(name, isOn));
  }
}
