import BarcodeModel
import TestSupport
import Testing

struct DeclaredCharsetTests {
  /// "?" stands for U+FFFD.
  @Test(arguments: [
    ("CP1251", "c6f3ea", "Жук"), ("CP1251", "c6 98 f3 41", "Ж?уA"), ("ASCII", "41 e9 42", "A?B"),
    ("CP1255", "e9 ff e9", "י?י"), ("UTF-8", "41 c3", "A?"), ("UTF-32LE", "16040000", "Ж"),
    ("UTF-16BE", "0416 d800 0416 04", "Ж?Ж?"),
    // The second is cut inside a character. After a fault, the last byte of "表" is not a backslash.
    ("Shift_JIS", "93fa 967b", "日本"), ("Shift_JIS", "93fa 96", "日?"), ("Shift_JIS", "ff 955c 3b 93fa", "?;日"),
    ("no such set", "41 b6e3da 3b 42 955c 43", "A?;B?C"),
  ])
  func whatCannotBeConvertedIsMarked(name: String, hex: String, text: String) {
    let decoded = Charset.decode([UInt8](hex: hex), declared: TextEncoding(name: name))
    #expect(decoded == text.replacing("?", with: "\u{fffd}"))
  }
}
