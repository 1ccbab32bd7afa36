import BarcodeModel

struct Code128: LinearGrammar {
  private static let characters: Alphabet = Alphabet(
    """
    212222 222122 222221 121223 121322 131222 122213 122312 132212 221213 221312 231212 112232 122132
    122231 113222 123122 123221 223211 221132 221231 213212 223112 312131 311222 321122 321221 312212
    322112 322211 212123 212321 232121 111323 131123 131321 112313 132113 132311 211313 231113 231311
    112133 112331 132131 113123 113321 133121 313121 211331 231131 213113 213311 213131 311123 311321
    331121 312113 312311 332111 314111 221411 431111 111224 111422 121124 121421 141122 141221 112214
    112412 122114 122411 142112 142211 241211 221114 413111 241112 134111 111242 121142 121241 114212
    124112 124211 411212 421112 421211 212141 214121 412121 111143 111341 131141 114113 114311 411113
    411311 113141 114131 311141 411131 211412 211214 211232 233111
    """)
  private static let terminator: Alphabet = Alphabet("2")

  private enum Value {
    static let fnc3: Int = 96
    static let fnc2: Int = 97
    static let shift: Int = 98
    static let codeC: Int = 99
    /// In set B itself this is FNC4, and so is `codeA` in set A.
    static let codeB: Int = 100
    static let codeA: Int = 101
    static let fnc1: Int = 102
    static let startA: Int = 103
    static let stop: Int = 106
  }

  let formats: FormatSet = FormatSet(only: .code128)
  let safeguards: Safeguards = Safeguards(check: .strong, quietZone: (0, 0))

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.characters, among: Value.startA..<Value.stop) != nil else { return false }
    var count = 0
    while let value = cursor.take(Self.characters) {
      if value == Value.stop {
        cursor.narrowLast(to: Value.stop..<Value.stop + 1)
        return count >= 2 && cursor.take(Self.terminator) != nil
      }
      cursor.narrowLast(to: 0..<Value.startA)
      guard value < Value.startA else { return false }
      count += 1
    }
    return false
  }

  /// Every row of Codablock F is a valid Code 128. It starts in set A and at once chooses its real set,
  /// which an ordinary encoder has no cause to do.
  func mayBeRow(_ values: [Int]) -> Bool {
    values[0] == Value.startA && (Value.shift...Value.codeB).contains(values[1])
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    let checked = values.dropLast(3)
    let sum = checked.enumerated().reduce(0) { $0 + max($1.offset, 1) * $1.element }
    guard sum % 103 == values[checked.count] else { throw Miss(.checkCharacter) }
    var text = Text(set: CodeSet.allCases[values[0] - Value.startA])
    for value in checked.dropFirst() { text.add(value) }
    guard !text.bytes.isEmpty else { throw Miss(.payload) }
    var barcode = Barcode(linear: .code128, bytes: text.bytes)
    barcode.isGS1 = text.isGS1
    barcode.readerInit = text.readerInit
    barcode.isLinked = text.isGS1 && text.endsInChangeOfSet
    return barcode
  }

  private enum CodeSet: CaseIterable {
    case a, b, c
  }

  /// The payload so far, and the state that its control characters have set.
  private struct Text {
    var set: CodeSet
    var bytes: [UInt8] = []
    var isGS1: Bool = false
    var readerInit: Bool = false
    var isShifted: Bool = false
    /// One FNC4 moves the next character to the upper half of Latin-1, and two move all that follow.
    var isNextExtended: Bool = false
    var isExtended: Bool = false
    var hasApplicationMark: Bool = false
    /// A change of code set that nothing follows is the linkage flag of a GS1 composite.
    var endsInChangeOfSet: Bool = false

    mutating func add(_ value: Int) {
      let before = set
      defer { endsInChangeOfSet = set != before }
      let active: CodeSet = isShifted ? (set == .a ? .b : .a) : set
      isShifted = false
      switch (value, active) {
      case (0...99, .c): bytes += [value / 10, value % 10].map { UInt8($0) + UInt8(ascii: "0") }
      case (64..<Value.fnc3, .a): addCharacter(value - 64)
      case (0..<Value.fnc3, _): addCharacter(value + 32)
      case (Value.fnc1, _): addFNC1(in: active)
      case (Value.shift, _): isShifted = true
      case (Value.codeA, .a), (Value.codeB, .b):
        if isNextExtended { isExtended.toggle() }
        isNextExtended.toggle()
      case (Value.codeA, _): set = .a
      case (Value.codeB, _): set = .b
      case (Value.codeC, _): set = .c
      case (Value.fnc3, _): readerInit = true
      default: break  // FNC2 tells a hand scanner to join this symbol to the next, and is no data.
      }
    }

    private mutating func addCharacter(_ ascii: Int) {
      bytes.append(UInt8(ascii + (isExtended != isNextExtended ? 128 : 0)))
      isNextExtended = false
    }

    /// In first place it marks GS1 data, and after one letter or digit pair an AIM application.
    private mutating func addFNC1(in set: CodeSet) {
      let isLetter = bytes.count == 1 && (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(bytes[0] | 0x20)
      let isPair = bytes.count == 2 && set == .c
      if !hasApplicationMark, bytes.isEmpty || isLetter || isPair {
        isGS1 = bytes.isEmpty
        hasApplicationMark = true
      } else {
        bytes.append(0x1d)
      }
    }
  }
}
