extension TypedBarcode {
  private typealias Bytes = ArraySlice<UInt8>

  private static let groupSeparator: UInt8 = 0x1d
  private static let zero: UInt8 = UInt8(ascii: "0")
  /// In the order of their values. The last four are also the shifts of full ASCII.
  private static let code39Characters: [UInt8] = Array("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%".utf8)

  /// - Throws: `bad_arguments` if the text cannot be what its prefix says, as when a key was lost.
  package init(parsing typed: String) throws(MethodError) {
    let bytes = Bytes(typed.utf8)
    if let identifier = SymbologyIdentifier(startOf: bytes) {
      let data = bytes.dropFirst(SymbologyIdentifier.length)
      guard let barcode = Self.identified(data, by: identifier), !barcode.text.isEmpty else {
        throw MethodError(
          .badArguments,
          "the text after \(identifier) is not what such a symbol holds; scan it again, and check that the "
            + "scanner sends check digits and has this machine's keyboard layout")
      }
      self = barcode
    } else {
      self = Self.inferred(from: bytes)
    }
  }

  private init(_ format: BarcodeFormat?, _ bytes: Bytes, isGS1: Bool = false) {
    // Some scanners type the leading FNC1 as a separator too.
    let payload = Array(isGS1 ? bytes.drop { $0 == Self.groupSeparator } : bytes)
    let text = String(decoding: payload, as: UTF8.self)
    // Only retail codes and DataBar have rules of their own, so any other format can stand for an unknown one.
    let symbol = Barcode(
      format: format ?? .qr, bytes: payload, text: text, corners: Quad(.zero, .zero, .zero, .zero))
    self.init(
      format: format, text: text, isGS1: isGS1, gtin: symbol.gtin,
      content: BarcodeContent(text: text, format: symbol.format, isGS1: isGS1))
  }

  /// Only what a check digit or GS1's separator bears out is inferred.
  private static func inferred(from bytes: Bytes) -> TypedBarcode {
    let beginsWithKey = ["00", "01", "02"].contains { bytes.starts(with: $0.utf8) }
    // An EAN-8 that begins with 0 is for use inside one shop, and half of all UPC-Es pass for one.
    let shortFormats: [BarcodeFormat] = bytes.first == zero ? [.upcE, .ean8] : [.ean8, .upcE]
    var guess = retail(bytes, shortFormats: shortFormats)
    if guess == nil, beginsWithKey || bytes.contains(groupSeparator) {
      guess = TypedBarcode(nil, bytes, isGS1: true)
    }
    guard var barcode = guess, barcode.content != nil else { return TypedBarcode(nil, bytes) }
    barcode.isInferred = true
    return barcode
  }

  private static func identified(_ typed: Bytes, by identifier: SymbologyIdentifier) -> TypedBarcode? {
    let data = identifier.escapesECIs ? withoutECIs(typed) : typed
    switch identifier.format {
    case .ean13: return retailMessage(data, modifier: identifier.modifier)
    case .code39: return code39(data, identifier)
    case .codabar: return codabar(data)
    case .itf, .msi, .industrial2of5:
      guard areDigits(data) else { return nil }
      guard identifier.omitsCheck else { return TypedBarcode(identifier.format, data) }
      let check = identifier.format == .msi ? luhnDigit(for: data) : GTIN.checkDigit(for: data)
      return TypedBarcode(identifier.format, data + [check])
    case .dataBarExpanded:
      let isItemNumberAlone = data.count == 16 && data.starts(with: "01".utf8) && areDigits(data)
      guard isItemNumberAlone else { return TypedBarcode(.dataBarExpanded, data, isGS1: true) }
      let barcode = TypedBarcode(.dataBar, data, isGS1: true)
      return barcode.content == nil ? nil : barcode
    default: return TypedBarcode(identifier.format, data, isGS1: identifier.isGS1)
    }
  }

