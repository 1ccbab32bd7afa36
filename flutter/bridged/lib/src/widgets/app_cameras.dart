import '../core/camera/shared_camera.dart';
import 'channel_transport.dart';

/// What all of an app's controllers share. A fake camera reconnects it.
final SharedCamera appCameras = SharedCamera(ChannelTransport.new);
