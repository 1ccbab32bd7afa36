import 'package:camera/camera.dart';
import 'package:flutter/material.dart';

void main() => runApp(const MaterialApp(home: CameraPage()));

class CameraPage extends StatefulWidget {
  const CameraPage({super.key});

  @override
  State<CameraPage> createState() => _CameraPageState();
}

class _CameraPageState extends State<CameraPage> {
  CameraController? _controller;
  String _status = '';

  @override
  void initState() {
    super.initState();
    _run(_open);
  }

  @override
  void dispose() {
    _controller?.dispose();
    super.dispose();
  }

  Future<String> _open() async {
    final cameras = await availableCameras();
    if (cameras.isEmpty) return 'No camera is plugged in.';
    final controller =
        _controller = CameraController(cameras.first, ResolutionPreset.high);
    await controller.initialize();
    return cameras.first.name;
  }

  Future<String> _photograph() async => (await _controller!.takePicture()).path;

  Future<String> _startOrStop() async {
    final controller = _controller!;
    if (controller.value.isRecordingVideo) {
      return (await controller.stopVideoRecording()).path;
    }
    await controller.startVideoRecording();
    return 'Recording';
  }

  /// Shows what [action] gives, or why it failed.
  Future<void> _run(Future<String> Function() action) async {
    final status = await action().onError<CameraException>(
      (error, _) => error.description ?? error.code,
    );
    if (mounted) setState(() => _status = status);
  }

  @override
  Widget build(BuildContext context) {
    final controller = _controller;
    return Scaffold(
      body: Center(
        child: controller == null ? null : CameraPreview(controller),
      ),
      bottomNavigationBar: Row(
        children: [
          if (controller != null) ...[
            TextButton(
              onPressed: () => _run(_photograph),
              child: const Text('Photo'),
            ),
            TextButton(
              onPressed: () => _run(_startOrStop),
              child: Text(
                controller.value.isRecordingVideo ? 'Stop' : 'Record',
              ),
            ),
          ],
          Expanded(child: Text(_status)),
        ],
      ),
    );
  }
}
