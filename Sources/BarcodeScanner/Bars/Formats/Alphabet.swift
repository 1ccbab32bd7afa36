/// The characters that may stand in one place of a linear symbol, as the widths of their bars and spaces.
final class Alphabet: Sendable {
  /// The bars and spaces in each character.
  let elements: Int
  let count: Int
  let startsWithBar: Bool
  /// Whether a space of no fixed width parts each character from the next.
  let hasGap: Bool
  /// What each value stands for, where that is not the value itself.
  let meanings: [Int]?

  /// By how many steps each element is wider than a narrow one.
  private let extras: [Float]
  private let totalExtras: [Float]
  /// The same for the first two elements together, and for the next two.
  private let pairExtras: [SIMD2<Float>]

  /// - Parameter patterns: One word a character and one digit an element: its width in modules, or for
  ///   the symbologies of two widths, 1 for narrow and 2 for wide.
  convenience init(_ patterns: String, startsWithBar: Bool = true, hasGap: Bool = false) {
    let widths = patterns.split(whereSeparator: \.isWhitespace).map { word in
      word.utf8.map { Float($0 - UInt8(ascii: "0")) }
    }
    self.init(widths: widths, startsWithBar: startsWithBar, hasGap: hasGap)
  }

  /// - Parameter widths: For each character, its elements in modules.
  init(widths: [[Float]], startsWithBar: Bool = true, hasGap: Bool = false, meanings: [Int]? = nil) {
    let words = widths.map { character in character.map { $0 - 1 } }
    elements = words[0].count
    count = words.count
    extras = Array(words.joined())
    totalExtras = words.map { $0.reduce(0, +) }
    pairExtras = words.map { SIMD2($0.prefix(2).reduce(0, +), $0.dropFirst(2).prefix(2).reduce(0, +)) }
    self.startsWithBar = startsWithBar
    self.hasGap = hasGap
    self.meanings = meanings
  }

  /// In modules. `wide` is the width of an element that is written as 2.
  func width(of element: Int, in value: Int, wide: Float) -> Float {
    1 + extras[value * elements + element] * (wide - 1)
  }

  func modules(in value: Int, wide: Float) -> Float { Float(elements) + totalExtras[value] * (wide - 1) }

  /// The widths of the first two elements together, and of the next two.
  func firstPairs(in value: Int, wide: Float) -> SIMD2<Float> { 2 + pairExtras[value] * (wide - 1) }

  /// 1 for a bar and -1 for a space.
  func sign(of element: Int) -> Float { element.isMultiple(of: 2) == startsWithBar ? 1 : -1 }
}

/// One character of a linear symbol, guards included.
struct Glyph {
  let alphabet: Alphabet
  /// The values that the symbology allows in this place.
  var choices: Range<Int>
  var value: Int
  /// By what share the module grows from the glyph's start to its end, as on a bottle or a crease.
  var drift: Float = 0

  init(_ alphabet: Alphabet, choices: Range<Int>? = nil, value: Int = 0) {
    self.alphabet = alphabet
    self.choices = choices ?? 0..<alphabet.count
    self.value = value
  }
}
