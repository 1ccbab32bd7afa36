import 'dart:async';

import 'package:flutter/material.dart';
import 'package:flutter/services.dart';

import '../core/barcode.dart';
import '../core/camera/camera_options.dart';
import '../core/options.dart';
import 'aiming_box.dart';
import 'scanner_controller.dart';
import 'scanner_localizations.dart';
import 'scanner_view.dart';

/// Shows the camera on a page of its own until it reads a code, and gives that code.
///
/// Gives null if the user closes the page, which also shows any failure of
/// the camera. [feedback] plays a sound on success. [aimingBox] and
/// [showHints] are those of [ScannerView]. It needs a `MaterialApp`.
Future<Barcode?> scanBarcode(
  BuildContext context, {
  String? title,
  CameraOptions camera = const CameraOptions(),
  ScanOptions scan = const ScanOptions(),
  bool feedback = true,
  AimingBox? aimingBox,
  bool showHints = false,
}) async {
  final navigator = Navigator.of(context);
  final controller = ScannerController(camera: camera, scan: scan);
  final route = MaterialPageRoute<void>(
    fullscreenDialog: true,
    builder:
        (_) => _ScanPage(
          title,
          ScannerView(
            controller: controller,
            aimingBox: aimingBox,
            showHints: showHints,
          ),
        ),
  );
  Barcode? result;
  controller.scans.listen((barcode) {
    if (!route.isActive) return;
    result = barcode;
    if (feedback) unawaited(controller.playFeedback());
    // A dialog may lie on top, and a pop would close that instead.
    route.isCurrent ? navigator.pop() : navigator.removeRoute(route);
  });
  await navigator.push(route);
  await controller.dispose();
  return result;
}

class _ScanPage extends StatelessWidget {
  const _ScanPage(this.title, this.view);

  final String? title;
  final ScannerView view;

  @override
  Widget build(BuildContext context) => CallbackShortcuts(
    bindings: {
      const SingleActivator(LogicalKeyboardKey.escape):
          () => Navigator.maybePop(context),
    },
    child: Focus(
      autofocus: true,
      child: Scaffold(
        backgroundColor: Colors.black,
        appBar: AppBar(
          title: Text(title ?? ScannerLocalizations.of(context).scanTitle),
        ),
        body: view,
      ),
    ),
  );
}
