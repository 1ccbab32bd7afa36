// Prints the code in the picture that it is given, or else the camera's first.
import 'dart:io';

import 'package:bridged/bridged.dart';
import 'package:flutter/services.dart';
import 'package:flutter/widgets.dart';

Future<void> main(List<String> arguments) async {
  runApp(const SizedBox());
  try {
    final barcode = await _scan(arguments.firstOrNull);
    stdout.writeln('result: ${barcode?.text}');
  } on ScannerException catch (error) {
    stdout.writeln('result: ${error.code.name}');
  }
  await stdout.flush();
  await SystemNavigator.pop();
}

Future<Barcode?> _scan(String? picture) async {
  final controller = ScannerController();
  if (picture == null) return controller.scanOne(feedback: false);
  final found = await controller.analyzeImage(File(picture).readAsBytesSync());
  return found.singleOrNull;
}
