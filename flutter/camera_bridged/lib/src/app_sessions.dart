import 'dart:io';

import 'package:bridged/bridged.dart';

import 'core/media_folder.dart';
import 'core/sessions.dart';

/// What `camera` and `image_picker` share in an app.
final Sessions appSessions = Sessions(
  BridgedCamera.new,
  MediaFolder.ofApp(),
  assumedFacing:
      Facing.values.asNameMap()[Platform.environment['BRIDGED_FACING']] ??
      Facing.external,
);
