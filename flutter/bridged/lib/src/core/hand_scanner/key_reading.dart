import 'key_stroke.dart';

/// GS1's separator.
const String groupSeparator = '\x1D';

/// The text that a scanner's keys spell in one layout, with Enter as CR.
final class KeyReading {
  /// In the layout that the scanner is said to have.
  KeyReading.inScannerLayout(List<KeyStroke> strokes) : _isDesktop = false {
    _read(strokes);
  }

  KeyReading.inDesktopLayout(List<KeyStroke> strokes) : _isDesktop = true {
    _read(strokes);
  }

  /// What a dead key types when a space follows it.
  static const Map<String, String> _spacingAccents = {
    'dead_circumflex': '^',
    'dead_grave': '`',
    'dead_tilde': '~',
  };

  /// Beside `@` to `_`, whose control characters are their low five bits.
  static const Map<String, String> _controlAliases = {
    '2': '@',
    '6': '^',
    '-': '_',
  };

  final bool _isDesktop;
  final StringBuffer _text = StringBuffer();
  final Set<int> _down = {};
  String _altDigits = '';
  String? _deadKey;
  String? _strayKey;

  /// It lacks whatever [strayKey] stood for.
  String get text => _text.toString();

  /// The name of the first key that gave no character.
  String? get strayKey => _strayKey;

  void _read(List<KeyStroke> strokes) {
    for (final stroke in strokes) {
      if (stroke.isDown) {
        _down.add(stroke.code);
        if (!stroke.isModifier) _press(stroke);
      } else {
        _down.remove(stroke.code);
        if (stroke.code == KeyCodes.alt) _endAltCode();
      }
    }
    _endAltCode();
    _strayKey ??= _deadKey;
  }

  void _press(KeyStroke stroke) {
    final digit = KeyCodes.keypad.indexOf(stroke.code);
    if (!_down.contains(KeyCodes.alt)) {
      _type(digit < 0 ? _symbolOf(stroke) : '$digit');
    } else if (digit < 0) {
      _strayKey ??= 'Alt+${_layoutSymbol(stroke)}';
    } else {
      _altDigits += '$digit';
    }
  }

  String _symbolOf(KeyStroke stroke) {
    if (KeyCodes.enter.contains(stroke.code)) return '\r';
    if (stroke.code == KeyCodes.tab) return '\t';
    if (stroke.code == KeyCodes.f8) return groupSeparator;
    final symbol = _layoutSymbol(stroke);
    if (!_down.any(KeyCodes.control.contains)) return symbol;
    // Scanners keep to this key also in layouts that have `]` elsewhere.
    if (stroke.code == KeyCodes.rightBracket) return groupSeparator;
    final name = _controlAliases[symbol] ?? symbol.toUpperCase();
    if (!RegExp(r'^[@-_]$').hasMatch(name)) return 'Ctrl+$symbol';
    return String.fromCharCode(name.codeUnitAt(0) & 0x1F);
  }

  String _layoutSymbol(KeyStroke stroke) {
    if (_isDesktop) return stroke.desktopSymbol;
    final levels = stroke.levels;
    final isShifted = _down.any(KeyCodes.shift.contains) && levels.length > 1;
    final level =
        (isShifted ? 1 : 0) + (_down.contains(KeyCodes.altGr) ? 2 : 0);
    final symbol = levels.elementAtOrNull(level) ?? 'key ${stroke.code}';
    if (!stroke.isCapsLockOn || !_isCharacter(symbol)) return symbol;
    return isShifted ? symbol.toLowerCase() : symbol.toUpperCase();
  }

  void _type(String symbol) {
    if (_deadKey case final deadKey?) {
      _deadKey = null;
      _type(symbol == ' ' ? _spacingAccents[deadKey]! : '$deadKey+$symbol');
    } else if (_spacingAccents.containsKey(symbol)) {
      _deadKey = symbol;
    } else if (_isCharacter(symbol)) {
      _text.write(symbol);
    } else {
      _strayKey ??= symbol;
    }
  }

  /// Beyond ASCII, the number is in a code page that only the scanner knows.
  void _endAltCode() {
    if (_altDigits.isEmpty) return;
    final number = int.tryParse(_altDigits);
    final isAscii = number != null && number < 0x80;
    _type(isAscii ? String.fromCharCode(number) : 'Alt+$_altDigits');
    _altDigits = '';
  }

  static bool _isCharacter(String symbol) => symbol.runes.length == 1;
}
