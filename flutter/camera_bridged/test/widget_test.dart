import 'dart:io';

import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:camera_bridged/src/core/media_folder.dart';
import 'package:camera_bridged/src/core/sessions.dart';
import 'package:camera_bridged/src/picker/pick.dart';
import 'package:flutter/material.dart';
import 'package:flutter_test/flutter_test.dart';

class _German extends ScannerLocalizations {
  @override
  String get takePhoto => 'Foto';
  @override
  String get record => 'Start';
  @override
  String get stopRecording => 'Stopp';
}

void main() {
  for (final (kind, presses) in [
    ('jpg', ['Foto']),
    ('mp4', ['Start', 'Stopp']),
  ]) {
    testWidgets(
      "the picker takes a FakeCamera's $kind on a widget test's clock, in the app's language",
      (tester) async {
        final camera = FakeCamera()..install();
        addTearDown(FakeCamera.uninstall);
        final cache = Directory.systemTemp.createTempSync('bridged-');
        addTearDown(() => cache.deleteSync(recursive: true));
        await tester.pumpWidget(
          MaterialApp(
            localizationsDelegates: [
              ScannerLocalizations.delegate((_) => _German()),
            ],
            home: const SizedBox(),
          ),
        );
        final picked = pickFromCamera(
          Sessions(BridgedCamera.new, MediaFolder(cache)),
          isVideo: kind == 'mp4',
          facing: Facing.back,
        );
        for (final label in presses) {
          await tester.pumpAndSettle();
          await tester.tap(find.bySemanticsLabel(label));
        }
        await tester.pumpAndSettle();
        final path = await picked;
        expect(path, endsWith('.$kind'));
        expect(File(path!).lengthSync(), greaterThan(0));
        expect(camera.isOpen, false);
      },
    );
  }
}
