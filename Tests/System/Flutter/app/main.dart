// The app that the cases drive. TEST_APP chooses which of its pages runs.
import 'dart:io';

import 'package:bridged_example/main.dart' as example;
import 'package:bridged_example/stock_count/main.dart' as stock_count;
import 'package:flutter/material.dart';

import 'camera_page.dart';
import 'channel_page.dart';
import 'controller_page.dart';
import 'hand_scanner_page.dart';
import 'orders.dart';
import 'recipe_pages.dart';

void main() {
  WidgetsFlutterBinding.ensureInitialized();
  switch (Platform.environment['TEST_APP']) {
    case 'example':
      example.main();
    case 'stock count':
      stock_count.main();
    case 'hand scanner':
      runApp(const MaterialApp(home: HandScannerPage()));
    case 'till':
      runApp(tillApp());
    case 'gate':
      runApp(gateApp());
    case 'camera':
      runApp(
        _onBlack(
          Navigator(
            onGenerateRoute: (_) => PageRouteBuilder<void>(pageBuilder: (_, _, _) => const CameraPage()),
          ),
        ),
      );
    case 'controllers':
      runApp(_onBlack(const ControllerPage()));
    case final name:
      runApp(_onBlack(ChannelPage(isPhone: name == 'phone')));
  }
  WidgetsBinding.instance.addPostFrameCallback((_) => report({'ready': true}));
}

Widget _onBlack(Widget page) => Directionality(
  textDirection: TextDirection.ltr,
  child: ColoredBox(color: const Color(0xFF000000), child: page),
);
