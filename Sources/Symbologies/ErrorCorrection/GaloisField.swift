/// A codeword of up to 12 bits, which is an element of a ``GaloisField``.
package typealias Word = UInt16

/// Arithmetic in GF(2^n), where addition is exclusive or and α, the primitive element, is 2.
///
/// The tables are written once and never freed, so a copy is shared safely and costs no reference counting.
struct GaloisField: @unchecked Sendable {
  let wordBits: Int
  /// The number of elements other than 0.
  let order: Int

  /// Two rounds of the powers of α, then zeros. The logarithm of 0 points at those, which saves a branch.
  private let powers: UnsafeMutablePointer<Word>
  private let logarithms: UnsafeMutablePointer<UInt16>

  init(wordBits: Int, polynomial: Int) {
    self.wordBits = wordBits
    order = 1 << wordBits - 1
    powers = .allocate(capacity: 4 * order + 1)
    powers.initialize(repeating: 0, count: 4 * order + 1)
    logarithms = .allocate(capacity: order + 1)
    logarithms[0] = UInt16(2 * order)
    var element = 1
    for exponent in 0..<order {
      powers[exponent] = Word(element)
      powers[exponent + order] = Word(element)
      logarithms[element] = UInt16(exponent)
      element <<= 1
      if element > order { element ^= polynomial }
    }
  }

  /// α to a power that is not negative.
  func power(_ exponent: Int) -> Word { powers[exponent % order] }

  /// 0 gives 0.
  func inverse(_ element: Word) -> Word { element == 0 ? 0 : powers[order - logarithm(element)] }

  func multiply(_ left: Word, _ right: Word) -> Word { powers[logarithm(left) + logarithm(right)] }

  /// Multiplies by α to a power from 0 to ``order``.
  func multiply(_ element: Word, byPower exponent: Int) -> Word { powers[logarithm(element) &+ exponent] }

  /// A polynomial's value at `x`. The constant coefficient comes first.
  func evaluate(_ coefficients: [Word], at x: Word) -> Word {
    var value: Word = 0
    for coefficient in coefficients.reversed() { value = multiply(x, value) ^ coefficient }
    return value
  }

  private func logarithm(_ element: Word) -> Int { Int(logarithms[Int(element)]) }
}
