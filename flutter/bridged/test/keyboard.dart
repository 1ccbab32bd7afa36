import 'package:bridged/src/core/hand_scanner/key_stroke.dart';

/// The keys from `1` to `/` of a layout, row by row: plain, and with Shift.
typedef Layout = (String plain, String shifted);

const Layout us = (
  r"1234567890-=qwertyuiop[]asdfghjkl;'`\zxcvbnm,./",
  r'!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL:"~|ZXCVBNM<>?',
);
const Layout german = (
  '1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-',
  '!"§\$%&/()=?`QWERTZUIOPÜ*ASDFGHJKLÖÄ°\'YXCVBNM;:_',
);
const Layout french = (
  '&é"\'(-è_çà)=azertyuiop^\$qsdfghjklmù²*wxcvbn,;:!',
  '1234567890°+AZERTYUIOP¨£QSDFGHJKLM%~µWXCVBN?./§',
);

final List<int> _codes = [
  for (final (first, last) in [(10, 21), (24, 35), (38, 49), (51, 61)])
    for (var code = first; code <= last; code++) code,
];

const int shiftKey = 50, controlKey = 37, spaceKey = 65, enterKey = 36;

/// The keys that are pressed together for each character of [text].
List<List<int>> chordsOf(String text, [Layout layout = us]) => [
  for (final character in text.split(''))
    switch (character) {
      '\r' => [enterKey],
      '\t' => [KeyCodes.tab],
      ' ' => [spaceKey],
      '\n' => [controlKey, ...chordsOf('j').single],
      '\x1D' => [controlKey, KeyCodes.rightBracket],
      _ when layout.$1.contains(character) => [
        _codes[layout.$1.indexOf(character)],
      ],
      _ => [shiftKey, _codes[layout.$2.indexOf(character)]],
    },
];

/// Makes the events that the plugin sends.
final class Keyboard {
  Keyboard({this.desktop = us, this.named = us, this.isCapsLockOn = false});

  /// [named] is the layout that the plugin has been told.
  final Layout desktop, named;
  final bool isCapsLockOn;

  /// Close to where the clock wraps.
  int timeMs = 0xFFFFFFF0;
  bool _isShifted = false;

  Map<String, Object?> stroke(int code, {required bool down}) {
    if (code == shiftKey) _isShifted = down;
    final symbols = _levels(desktop, code);
    final symbol = _isShifted ? symbols.last : symbols.first;
    return {
      'code': code,
      'down': down,
      'timeMs': timeMs.toUnsigned(32),
      'capsLock': isCapsLockOn,
      'symbol':
          isCapsLockOn && symbol.length == 1
              ? (_isShifted ? symbol.toLowerCase() : symbol.toUpperCase())
              : symbol,
      'levels': _levels(named, code),
    };
  }

  List<Map<String, Object?>> press(List<int> chord) => [
    for (final code in chord) stroke(code, down: true),
    for (final code in chord.reversed) stroke(code, down: false),
  ];

  static List<String> _levels(Layout layout, int code) {
    final index = _codes.indexOf(code);
    if (index < 0) return [code == spaceKey ? ' ' : 'Key_$code'];
    return [layout.$1[index], layout.$2[index]];
  }
}
