/// Trade item numbers, as ASCII digits.
public enum GTIN {
  private static let zero: UInt8 = UInt8(ascii: "0")

  /// The digit that must follow `body`.
  public static func checkDigit(for body: some BidirectionalCollection<UInt8>) -> UInt8 {
    let sum = body.reversed().enumerated().reduce(0) {
      $0 + Int($1.element &- zero) * ($1.offset % 2 == 0 ? 3 : 1)
    }
    return zero + UInt8((10 - sum % 10) % 10)
  }

  /// The twelve digits that UPC-E's eight stand for. The seventh says where zeros were left out.
  public static func expanding(upcE digits: [UInt8]) -> [UInt8] {
    guard digits.count == 8 else { return digits }
    let (kept, middle): (Int, [UInt8]) =
      switch digits[6] &- zero {
      case 0...2: (3, [digits[6], zero, zero, zero, zero])
      case 3: (4, [zero, zero, zero, zero, zero])
      case 4: (5, [zero, zero, zero, zero, zero])
      default: (6, [zero, zero, zero, zero, digits[6]])
      }
    return Array(digits[..<kept]) + middle + digits[kept..<6] + [digits[7]]
  }
}
