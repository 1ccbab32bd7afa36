import BarcodeModel
import Symbologies

/// What the characters of one kind of linear symbol mean, and what guards it against a wrong reading.
///
/// These are decoded here and not by a library, because a value is verified by redrawing its characters,
/// which no library reveals.
protocol LinearSymbology: Sendable {
  var formats: FormatSet { get }
  /// Whether it has only narrow and wide elements, in a ratio that the printer chooses.
  var hasTwoWidths: Bool { get }
  var safeguards: Safeguards { get }

  /// What the values of the parsed glyphs say. The corners mean nothing yet.
  func spell(_ values: [Int]) throws(Miss) -> Barcode

  /// Whether these values may be one row of a stacked symbol.
  func mayBeRow(_ values: [Int]) -> Bool
}

extension LinearSymbology {
  var hasTwoWidths: Bool { false }

  func mayBeRow(_: [Int]) -> Bool { false }
}

/// A symbology whose characters are few enough to be looked up in alphabets.
protocol LinearGrammar: LinearSymbology {
  /// Takes one whole symbol from the cursor, and says whether there was one.
  func parse(_ cursor: inout ElementCursor) -> Bool
}

/// What a symbology's own design catches, which decides what else must be shown.
struct Safeguards {
  /// Any check catches one wrong character. They differ in how often several wrong ones get through.
  enum Check {
    case none
    /// One time in ten, and there are so few digits that a blur can fit other ones all along.
    case short
    /// One time in ten.
    case digit
    /// One time in a hundred or less.
    case strong
  }

  let check: Check
  /// The blank modules needed before and after it. Printed labels often have less than their standard asks.
  var quietZone: (before: Float, after: Float)
  /// Whether a part of a longer symbol can be a valid symbol. Then only its margins tell the two apart.
  var canBeTruncated: Bool = false
  /// How many other lines must show all of it between blank margins.
  var leastClearLines: Int = 0
  /// Whether its characters must show over most of its height, and not just be no others there.
  var needsSteadyCharacters: Bool = false
  /// Whether its last three bars are longer than the others, which shows that it ends there.
  var hasLongEndGuard: Bool = false
  /// Whether its last digit says how the others are read, so that the check may miss a change in that one alone.
  var hasUncheckedDigit: Bool = false
  /// Whether another symbol's bars lie before it.
  var followsSymbol: Bool = false

  var hasCheck: Bool { check != .none }
  /// The fewest characters in which two valid values differ.
  var leastDifference: Int { hasCheck ? 2 : 1 }
}

/// A linear symbol that a scan line may cross: a proposal, until its redrawing has been verified.
struct LinearSymbol {
  /// In modules. The standards allow 2 to 3, and gaps of up to 5.3.
  static let wideWidths: ClosedRange<Float> = 1.6...3.6
  static let gapWidths: ClosedRange<Float> = 0.3...5.8

  let symbology: any LinearSymbology
  var glyphs: [Glyph]
  /// Where each glyph starts and the last one ends, in samples of the line. They fall if it reads backwards.
  var boundaries: [Float]
  /// The width of a wide element and of the gap between characters, in modules.
  var wide: Float = 2
  var gap: Float = 0
  /// How much wider than it should be every bar is, in modules.
  var gain: Float = 0
  /// A first guess at the blur's standard deviation, in modules.
  var blur: Float = 0.35
  var isInverted: Bool = false
  /// False if it was proposed from a restored profile.
  var isFromPlainEdges: Bool = false

  var start: Float { boundaries[0] }
  var end: Float { boundaries[boundaries.count - 1] }
  var span: ClosedRange<Float> { min(start, end)...max(start, end) }
  var modules: Float { glyphs.indices.reduce(0) { $0 + modules(inGlyph: $1) } }

  var samplesPerModule: Float { abs(end - start) / modules }

  /// At the start for -1, and at the end for 1.
  func samplesPerModule(atEnd side: Int) -> Float {
    let glyph = side < 0 ? 0 : glyphs.count - 1
    let mean = abs(boundaries[glyph + 1] - boundaries[glyph]) / modules(inGlyph: glyph)
    return mean * (1 + Float(side) * glyphs[glyph].drift / 2)
  }

  /// With the gap that follows it.
  func modules(inGlyph index: Int, value: Int? = nil) -> Float {
    let alphabet = glyphs[index].alphabet
    let isFollowedByGap = alphabet.hasGap && index < glyphs.count - 1
    return alphabet.modules(in: value ?? glyphs[index].value, wide: wide) + (isFollowedByGap ? gap : 0)
  }

  func spelled() throws(Miss) -> Barcode {
    try symbology.spell(glyphs.map { $0.alphabet.meanings?[$0.value] ?? $0.value })
  }
}

extension Barcode {
  /// A linear symbol's value, before it has been placed.
  init(linear format: BarcodeFormat, bytes: [UInt8]) {
    let reading = PayloadText.decode(bytes)
    self.init(format: format, bytes: bytes, text: reading.text, corners: .nowhere)
    assumedCharset = reading.assumedCharset
  }

  init(linear format: BarcodeFormat, digits: [Int]) {
    self.init(linear: format, bytes: digits.map { UInt8($0) + UInt8(ascii: "0") })
  }
}
