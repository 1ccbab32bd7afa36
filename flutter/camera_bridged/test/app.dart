import 'dart:io';

import 'package:camera_bridged/src/core/failure.dart';
import 'package:camera_bridged/src/core/media_folder.dart';
import 'package:camera_bridged/src/core/session.dart';
import 'package:camera_bridged/src/core/sessions.dart';
import 'package:camera_bridged/src/core/settings.dart';
import 'package:flutter_test/flutter_test.dart';

import '../../bridged/test/fake_daemon.dart';
import '../../bridged/test/waiting.dart';

export '../../bridged/test/fake_daemon.dart';
export '../../bridged/test/waiting.dart';

/// Uses the sessions as `CameraController`s do, with a fake daemon.
final class App {
  App() {
    daemon.results['listCameras'] = [wireCamera('usb'), wireCamera('other')];
    addTearDown(() => cache.deleteSync(recursive: true));
  }

  final FakeDaemon daemon = FakeDaemon();
  final Directory cache = Directory.systemTemp.createTempSync('bridged-');
  late final Sessions sessions = Sessions(
    daemon.plainCamera,
    MediaFolder(cache),
  );

  Future<Session> open([Settings settings = const Settings()]) async {
    final session = sessions[sessions.create('usb', settings)];
    await session.initialize();
    return session;
  }
}

/// The code of the failure of [work], which may also fail at once.
Future<String> codeOf(Object? Function() work) async =>
    (await thrownBy<CameraFailure>(Future<Object?>(work))).code;
