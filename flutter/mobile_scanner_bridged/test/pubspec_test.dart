import 'dart:io';

import 'package:flutter_test/flutter_test.dart';

void main() {
  test(
    'only the minor release of mobile_scanner that the manual names is admitted',
    () {
      final manual = File('../../docs/mobile-scanner.md').readAsStringSync();
      final checked =
          RegExp(r'`mobile_scanner` (\d+)\.(\d+)\.\d+').firstMatch(manual)!;
      final [major, minor] = [checked[1]!, checked[2]!].map(int.parse).toList();
      expect(
        File('../mobile_scanner_bridged/pubspec.yaml').readAsLinesSync(),
        contains(
          '  mobile_scanner: ">=$major.$minor.0 <$major.${minor + 1}.0"',
        ),
      );
    },
  );
}
