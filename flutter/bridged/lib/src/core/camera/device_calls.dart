part of 'camera.dart';

/// The calls of a [Camera] that need no running camera.
mixin _DeviceCalls {
  CameraOptions get cameraOptions;
  @protected
  Transport get transport;

  /// The cameras, the default one first.
  Future<List<CameraInfo>> listCameras() async =>
      CameraInfo.listFromWire(await transport.invoke('listCameras'));

  /// The controls of [device], by name. The camera need not be running.
  ///
  /// [device] defaults to that of [cameraOptions], else the running camera, else the first.
  Future<Map<String, CameraControl>> getControls({String? device}) =>
      _controls('getControls', device, {});

  /// Sets controls by name, and gives them all as they are afterwards.
  ///
  /// Null restores a default. If any value is refused, none is set. They are
  /// set again when the camera or the daemon comes back.
  Future<Map<String, CameraControl>> setControls(
    Map<String, Object?> values, {
    String? device,
  }) => _controls('setControls', device, {'controls': values});

  Future<Map<String, CameraControl>> _controls(
    String method,
    String? device,
    Map<String, Object?> arguments,
  ) async => CameraControl.mapFromWire(
    await transport.invoke(method, {
      ...arguments,
      if (device ?? cameraOptions.device case final device?) 'device': device,
    }),
  );
}
