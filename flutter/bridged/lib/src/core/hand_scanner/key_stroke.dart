import '../wire_map.dart';

/// The keys that mean the same in every layout, by their XKB codes.
abstract final class KeyCodes {
  static const Set<int> shift = {50, 62};
  static const Set<int> control = {37, 105};
  static const int alt = 64;
  static const int altGr = 108;
  static const int capsLock = 66;
  static const int numLock = 77;
  static const Set<int> enter = {36, 104};
  static const int tab = 23;
  static const int f8 = 74;

  /// Where a US keyboard has `]`.
  static const int rightBracket = 35;

  /// The keypad's 0 to 9.
  static const List<int> keypad = [90, 87, 88, 89, 83, 84, 85, 79, 80, 81];

  static const Set<int> modifiers = {
    ...shift,
    ...control,
    alt,
    altGr,
    capsLock,
    numLock,
  };
}

/// A key that goes down or up.
///
/// A symbol is the character that a key types, or else the name of its keysym.
final class KeyStroke {
  KeyStroke.fromWire(Object? map) : this._(WireMap(map));

  KeyStroke._(WireMap map)
    : code = map.get('code'),
      isDown = map.get('down'),
      isCapsLockOn = map.get('capsLock'),
      desktopSymbol = map.get('symbol'),
      levels = map.strings('levels'),
      _timeMs = map.get('timeMs');

  /// The key's place on the keyboard.
  final int code;
  final bool isDown;
  final bool isCapsLockOn;

  /// What the desktop's layout makes of it, with the modifiers that are down.
  final String desktopSymbol;

  /// Its symbols in the scanner's layout: plain, with Shift, with AltGr and with both.
  final List<String> levels;

  /// By the display server's clock, which a busy app does not disturb. It wraps at 32 bits.
  final int _timeMs;

  bool get isModifier => KeyCodes.modifiers.contains(code);

  Duration since(KeyStroke earlier) =>
      Duration(milliseconds: (_timeMs - earlier._timeMs).toUnsigned(32));
}
