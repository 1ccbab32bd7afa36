import 'package:bridged/core.dart';
import 'package:bridged/src/core/hand_scanner/key_stroke.dart';
import 'package:bridged/src/core/hand_scanner/typed_text.dart';
import 'package:flutter_test/flutter_test.dart';

import 'keyboard.dart';

String _read(
  List<List<int>> chords, [
  Keyboard? keyboard,
  HandScannerOptions options = const HandScannerOptions(),
]) => typedText(
  chords
      .expand((keyboard ?? Keyboard()).press)
      .map(KeyStroke.fromWire)
      .toList(),
  options,
);

Matcher _refusal(String words) => throwsA(
  isA<ScannerException>()
      .having((error) => error.code, 'code', ScannerErrorCode.badKeys)
      .having((error) => error.message, 'message', contains(words)),
);

void main() {
  const gs1 = ']d2010950600013435210Lazy-7\x1D21/42';
  const layouts = {'us': us, 'de': german, 'fr': french};

  test("a named layout gives the text whatever the desktop's is", () {
    for (final MapEntry(key: name, value: scanner) in layouts.entries) {
      for (final desktop in layouts.values) {
        final keyboard = Keyboard(desktop: desktop, named: scanner);
        expect(
          _read(
            chordsOf('Lazy-7/q\r', scanner),
            keyboard,
            HandScannerOptions(layout: name),
          ),
          'Lazy-7/q',
        );
      }
    }
  });

  test(
    "digits, an AIM prefix or an address tell the US layout from the desktop's",
    () {
      for (final desktop in layouts.values) {
        for (final text in ['4006381333931', 'https://example.org/zy']) {
          for (final scanner in [us, desktop]) {
            expect(
              _read(chordsOf('$text\r', scanner), Keyboard(desktop: desktop)),
              text,
            );
          }
        }
        expect(_read(chordsOf('$gs1\r'), Keyboard(desktop: desktop)), gs1);
      }
    },
  );

  test('a text that either layout could have given is refused', () {
    // The last two are health care labels, whose keys spell an AIM prefix in the US layout.
    for (final text in ['LAZY-7', '+A123BJC5D6E71G', '+A1234K ']) {
      expect(
        () => _read(chordsOf('$text\r', german), Keyboard(desktop: german)),
        _refusal("Name the scanner's layout"),
      );
    }
  });

  test("GS1's separator is Ctrl+], F8, Alt+029 or the app's own", () {
    final keyboard = Keyboard();
    final altCode = [
      keyboard.stroke(KeyCodes.alt, down: true),
      for (final digit in [0, 2, 9])
        ...keyboard.press([KeyCodes.keypad[digit]]),
      keyboard.stroke(KeyCodes.alt, down: false),
    ];
    final strokes =
        [
          ...chordsOf('1\x1D2').expand(keyboard.press),
          ...keyboard.press([KeyCodes.f8]),
          ...chordsOf('3').expand(keyboard.press),
          ...altCode,
          ...chordsOf('4~5\t').expand(keyboard.press),
        ].map(KeyStroke.fromWire).toList();
    expect(
      typedText(
        strokes,
        const HandScannerOptions(separator: '~'),
      ).split('\x1D'),
      ['1', '2', '3', '4', '5'],
    );
  });

  test('lines are kept, and only the suffix is taken off', () {
    expect(_read(chordsOf('a\rb\r\r')), 'a\nb\n');
    expect(_read(chordsOf('a\r\nb\r\n')), 'a\r\nb');
  });

  test('a key with no character is refused, and not skipped', () {
    expect(
      () => _read([
        ...chordsOf('12'),
        [75],
        ...chordsOf('34\r'),
      ]),
      _refusal('Key_75'),
    );
  });

  test('Caps Lock spoils letters, unless the scanner presses it itself', () {
    final keyboard = Keyboard(isCapsLockOn: true);
    expect(_read(chordsOf('1234\r'), keyboard), '1234');
    expect(() => _read(chordsOf('Ab12\r'), keyboard), _refusal('Caps Lock'));
    expect(
      _read([
        [KeyCodes.capsLock],
        ...chordsOf('ab\r'),
      ], keyboard),
      'AB',
    );
  });
}
