import BarcodeModel

struct Code93: LinearGrammar {
  private static let characters: Alphabet = Alphabet(
    """
    131112 111213 111312 111411 121113 121212 121311 111114 131211 141111 211113 211212 211311 221112
    221211 231111 112113 112212 112311 122112 132111 111123 111222 111321 121122 131121 212112 212211
    211122 211221 221121 222111 112122 112221 122121 123111 121131 311112 311211 321111 112131 113121
    211131 121221 312111 311121 122211 111141
    """)
  private static let terminator: Alphabet = Alphabet("1")
  /// The four values after the plain characters shift the next letter, as these do in full ASCII Code 39.
  private static let shifts: [UInt8] = Array("$%/+".utf8)
  private static let startAndStop: Int = 47
  /// The weights of the two check characters rise from the right, and start again after these.
  private static let weightLimits: [Int] = [20, 15]

  let formats: FormatSet = FormatSet(only: .code93)
  let safeguards: Safeguards = Safeguards(check: .strong, quietZone: (0, 0))

  func parse(_ cursor: inout ElementCursor) -> Bool {
    let stop = Self.startAndStop..<Self.startAndStop + 1
    guard cursor.take(Self.characters, among: stop) != nil else { return false }
    var count = 0
    while let value = cursor.take(Self.characters) {
      if value == Self.startAndStop {
        cursor.narrowLast(to: stop)
        return count > Self.weightLimits.count && cursor.take(Self.terminator) != nil
      }
      cursor.narrowLast(to: 0..<Self.startAndStop)
      count += 1
    }
    return false
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    let checked = Array(values.dropFirst().dropLast(2))
    let dataCount = checked.count - Self.weightLimits.count
    for (offset, limit) in Self.weightLimits.enumerated() {
      let covered = checked.prefix(dataCount + offset).reversed()
      let sum = covered.enumerated().reduce(0) { $0 + ($1.offset % limit + 1) * $1.element }
      guard sum % 47 == checked[dataCount + offset] else { throw Miss(.checkCharacter) }
    }
    var bytes: [UInt8] = []
    var rest = checked.prefix(dataCount)
    while let value = rest.popFirst() {
      if value < Code39.text.count {
        bytes.append(Code39.text[value])
        continue
      }
      guard let letter = rest.popFirst(), letter < Code39.text.count,
        let shifted = Code39FullASCII.decode([Self.shifts[value - Code39.text.count], Code39.text[letter]])
      else { throw Miss(.payload) }
      bytes += shifted
    }
    return Barcode(linear: .code93, bytes: bytes)
  }
}
