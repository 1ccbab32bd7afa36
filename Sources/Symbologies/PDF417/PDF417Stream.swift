import BarcodeModel

/// Parses the data codewords of PDF417 and MicroPDF417.
struct PDF417Stream {
  /// The codewords from 900 up. Those not listed are reserved or seldom used, and are refused.
  private enum Function: Int {
    case text = 900
    case bytes = 901
    case numeric = 902
    case byteShift = 913
    case otherLinkage = 918
    case gs1Linkage = 920
    case readerInitialisation = 921
    case lastPart = 922
    case optionalField = 923
    case wholeByteGroups = 924
    case userECI = 925
    case generalECI = 926
    case charsetECI = 927
    case controlBlock = 928
  }

  private static let base: Int = 900
  private static let byteGroup: (codewords: Int, bytes: Int) = (5, 6)
  private static let numericGroup: Int = 15
  /// The optional field of a control block that counts the parts.
  private static let partCountField: Int = 1

  private var rest: ArraySlice<Int>
  private var builder: PayloadBuilder = PayloadBuilder()
  private var mode: Function = .text
  private var text: TextCompaction = TextCompaction()

  init(_ codewords: ArraySlice<Int>) { rest = codewords }

  mutating func payload(format: BarcodeFormat, margin: Float) throws(PDF417.Failure) -> Payload {
    let isComposite = rest.first == Function.gs1Linkage.rawValue
    switch rest.first.flatMap(Function.init) {
    case .gs1Linkage: rest.removeFirst()
    case .otherLinkage: throw .linkedPart
    case .readerInitialisation:
      rest.removeFirst()
      builder.readerInit = true
    default: break
    }
    if format == .microPDF417 { mode = .bytes }
    while let next = rest.first {
      if next < Self.base { try readData() } else { try readFunction() }
    }
    guard let payload = try? builder.finish(format: format, margin: margin) else { throw .payload }
    guard isComposite else { return payload }
    return try CompositeBitStream.payload(bits: BitReader(payload.bytes), margin: margin)
  }

  private mutating func readFunction() throws(PDF417.Failure) {
    guard let function = Function(rawValue: rest.removeFirst()) else { throw .payload }
    switch function {
    case .text, .bytes, .wholeByteGroups, .numeric:
      mode = function
      text = TextCompaction()
    case .byteShift:
      guard mode == .text else { throw .payload }
      text.dropShift()
      while isAtECI { try readFunction() }
      builder.append(try Self.byte(try takeValue()))
    case .charsetECI:
      builder.declare(eci: try takeValue())
    case .generalECI:
      _ = try (takeValue(), takeValue())
    case .userECI:
      _ = try takeValue()
    case .controlBlock:
      try readControlBlock()
    default:
      throw .payload
    }
  }

  private var isAtECI: Bool {
    [.charsetECI, .generalECI, .userECI].contains(rest.first.flatMap(Function.init))
  }

  private mutating func readData() throws(PDF417.Failure) {
    let values = takeValues()
    switch mode {
    case .text: for value in values { text.read(value, into: &builder) }
    case .numeric: builder.append(try Self.digits(values))
    default: try readBytes(values)
    }
  }

  /// After codeword 901, the last one to five codewords are a byte each.
  private mutating func readBytes(_ values: ArraySlice<Int>) throws(PDF417.Failure) {
    let size = Self.byteGroup.codewords
    var values = values
    let endsInGroup = mode == .wholeByteGroups || bytesContinue
    while values.count > size || (values.count == size && endsInGroup) {
      let number = values.prefix(size).reduce(0) { $0 * Self.base + $1 }
      guard number >> (8 * Self.byteGroup.bytes) == 0 else { throw .payload }
      for place in (0..<Self.byteGroup.bytes).reversed() {
        builder.append(UInt8(truncatingIfNeeded: number >> (8 * place)))
      }
      values = values.dropFirst(size)
    }
    guard values.isEmpty || mode == .bytes else { throw .payload }
    for value in values { builder.append(try Self.byte(value)) }
  }

  /// Whether only ECIs stand between here and more data in the same mode.
  private var bytesContinue: Bool {
    var ahead = PDF417Stream(rest)
    while ahead.isAtECI {
      guard (try? ahead.readFunction()) != nil else { return false }
    }
    return !ahead.takeValues().isEmpty
  }

  /// Macro PDF417's control block, which ends the data and says which part of a set this is.
  private mutating func readControlBlock() throws(PDF417.Failure) {
    guard let index = Int(try Self.digits([try takeValue(), try takeValue()])) else { throw .payload }
    var setID: [UInt8] = []
    for value in takeValues() { setID.appendDecimal(value, digits: 3) }
    var count: Int?
    var isLast = false
    while let codeword = rest.popFirst() {
      switch Function(rawValue: codeword) {
      case .lastPart:
        isLast = true
      case .optionalField:
        let field = try takeValue()
        if field == Self.partCountField { count = Int(try Self.digits(takeValues())) }
        rest = rest.drop { $0 != Function.optionalField.rawValue && $0 != Function.lastPart.rawValue }
      case .text:
        break  // Padding, which some encoders put last.
      default:
        throw .payload
      }
    }
    let parts = count ?? (isLast ? index + 1 : 0)
    guard parts != 1 else { return }
    builder.part = Barcode.Part(index: index, count: parts, setID: String(decoding: setID, as: UTF8.self))
  }

  private mutating func takeValue() throws(PDF417.Failure) -> Int {
    guard let value = rest.popFirst(), value < Self.base else { throw .payload }
    return value
  }

  /// All up to the next function.
  private mutating func takeValues() -> ArraySlice<Int> {
    let values = rest.prefix { $0 < Self.base }
    rest = rest.dropFirst(values.count)
    return values
  }

  private static func byte(_ value: Int) throws(PDF417.Failure) -> UInt8 {
    guard let byte = UInt8(exactly: value) else { throw .payload }
    return byte
  }

  /// Each group is a number in base 900, whose decimal digits are a 1 and then the data.
  private static func digits(_ values: ArraySlice<Int>) throws(PDF417.Failure) -> String {
    var text: [UInt8] = []
    for start in stride(from: values.startIndex, to: values.endIndex, by: numericGroup) {
      var lowestFirst: [Int] = []
      for value in values[start...].prefix(numericGroup) {
        var carry = value
        for place in lowestFirst.indices {
          (carry, lowestFirst[place]) = (lowestFirst[place] * base + carry).quotientAndRemainder(
            dividingBy: 10)
        }
        while carry > 0 {
          lowestFirst.append(carry % 10)
          carry /= 10
        }
      }
      guard lowestFirst.popLast() == 1 else { throw .payload }
      text += lowestFirst.reversed().map { UInt8(ascii: "0") + UInt8($0) }
    }
    return String(decoding: text, as: UTF8.self)
  }
}
