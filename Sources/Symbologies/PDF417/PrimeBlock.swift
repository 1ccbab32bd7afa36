/// A Reed–Solomon block over the integers modulo 929, whose generator has the roots 3, 3², 3³ and so on.
///
/// The first word is the block's highest coefficient. Other polynomials have their constant one first.
struct PrimeBlock {
  static let longest: Int = modulus - 1

  private static let modulus: Int = 929
  private static let powers: [Int] = Array(sequence(first: 1) { $0 * 3 % modulus }.prefix(longest))
  private static let inverses: [Int] = powers.indices.reduce(into: [Int](repeating: 0, count: modulus)) {
    $0[powers[$1]] = powers[(longest - $1) % longest]
  }
  /// With fewer check words left than this, not even a try that finds no error meets the bound.
  private static let leastSpare: Int = 3
  /// The shares of the check words that the tries erase.
  private static let erasedShares: [Float] = [0, 0.3, 0.55, 0.75, 0.9, 1]

  private(set) var words: [Int]
  let checkCount: Int
  private let confidences: [Float]

  init(_ codewords: [PDF417.Codeword], checkCount: Int) {
    words = codewords.map { $0.value % Self.modulus }
    confidences = codewords.map(\.confidence)
    self.checkCount = checkCount
  }

  /// Whether a corrected block would also be valid with one check word more.
  var hasSpareCheckWord: Bool { syndromes(count: checkCount + 1).last == 0 }

  /// Corrects the words, and returns the share of the check words left unspent. Nil if that is not safe.
  ///
  /// It erases more and more of the least sure words, and keeps to the bound of ``Coincidence``.
  mutating func correct() -> Float? {
    let syndromes = syndromes(count: checkCount)
    if syndromes.allSatisfy({ $0 == 0 }) {
      // Two check words cannot meet the bound, so there every word must be clear.
      return checkCount >= Self.leastSpare || confidences.allSatisfy { $0 >= 1 } ? 1 : nil
    }
    let doubtful = words.indices.sorted { confidences[$0] < confidences[$1] }
    let most = max(0, checkCount - Self.leastSpare)
    let counts = Set(Self.erasedShares.map { min(Int($0 * Float(checkCount)), most) })
    for count in counts.sorted() {
      let locator = locator(syndromes: syndromes, erased: doubtful.prefix(count))
      let errors = locator.count - 1 - count
      let spent = count + 2 * errors
      guard spent <= checkCount, isBeyondChance(erasures: count, errors: errors) else { continue }
      if repair(locator: locator, syndromes: syndromes) { return 1 - Float(spent) / Float(checkCount) }
    }
    return nil
  }

  /// Whether few enough of all syndromes have a repair with these erasures and no more errors.
  private func isBeyondChance(erasures: Int, errors: Int) -> Bool {
    let values = Double(Self.modulus)
    let places = words.count - erasures
    // Dividing by two check words with each error keeps the numbers in range.
    var withSoManyErrors: Double = 1
    var chance: Double = 1
    for found in 0..<errors {
      withSoManyErrors *= Double(places - found) / Double(found + 1) / values
      chance = chance / (values * values) + withSoManyErrors
    }
    for _ in 0..<checkCount - erasures - 2 * errors { chance /= values }
    return chance <= Coincidence.falseAcceptance / Double(Self.erasedShares.count)
  }

  private func syndromes(count: Int) -> [Int] {
    let roots = Array(Self.powers[1...count])
    var sums = [Int](repeating: 0, count: count)
    for word in words {
      for index in sums.indices { sums[index] = Self.reduced(sums[index] &* roots[index] &+ word) }
    }
    return sums
  }

  /// The polynomial whose roots mark the erased and the wrong words, by the Berlekamp–Massey algorithm.
  private func locator(syndromes: [Int], erased: ArraySlice<Int>) -> [Int] {
    var locator = [Int](repeating: 0, count: checkCount + 1)
    locator[0] = 1
    var degree = 0
    for index in erased {
      let negatedPlace = Self.modulus - Self.powers[words.count - 1 - index]
      degree += 1
      for term in (1...degree).reversed() {
        locator[term] = Self.reduced(locator[term] + negatedPlace * locator[term - 1])
      }
    }

    var correction = locator
    for step in erased.count..<checkCount {
      let discrepancy = Self.productCoefficient(step, of: locator[...degree], syndromes)
      let grows = discrepancy != 0 && 2 * degree <= step + erased.count
      let inverse = Self.inverses[discrepancy]
      // Downwards, so that each term still sees the old value of the one below.
      for term in (0...step + 1).reversed() {
        let shifted = term > 0 ? correction[term - 1] : 0
        correction[term] = grows ? Self.reduced(inverse * locator[term]) : shifted
        locator[term] = Self.reduced(locator[term] + (Self.modulus - discrepancy) * shifted)
      }
      if grows { degree = step + 1 + erased.count - degree }
    }
    return Array(locator[...degree])
  }

  /// Mends the words that the locator marks, by Forney's formula. False if it marks too few.
  private mutating func repair(locator: [Int], syndromes: [Int]) -> Bool {
    let degree = locator.count - 1
    let roots = words.indices.map { Self.inverses[Self.powers[words.count - 1 - $0]] }
    let marked = words.indices.filter { Self.evaluate(locator, at: roots[$0]) == 0 }
    guard marked.count == degree else { return false }
    let evaluator = (0..<degree).map { Self.productCoefficient($0, of: locator[...], syndromes) }
    let derivative = (0..<degree).map { Self.reduced(($0 + 1) * locator[$0 + 1]) }
    for index in marked {
      let divisor = Self.evaluate(derivative, at: roots[index])
      let change = Self.evaluate(evaluator, at: roots[index]) * Self.inverses[divisor]
      words[index] = Self.reduced(words[index] + change)
    }
    return true
  }

  private static func evaluate(_ coefficients: [Int], at x: Int) -> Int {
    coefficients.reversed().reduce(0) { reduced($0 &* x &+ $1) }
  }

  private static func productCoefficient(_ term: Int, of locator: ArraySlice<Int>, _ syndromes: [Int]) -> Int
  {
    var sum = 0
    for index in 0..<min(term + 1, locator.count) { sum &+= locator[index] &* syndromes[term - index] }
    return reduced(sum)
  }

  /// For a number from 0 to 2³², which divides fastest unsigned.
  private static func reduced(_ number: Int) -> Int {
    Int(UInt32(truncatingIfNeeded: number) % UInt32(modulus))
  }
}
