import 'package:bridged/core.dart';

/// The camera to open, the way that the app is told it faces, and how many there are to choose from.
/// Without a [device], the daemon says what is wrong.
typedef CameraChoice = ({String? device, Facing facing, int cameraCount});

/// Apps ask for the back camera by default, and most of Linux's face no known way. So any camera will do.
///
/// `switchCamera` only goes between front and back. Where there are two cameras, external ones
/// therefore stand in for those: the first for the back, and the next for the front.
CameraChoice chooseCamera(List<CameraInfo> cameras, Facing wanted) {
  final working = cameras.where((camera) => camera.error == null);
  // A face-unlock sensor cannot see a screen, so it is the last resort.
  final ordinary = working.where((camera) => !camera.isInfrared);
  final usable = (ordinary.isEmpty ? working : ordinary).toList();
  Iterable<CameraInfo> facing(Facing way) =>
      usable.where((camera) => camera.facing == way);
  final external = facing(Facing.external);
  final back = facing(Facing.back).followedBy(external).firstOrNull;
  final front =
      facing(
        Facing.front,
      ).followedBy(external.where((camera) => camera != back)).firstOrNull;
  if (wanted != Facing.external && back != null && front != null) {
    return (
      device: (wanted == Facing.back ? back : front).id,
      facing: wanted,
      cameraCount: usable.length,
    );
  }
  final camera =
      facing(wanted).followedBy(usable).followedBy(cameras).firstOrNull;
  return (
    device: camera?.id,
    facing: camera?.facing ?? Facing.external,
    cameraCount: usable.length,
  );
}
