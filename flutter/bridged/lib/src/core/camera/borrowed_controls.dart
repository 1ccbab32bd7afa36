import '../scanner_exception.dart';
import 'camera.dart';
import 'camera_control.dart';

/// A camera's controls, for code that expects each start to find them as a
/// phone would. The daemon keeps what is set, so this puts it back.
final class BorrowedControls {
  BorrowedControls(this._camera);

  final Camera _camera;
  Map<String, CameraControl> _controls = {};
  final Map<String, Object?> _before = {};

  /// As the camera last gave it.
  CameraControl? operator [](String name) => _controls[name];

  /// Null if the camera lacks it, or it cannot be set at present.
  CameraControl? settable(String name) => switch (_controls[name]) {
    CameraControl(isReadOnly: false, isInactive: false) && final control =>
      control,
    _ => null,
  };

  /// For a camera that has just started. One that cannot list its controls has none.
  Future<void> borrow() async {
    _controls = {};
    await attempt(() async => _controls = await _camera.getControls());
  }

  Future<void> set(String name, Object value) async {
    // As on a phone, a torch ends up off even if it was found on.
    final before = name == 'torch' ? false : _controls[name]?.value;
    if (_controls[name]?.type != ControlType.button) {
      _before.putIfAbsent(name, () => before);
    }
    _controls = await _camera.setControls({name: value});
  }

  /// Leaves the camera as it was found, but with the torch off.
  Future<void> giveBack() async {
    final before = Map.of(_before);
    _before.clear();
    for (final MapEntry(:key, :value) in before.entries) {
      await attempt(() => _camera.setControls({key: value}));
    }
    _controls = {};
  }

  /// For a control that the camera works no worse without.
  static Future<void> attempt(Future<void> Function() work) async {
    try {
      await work();
    } on ScannerException {
      // The values stay those that the camera last gave.
    }
  }
}
