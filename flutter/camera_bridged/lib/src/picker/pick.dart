import 'package:bridged/core.dart';
import 'package:flutter/services.dart';
import 'package:flutter/widgets.dart';

import '../core/failure.dart';
import '../core/sessions.dart';
import 'capture_page.dart';
import 'shoot.dart';

/// Lets the user take a photo or a video on a page of its own, and gives the file's path.
///
/// Gives null if the user closes the page. It throws what `image_picker` does on Android.
Future<String?> pickFromCamera(
  Sessions sessions, {
  required bool isVideo,
  required Facing facing,
  Duration? maxDuration,
}) async {
  final cameras = await sessions.available().onError<CameraFailure>(
    (failure, _) =>
        throw PlatformException(
          code: 'no_available_camera',
          message: failure.description,
        ),
  );
  if (cameras.isEmpty) {
    throw PlatformException(
      code: 'no_available_camera',
      message: 'No camera is plugged in.',
    );
  }
  final navigator =
      _firstNavigator(WidgetsBinding.instance.rootElement) ??
      (throw PlatformException(
        code: 'no_activity',
        message: 'The app has no Navigator to show the camera in.',
      ));
  final preferred = cameras.where((camera) => camera.facing == facing);
  final shoot = Shoot(
    sessions,
    {for (final camera in preferred.followedBy(cameras)) camera.name}.toList(),
    isVideo: isVideo,
    maxDuration: maxDuration,
  );
  final route = PageRouteBuilder<void>(
    pageBuilder: (_, _, _) => CapturePage(shoot),
  );
  final path = await Future.any([
    shoot.result,
    navigator.push(route).then((_) => null),
  ]);
  if (route.isActive) {
    // A dialog may lie on top, and a pop would close that instead.
    route.isCurrent ? navigator.pop() : navigator.removeRoute(route);
  }
  await shoot.close(keeps: path);
  return path;
}

/// `image_picker` gives its delegate no context.
NavigatorState? _firstNavigator(Element? element) {
  if (element case StatefulElement(state: final NavigatorState navigator)) {
    return navigator;
  }
  NavigatorState? found;
  element?.visitChildren((child) => found ??= _firstNavigator(child));
  return found;
}
