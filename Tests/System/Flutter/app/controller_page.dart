import 'package:bridged/bridged.dart';
import 'package:flutter/widgets.dart';

import 'orders.dart';

/// Uses the package as a case asks. An order's `channel` names a controller.
class ControllerPage extends StatefulWidget {
  const ControllerPage({super.key});

  @override
  State<ControllerPage> createState() => _ControllerPageState();
}

class _ControllerPageState extends State<ControllerPage> {
  final Map<Object?, ScannerController> _controllers = {};
  final Map<Object?, Widget> _views = {};
  final Map<Object?, Barcode?> _firstCodes = {};

  @override
  void initState() {
    super.initState();
    takeOrders(_obey);
  }

  Future<Object?> _obey(Order order) async {
    final name = order['channel'];
    final options = order['argument'] as Order? ?? const {};
    final controller = _controllers[name] ??= _create(name, options);
    switch (order['method']) {
      case 'view':
        setState(() => _views[name] = _view(controller, options));
      case 'pause':
        await controller.pause();
      case 'status':
        return controller.state.status.name;
      case 'start':
        await controller.start();
      case 'items':
        return [
          for (final TrackedItem(:barcode, :state, :corners) in controller.items)
            {'text': barcode.text, 'state': state.name, 'x': corners.first.x, 'y': corners.first.y},
        ];
      case 'stop':
        await controller.stop();
      case 'takePicture':
        final picture = await controller.takePicture(
          of: options['ofFirstCode'] == true ? _firstCodes[name] : null,
          unmirrored: options['unmirrored'] == true,
          maxWidth: options['maxWidth'] as int?,
        );
        return _describe(picture);
      case 'record':
        final recording = await controller.startRecording(
          options['path'] as String,
          video: VideoOptions(bitrate: options['bitrate'] as int?),
          maxDuration: Duration(milliseconds: options['maxMs'] as int? ?? 1),
          overwrite: options['overwrite'] == true,
        );
        return (await recording.ended).end.name;
      case 'keepRecent':
        await controller.keepRecent(Duration(seconds: options['seconds'] as int));
      case 'saveRecent':
        await controller.saveRecent(options['path'] as String);
      case 'photographNextCode':
        final found = await controller.barcodes.firstWhere((found) => found.isNotEmpty);
        final picture = await controller.takePicture(
          of: found.first,
          unmirrored: true,
          maxWidth: options['maxWidth'] as int?,
          quality: options['quality'] as int?,
        );
        return {...?_describe(picture), 'text': found.first.text, 'codeFrame': found.first.frame};
    }
    return null;
  }

  ScannerController _create(Object? name, Order options) {
    final controller = ScannerController(
      camera: CameraOptions(device: options['device'] as String?, mirror: options['mirror'] as bool?),
      scan: ScanOptions(report: options['once'] == true ? ReportMode.once : ReportMode.continuous),
    );
    controller.barcodes.listen((found) {
      _firstCodes[name] ??= found.firstOrNull;
      report({'controller': name, 'texts': found.map((code) => code.text).toList()});
    });
    return controller;
  }

  static Widget _view(ScannerController controller, Order options) {
    final [left, top, width, height] = [for (final side in options['at'] as List<Object?>) side as num];
    return Positioned(
      key: ObjectKey(controller),
      left: left.toDouble(),
      top: top.toDouble(),
      width: width.toDouble(),
      height: height.toDouble(),
      child: TickerMode(
        enabled: options['covered'] != true,
        child: ScannerView(
          controller: controller,
          fit: BoxFit.values.byName(options['fit'] as String? ?? 'contain'),
          keepRunning: options['keepRunning'] == true,
          showHints: options['showHints'] == true,
          outlineColor: const Color(0x00000000),
        ),
      ),
    );
  }

  static Map<String, Object?>? _describe(CameraPicture? picture) =>
      picture == null
          ? null
          : {
            'bytes': picture.bytes,
            'width': picture.width,
            'height': picture.height,
            'frame': picture.frame,
          };

  @override
  Widget build(BuildContext context) => Stack(fit: StackFit.expand, children: _views.values.toList());
}
