import 'dart:async';
import 'dart:convert';
import 'dart:io';

import 'package:bridged/bridged.dart';
import 'package:camera_bridged/src/app_sessions.dart';
import 'package:camera_bridged/src/core/events.dart';
import 'package:camera_bridged/src/core/session.dart';
import 'package:camera_bridged/src/core/settings.dart';
import 'package:camera_bridged/src/picker/pick.dart';
import 'package:camera_bridged/src/session_preview.dart';
import 'package:flutter/gestures.dart';
import 'package:flutter/widgets.dart';

import 'orders.dart';

/// Uses camera_bridged as its adapter does for a `CameraController`, with one camera at a time.
class CameraPage extends StatefulWidget {
  const CameraPage({super.key});

  @override
  State<CameraPage> createState() => _CameraPageState();
}

class _CameraPageState extends State<CameraPage> {
  int _id = 0;
  Widget _preview = const SizedBox();
  StreamSubscription<CameraFrame>? _stream;
  CameraFrame? _lastFrame;

  Session get _session => appSessions[_id];

  @override
  void initState() {
    super.initState();
    takeOrders((order) => _obey(order['method'], order['argument'] as Order? ?? const {}));
    appSessions.events<SessionEvent>().map(_describe).listen(report);
  }

  Future<Object?> _obey(Object? method, Order options) async {
    switch (method) {
      case 'cameras':
        return [
          for (final (:name, :facing) in await appSessions.available()) [name, facing.name],
        ];
      case 'open':
        await _open(options);
      case 'dispose':
        await appSessions.dispose(_id);
      case 'pausePreview':
        _session.pausePreview(options['isPaused'] == true);
      case 'takePicture':
        return _session.takePicture();
      case 'stream':
        _listen(Duration(milliseconds: options['busyMs'] as int? ?? 0));
      case 'endStream':
        await _stream?.cancel();
      case 'planes':
        return [
          for (final plane in _lastFrame!.planes) [plane.bytesPerRow, base64.encode(plane.bytes)],
        ];
      case 'record':
        await _session.filming.start();
      case 'pauseRecording':
        await _session.filming.pause();
      case 'resumeRecording':
        await _session.filming.resume();
      case 'switchTo':
        await appSessions.filming.switchTo(options['name'] as String);
      case 'stopRecording':
        return _session.filming.stop();
      case 'scan':
        final scanner = ScannerController(camera: CameraOptions(device: options['device'] as String?));
        return (await scanner.scanOne(feedback: false))?.text;
      case 'pick':
        final limit = options['maxMs'] as int?;
        return pickFromCamera(
          appSessions,
          isVideo: options['isVideo'] == true,
          facing: Facing.back,
          maxDuration: limit == null ? null : Duration(milliseconds: limit),
        );
      case 'tap':
        final position = Offset((options['x'] as num).toDouble(), (options['y'] as num).toDouble());
        GestureBinding.instance
          ..handlePointerEvent(PointerDownEvent(position: position))
          ..handlePointerEvent(PointerUpEvent(position: position));
    }
    return null;
  }

  Future<void> _open(Order options) async {
    _id = appSessions.create(
      options['name'] as String? ?? (await appSessions.available()).first.name,
      Settings(
        preset: Preset.values.byName(options['preset'] as String? ?? 'max'),
        fps: options['fps'] as int?,
        hasAudio: options['audio'] == true,
      ),
    );
    await _session.initialize(format: FrameFormat.values.asNameMap()[options['format']]);
    final [width, height] = (options['box'] as List<Object?>? ?? [321, 241]).cast<num>();
    final preview = SessionPreview(_session);
    setState(() => _preview = SizedBox(width: width.toDouble(), height: height.toDouble(), child: preview));
  }

  void _listen(Duration busy) =>
      _stream = _session.frames.listen((frame) {
        _lastFrame = frame;
        report({
          'frame': frame.number,
          'size': [frame.width, frame.height],
        });
        sleep(busy);
      });

  static Order _describe(SessionEvent event) => switch (event) {
    Initialized(:final size) => {
      'initialized': [size.width, size.height],
    },
    Oriented(:final isPortrait) => {'isPortrait': isPortrait},
    Resized(:final size) => {
      'resized': [size.width, size.height],
    },
    Troubled(:final description) => {'trouble': description},
    Recorded(:final path) => {'recorded': path},
    Closing() => {'closing': true},
  };

  @override
  Widget build(BuildContext context) => Align(alignment: Alignment.topLeft, child: _preview);
}
