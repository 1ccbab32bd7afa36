import 'dart:async';

import 'package:bridged/core.dart';

import 'description.dart';
import 'events.dart';
import 'failure.dart';
import 'media_folder.dart';
import 'session.dart';
import 'settings.dart';

/// An app's cameras, by the ids of `CameraPlatform`.
final class Sessions {
  /// [assumedFacing] is that of [describe].
  Sessions(
    this._newCamera,
    this._folder, {
    this.assumedFacing = Facing.external,
  });

  final Camera Function() _newCamera;
  final MediaFolder _folder;
  final Facing assumedFacing;
  final Map<int, Session> _sessions = {};

  // Never closed: CameraController waits for the first error, and an end without one would throw.
  // ignore: close_sinks
  final StreamController<(int, SessionEvent)> _events =
      StreamController.broadcast();
  late final Camera _lister = _newCamera();
  int _lastId = 0;

  Future<List<Description>> available() => failingAsCamera(
    () async =>
        describe(await _lister.listCameras(), assumedFacing: assumedFacing),
  );

  /// Gives the id of a session that has yet to open its camera.
  int create(String name, Settings settings) {
    final id = ++_lastId;
    final session =
        _sessions[id] = Session(_newCamera(), name, settings, _folder);
    session.events.listen((event) => _events.add((id, event)));
    return id;
  }

  Session operator [](int id) =>
      _sessions[id] ??
      (throw CameraFailure(
        'cameraNotFound',
        'No camera has the id $id. It may have been disposed of.',
      ));

  /// The newest session with a video, for the one call that names no camera id.
  Session get filming =>
      _sessions.values
          .where((session) => session.filming.isActive)
          .lastOrNull ??
      (throw const CameraFailure(
        'setDescriptionWhileRecordingFailed',
        'No video is being recorded.',
      ));

  /// The events of one kind, of the session [id] or else of all.
  Stream<T> events<T extends SessionEvent>([int? id]) => _events.stream.expand(
    (entry) => [
      if (entry case (
        final source,
        final T event,
      ) when id == null || source == id)
        event,
    ],
  );

  /// An unknown [id] is no error, since a controller disposes of one that it failed to create.
  Future<void> dispose(int id) async => _sessions.remove(id)?.dispose();
}
