import 'dart:math';

import '../core/barcode.dart';
import '../core/camera/camera_info.dart';
import '../core/scan_hint.dart';
import '../widgets/app_cameras.dart';
import '../widgets/channel_transport.dart';
import 'fake_connection.dart';

/// A camera that a test shows codes to, unplugs and plugs in.
///
/// ```dart
/// final camera = FakeCamera()..install();
/// addTearDown(FakeCamera.uninstall);
/// await tester.pumpWidget(const MyApp());
/// camera.show([Barcode('TICKET 42')]);
/// await tester.pumpAndSettle();
/// ```
///
/// It follows `rotation`, `formats`, `scanWindow`, `maxBarcodes`, `report`, `scanning`,
/// `followItems` and `hints`, and so a view's fit and aiming box. It scans once for each change,
/// and a code that leaves has gone at once. It has no controls and reads no
/// picture files. Its photos, frames and videos are plain grey.
final class FakeCamera {
  FakeCamera({
    this.id = 'fake',
    this.width = 1920,
    this.height = 1080,
    this.facing = Facing.external,
    bool isPluggedIn = true,
  }) : _isPluggedIn = isPluggedIn;

  /// Makes [cameras] all that the app's controllers can reach. The first is the
  /// default one. Whatever an earlier test left running is forgotten.
  static void installAll(List<FakeCamera> cameras) =>
      appCameras.reconnect((number) => FakeConnection(cameras, number));

  /// Goes back to the method channels.
  static void uninstall() => appCameras.reconnect(ChannelTransport.new);

  /// What `CameraOptions.device` takes.
  final String id;
  final int width, height;
  final Facing facing;

  final Set<FakeConnection> _clients = {};
  List<Barcode> _codes = const [];
  Point<double> _place = const Point(0.5, 0.5);
  HintReason? _hint;
  bool _isPluggedIn;
  bool _isCovered = false;
  int _beeps = 0;

  bool get isPluggedIn => _isPluggedIn;

  /// Whether the app has the camera running.
  bool get isOpen => _clients.isNotEmpty;
  bool get isScanning => _clients.any((client) => client.isScanning);

  /// Whether a video has begun and not ended. It may be paused.
  bool get isRecording => _clients.any((client) => client.recorder.isRecording);

  /// The largest frames that the app's views ask for, or null for full size.
  ({int width, int height})? get previewLimit =>
      _clients.firstOrNull?.previewLimit;

  /// How often a controller of this camera has played the sound of a scan.
  int get beeps => _beeps;

  /// Makes this the app's only camera.
  void install() => installAll([this]);

  /// Holds [codes] in view, in place of any before, until the next [show] or
  /// [clear]. One without corners lies round ([x], [y]), which are fractions of
  /// the picture.
  void show(List<Barcode> codes, {double x = 0.5, double y = 0.5}) {
    _codes = List.of(codes);
    _place = Point(x, y);
    _hint = null;
    _isCovered = false;
    _scan();
  }

  /// Covers the codes where they are, as a thumb would, until the next [show] or
  /// [clear]. They are not read, and have not gone.
  void cover() {
    _isCovered = true;
    _scan();
  }

  /// Holds up a code that does not read, for this reason.
  void showUnreadable(HintReason reason) {
    _codes = const [];
    _hint = reason;
    _isCovered = false;
    _scan();
  }

  void clear() => show(const []);

  void unplug() {
    if (!_isPluggedIn) return;
    _isPluggedIn = false;
    for (final client in _clients) {
      client.lose();
    }
  }

  /// A view whose start has failed finds the camera within a second.
  void plugIn() {
    if (_isPluggedIn) return;
    _isPluggedIn = true;
    for (final client in _clients) {
      client.regain();
    }
    _scan();
  }

  void _scan() {
    for (final client in _clients) {
      client.scan();
    }
  }
}

/// What a [FakeConnection] needs of its camera. Tests are not given it.
extension FakeCameraInside on FakeCamera {
  Set<FakeConnection> get clients => _clients;
  List<Barcode> get codes => _codes;
  Point<double> get place => _place;
  HintReason? get hint => _hint;
  bool get isCovered => _isCovered;
  void beep() => _beeps++;
}
