/// Arithmetic in GF(256), where addition is exclusive or and α, the primitive element, is 2.
///
/// The tables are written once and never freed, so a copy is shared safely and costs no reference counting.
struct GaloisField: @unchecked Sendable {
  static let qr: GaloisField = GaloisField(polynomial: 0x11d)
  static let dataMatrix: GaloisField = GaloisField(polynomial: 0x12d)
  /// The number of elements other than 0.
  static let order: Int = 255

  private let powers: UnsafeMutablePointer<UInt8> = .allocate(capacity: order)
  private let inverses: UnsafeMutablePointer<UInt8> = .allocate(capacity: 256)
  private let products: UnsafeMutablePointer<UInt8> = .allocate(capacity: 256 * 256)

  private init(polynomial: Int) {
    var element = 1
    for exponent in 0..<Self.order {
      powers[exponent] = UInt8(element)
      element <<= 1
      if element > 0xff { element ^= polynomial }
    }
    inverses.initialize(repeating: 0, count: 256)
    products.initialize(repeating: 0, count: 256 * 256)
    for left in 0..<Self.order {
      inverses[Int(powers[left])] = power(Self.order - left)
      for right in 0..<Self.order {
        products[Int(powers[left]) << 8 | Int(powers[right])] = power(left + right)
      }
    }
  }

  /// α to a power that is not negative.
  func power(_ exponent: Int) -> UInt8 { powers[exponent % Self.order] }

  func inverse(_ element: UInt8) -> UInt8 { inverses[Int(element)] }

  func multiply(_ left: UInt8, _ right: UInt8) -> UInt8 { products[Int(left) << 8 | Int(right)] }

  /// A polynomial's value at `x`. The constant coefficient comes first.
  func evaluate(_ coefficients: [UInt8], at x: UInt8) -> UInt8 {
    var value: UInt8 = 0
    for coefficient in coefficients.reversed() { value = multiply(x, value) ^ coefficient }
    return value
  }
}
