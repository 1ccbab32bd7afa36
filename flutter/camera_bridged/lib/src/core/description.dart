import 'package:bridged/core.dart';

/// The parts of a `CameraDescription`. Frames come upright, so the sensor's orientation is always 0.
typedef Description = ({String name, Facing facing});

/// A description has no id, so its name ends with that, as it does on Windows.
String nameOf(CameraInfo camera) => '${camera.name} <${camera.id}>';

/// The camera that [name] describes. Its bare id will do too.
CameraInfo? cameraNamed(String name, List<CameraInfo> cameras) =>
    cameras
        .where(
          (camera) => name == camera.id || name.endsWith(' <${camera.id}>'),
        )
        .firstOrNull;

/// Apps take the first, so those that work come first. A face-unlock sensor is
/// offered only where there is no other camera.
///
/// [assumedFacing] is given to cameras that do not say which way they face.
List<Description> describe(
  List<CameraInfo> cameras, {
  Facing assumedFacing = Facing.external,
}) {
  final ordinary = cameras.where((camera) => !camera.isInfrared);
  final offered = ordinary.isEmpty ? cameras : ordinary;
  final working = offered.where((camera) => camera.error == null);
  final failing = offered.where((camera) => camera.error != null);
  return [
    for (final camera in working.followedBy(failing))
      (
        name: nameOf(camera),
        facing:
            camera.facing == Facing.external ? assumedFacing : camera.facing,
      ),
  ];
}
