/// The Italian pharmaceutical code: nine digits, written in base 32 as six characters of Code 39.
enum Code32 {
  /// The digits, and the letters without A, E, I and O.
  private static let alphabet: [UInt8] = Array("0123456789BCDFGHJKLMNPQRSTUVWXYZ".utf8)
  private static let characterCount: Int = 6
  private static let digitCount: Int = 9

  /// The letter A and the nine digits, as they are printed under the bars. Nil if it is any other Code 39.
  static func decode(_ literal: [UInt8]) -> [UInt8]? {
    let places = literal.compactMap(alphabet.firstIndex)
    guard literal.count == characterCount, places.count == characterCount else { return nil }
    let number = Array(String(places.reduce(0) { $0 * alphabet.count + $1 }).utf8)
    guard number.count <= digitCount else { return nil }
    let text = [UInt8](repeating: UInt8(ascii: "0"), count: digitCount - number.count) + number
    let digits = text.map { Int($0 - UInt8(ascii: "0")) }
    return checkDigit(for: digits.dropLast()) == digits.last ? [UInt8(ascii: "A")] + text : nil
  }

  /// Every second digit is doubled, and all the digits of the results are added up.
  private static func checkDigit(for digits: [Int]) -> Int {
    let weighted = digits.enumerated().map { place, digit in place.isMultiple(of: 2) ? digit : 2 * digit }
    return weighted.reduce(0) { $0 + $1 / 10 + $1 % 10 } % 10
  }
}
