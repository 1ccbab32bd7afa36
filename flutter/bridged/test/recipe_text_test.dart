import 'dart:io';

import 'package:flutter_test/flutter_test.dart';

String _squeezed(String code) => code.replaceAll(RegExp(r'\s+'), '');

void main() {
  test("the manual's recipes are the code that the example's tests run", () {
    String page(String name) => File('../../docs/$name.md').readAsStringSync();
    final recipes =
        page('flutter-recipes') + page('flutter-testing').split('\n## ').first;
    final tested =
        [
          'lib/recipes.dart',
          'test/kiosk_test.dart',
        ].map((path) => File('example/$path').readAsStringSync()).join();
    final blocks = RegExp(
      '```dart\n(.*?)```',
      dotAll: true,
    ).allMatches(recipes);
    expect(blocks, hasLength(4));
    for (final block in blocks) {
      expect(
        _squeezed(tested).contains(_squeezed(block[1]!)),
        true,
        reason: block[1],
      );
    }
  });
}
