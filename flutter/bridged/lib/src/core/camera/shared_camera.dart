import '../scanner_exception.dart';
import '../scanner_state.dart';
import '../transport.dart';
import 'camera_channel.dart';
import 'camera_claim.dart';
import 'camera_info.dart';
import 'camera_run.dart';

/// Finds each claim a channel. Of the exclusive claims on one camera, only the
/// newest gets one.
///
/// Claims change at once, and the calls that follow from them are sent in
/// order. So whatever the order of starts and stops, each camera ends as last
/// asked.
final class SharedCamera {
  /// [_connect] gives the transport of the channel with a number, from 0.
  SharedCamera(this._connect);

  Transport Function(int channel) _connect;
  final List<CameraChannel> _channels = [];

  /// Oldest first.
  final List<CameraClaim> _claims = [];

  /// The cameras, as of the last time that claims named more than one.
  List<CameraInfo> _cameras = const [];

  /// Forgets every claim and channel, and goes on with other transports.
  void reconnect(Transport Function(int channel) connect) {
    _connect = connect;
    for (final channel in _channels) {
      channel.release();
    }
    _channels.clear();
    _claims.clear();
    _cameras = const [];
  }

  /// The channel that runs [owner]'s camera, or that did and has run no other since.
  CameraChannel? channelOf(Object owner) =>
      _channels.where((channel) => channel.owner == owner).firstOrNull;

  /// For a call that works on any channel.
  Transport transportOf(Object owner) =>
      (channelOf(owner) ?? _channels.firstOrNull)?.transport ?? _connect(0);

  /// Makes [claim] its owner's only one, and the newest, or with [isPolite] the
  /// oldest. Completes when the cameras have followed.
  Future<void> add(CameraClaim claim, {bool isPolite = false}) async {
    _claims.removeWhere((other) => other.owner == claim.owner);
    _claims.insert(isPolite ? 0 : _claims.length, claim);
    final rivals = _claims.where((other) => other.isExclusive);
    if (rivals.any((other) => other.camera.device != claim.camera.device)) {
      await _listCameras(claim.owner);
    }
    await whenOpen(claim);
  }

  /// Completes when [claim] has its camera, or will not get it for now.
  Future<void> whenOpen(CameraClaim claim) async {
    await settle();
    await _runOf(claim)?.opening;
    // A stop may have overtaken it.
    if (!_claims.contains(claim)) await settle();
  }

  /// Ends [owner]'s claim, if it has one. With [holdsPreview], its texture
  /// keeps the last frame, and nobody else gets that channel.
  Future<void> release(Object owner, {bool holdsPreview = false}) {
    _claims.removeWhere((claim) => claim.owner == owner);
    channelOf(owner)?.isHeld = holdsPreview;
    return settle();
  }

  /// Makes the cameras follow the claims, and completes when they have.
  Future<void> settle() {
    final winners =
        {
          for (final claim in _claims)
            claim.isExclusive ? _cameraId(claim.camera.device) : claim: claim,
        }.values.toSet();
    for (final channel in _channels) {
      if (!winners.contains(channel.run?.claim)) channel.release();
    }
    for (final claim in _claims.where((claim) => !winners.contains(claim))) {
      claim.onState(const ScannerState(ScannerStatus.suspended));
    }
    final assigned = [
      for (final claim in winners.where((claim) => _runOf(claim) == null))
        _channelFor(claim)..assign(claim),
    ];
    // A camera's first client sets its options, so it closes before it opens again.
    final closing = Future.wait([
      for (final channel in _channels) channel.finishClosing(),
    ]);
    return Future.wait([
      closing,
      for (final channel in assigned)
        channel.run!.opening = _open(channel, channel.run!, after: closing),
    ]);
  }

  Future<void> _open(
    CameraChannel channel,
    CameraRun run, {
    required Future<void> after,
  }) async {
    final claim = run.claim;
    claim.onState(run.state);
    try {
      await after;
      await channel.open(run);
      if (channel.run == run) claim.onState(run.state);
    } on ScannerException catch (error) {
      if (channel.run != run) return;
      _claims.remove(claim);
      claim.failure = error;
      claim.onState(ScannerState(ScannerStatus.failed, error: error));
      // The start itself may have worked, and another claim may be waiting.
      await settle();
    }
  }

  CameraChannel _channelFor(CameraClaim claim) {
    if (channelOf(claim.owner) case final own?) return own;
    if (_channels.every((channel) => !channel.isFree)) {
      _channels.add(CameraChannel(_connect(_channels.length)));
    }
    return _channels.firstWhere((channel) => channel.isFree);
  }

  CameraRun? _runOf(CameraClaim claim) =>
      _channels
          .map((channel) => channel.run)
          .where((run) => run?.claim == claim)
          .firstOrNull;

  /// One camera has several names, and the first also goes by none.
  String? _cameraId(String? device) {
    bool isMeant(CameraInfo camera) =>
        device == null || camera.id == device || camera.path == device;
    return _cameras.where(isMeant).firstOrNull?.id ?? device;
  }

  Future<void> _listCameras(Object asker) async {
    try {
      final list = await transportOf(asker).invoke('listCameras');
      _cameras = CameraInfo.listFromWire(list ?? const <Object?>[]);
    } on ScannerException {
      // The start that follows meets the same failure, and reports it.
    }
  }
}