  /// An EAN or UPC. Its add-on may follow at once or under `]E1` or `]E2`, and a composite's rows under `]e0`.
  private static func retailMessage(_ data: Bytes, modifier: Character) -> TypedBarcode? {
    var digits = data.prefix(while: isDigit)
    var rest = data.dropFirst(digits.count)
    var addOn: Bytes = []
    if rest.starts(with: "]E1".utf8) || rest.starts(with: "]E2".utf8) {
      addOn = rest.dropFirst(SymbologyIdentifier.length).prefix(while: isDigit)
      rest = rest.dropFirst(SymbologyIdentifier.length + addOn.count)
      guard [2, 5].contains(addOn.count) else { return nil }
    } else if modifier != "0" {
      let mainLengths = modifier == "4" ? [8] : [13, 12, 8]
      let mainLength = mainLengths.first { [2, 5].contains(digits.count - $0) } ?? digits.count
      addOn = digits.dropFirst(mainLength)
      digits = digits.prefix(mainLength)
    }
    guard modifier != "4" || digits.count == 8,
      var barcode = retail(digits, shortFormats: [modifier == "4" ? .ean8 : .upcE])
    else { return nil }
    if !rest.isEmpty {
      guard rest.starts(with: "]e0".utf8), let gtin = barcode.gtin else { return nil }
      let elements = Bytes("01\(gtin)".utf8) + rest.dropFirst(SymbologyIdentifier.length)
      barcode = TypedBarcode(.gs1Composite, elements, isGS1: true)
    }
    barcode.addOn = addOn.isEmpty ? nil : String(decoding: addOn, as: UTF8.self)
    return barcode
  }

  /// Nil unless the check digit holds. Eight digits are the first of `shortFormats` that they can be.
  private static func retail(_ digits: Bytes, shortFormats: [BarcodeFormat]) -> TypedBarcode? {
    guard areDigits(digits) else { return nil }
    let candidates: [TypedBarcode] =
      switch digits.count {
      case 13 where digits.first == zero: [TypedBarcode(.upcA, digits.dropFirst())]
      case 13: [TypedBarcode(.ean13, digits)]
      case 12: [TypedBarcode(.upcA, digits)]
      // A UPC-E's number system is 0 or 1.
      case 8:
        shortFormats.filter { $0 != .upcE || digits[digits.startIndex] <= zero + 1 }.map {
          TypedBarcode($0, digits)
        }
      default: []
      }
    return candidates.first { $0.content != nil }
  }

  private static func code39(_ typed: Bytes, _ identifier: SymbologyIdentifier) -> TypedBarcode? {
    let star = UInt8(ascii: "*")
    let hasStartAndStop = !identifier.isFullASCII && typed.first == star && typed.last == star
    let data = hasStartAndStop ? typed.dropFirst().dropLast() : typed
    let literal = identifier.isFullASCII ? code39Characters.dropLast(4) : code39Characters[...]
    let values = data.compactMap(literal.firstIndex)
    guard values.count == data.count else {
      // Many scanners that are set to full ASCII do not say so.
      return data.allSatisfy(Unicode.ASCII.isASCII) ? TypedBarcode(.code39Extended, data) : nil
    }
    guard identifier.omitsCheck, !data.isEmpty else { return TypedBarcode(.code39, data) }
    return TypedBarcode(.code39, data + [code39Characters[values.reduce(0, +) % code39Characters.count]])
  }

  private static func codabar(_ data: Bytes) -> TypedBarcode? {
    let ends = Array(data.prefix(1) + data.dropFirst().suffix(1))
    let hasStartAndStop = ends.count == 2 && ends.allSatisfy("ABCDabcd".utf8.contains)
    let payload = hasStartAndStop ? data.dropFirst().dropLast() : data
    guard payload.allSatisfy("0123456789-$:/.+".utf8.contains) else { return nil }
    var barcode = TypedBarcode(.codabar, payload)
    if hasStartAndStop { barcode.startStop = String(decoding: ends, as: UTF8.self).uppercased() }
    return barcode
  }

  /// The scanner has already turned the bytes into keys, so the character sets that ECIs name no longer matter.
  private static func withoutECIs(_ data: Bytes) -> Bytes {
    let backslash = UInt8(ascii: "\\")
    let eciDigits = 6
    var rest = data
    var plain: Bytes = []
    while let byte = rest.popFirst() {
      if byte == backslash, rest.count >= eciDigits, areDigits(rest.prefix(eciDigits)) {
        rest = rest.dropFirst(eciDigits)
        continue
      }
      if byte == backslash, rest.first == backslash { rest = rest.dropFirst() }
      plain.append(byte)
    }
    return plain
  }

  /// MSI's check digit.
  private static func luhnDigit(for digits: Bytes) -> UInt8 {
    var sum = 0
    for (index, digit) in digits.reversed().enumerated() {
      let weighted = Int(digit - zero) * (index.isMultiple(of: 2) ? 2 : 1)
      sum += weighted / 10 + weighted % 10
    }
    return zero + UInt8((10 - sum % 10) % 10)
  }

  private static func isDigit(_ byte: UInt8) -> Bool { (zero...zero + 9).contains(byte) }
  private static func areDigits(_ bytes: Bytes) -> Bool { !bytes.isEmpty && bytes.allSatisfy(isDigit) }
}
