/// The algebra of errors-and-erasures decoding. It finds a codeword, and does not judge whether to trust it.
///
/// A block's first word is its polynomial's highest coefficient. All other polynomials here have their
/// constant coefficient first.
struct ReedSolomon: Sendable {
  /// One word's repair.
  struct Change {
    var index: Int
    var flippedBits: Word
  }

  /// What turns a block into a codeword.
  struct Repair {
    var changes: [Change]
    var erasures: Int
    /// Wrong words outside the erasures.
    var errors: Int

    var checkWordsSpent: Int { erasures + 2 * errors }
  }

  let field: GaloisField
  /// The generator polynomial's roots are the powers of α from this one up.
  let firstRoot: Int

  init(wordBits: Int, polynomial: Int, firstRoot: Int = 1) {
    field = GaloisField(wordBits: wordBits, polynomial: polynomial)
    self.firstRoot = firstRoot
  }

  /// All zero for a codeword with `count` or more check words.
  func syndromes(of words: [Word], count: Int) -> [Word] {
    var syndromes = [Word](repeating: 0, count: count)
    syndromes.withUnsafeMutableBufferPointer { sums in
      for word in words {
        for index in sums.indices {
          sums[index] = field.multiply(sums[index], byPower: firstRoot &+ index) ^ word
        }
      }
    }
    return syndromes
  }

  /// Nil if no codeword lies within reach. There must be no more erasures than syndromes.
  func repair(syndromes: [Word], length: Int, erasing erased: ArraySlice<Int>) -> Repair? {
    let locator = locator(syndromes: syndromes, length: length, erased: erased)
    let degree = locator.count - 1
    var repair = Repair(changes: [], erasures: erased.count, errors: degree - erased.count)
    guard repair.checkWordsSpent <= syndromes.count else { return nil }

    let indices = roots(of: locator, length: length)
    guard indices.count == degree else { return nil }

    // Forney's formula gives each word's error.
    let evaluator = (0..<degree).map { productCoefficient($0, of: locator[...], syndromes) }
    let derivative = (0..<degree).map { $0.isMultiple(of: 2) ? locator[$0 + 1] : 0 }
    for index in indices {
      let exponent = field.order - (length - 1 - index)
      let root = field.power(exponent)
      let quotient = field.multiply(
        field.evaluate(evaluator, at: root), field.inverse(field.evaluate(derivative, at: root)))
      let scale = field.power(exponent * (field.order + firstRoot - 1))
      repair.changes.append(Change(index: index, flippedBits: field.multiply(quotient, scale)))
    }
    return repair
  }

  /// The polynomial whose roots mark the erased and the wrong words, by the Berlekamp–Massey algorithm.
  private func locator(syndromes: [Word], length: Int, erased: ArraySlice<Int>) -> [Word] {
    var locator = [Word](repeating: 0, count: syndromes.count + 1)
    locator[0] = 1
    var degree = 0
    for index in erased {
      let place = field.power(length - 1 - index)
      degree += 1
      for term in (1...degree).reversed() { locator[term] ^= field.multiply(place, locator[term - 1]) }
    }

    var correction = locator
    for step in erased.count..<syndromes.count {
      let discrepancy = productCoefficient(step, of: locator[...degree], syndromes)
      let grows = discrepancy != 0 && 2 * degree <= step + erased.count
      let inverse = field.inverse(discrepancy)
      // Downwards, so that each term still sees the old value of the one below.
      for term in (0...step + 1).reversed() {
        let shifted = term > 0 ? correction[term - 1] : 0
        correction[term] = grows ? field.multiply(inverse, locator[term]) : shifted
        locator[term] ^= field.multiply(discrepancy, shifted)
      }
      if grows { degree = step + 1 + erased.count - degree }
    }
    locator.removeLast(syndromes.count - degree)
    return locator
  }

  /// The indices of the words that a locator marks, by Chien's search.
  private func roots(of locator: [Word], length: Int) -> [Int] {
    let firstExponent = field.order - (length - 1)
    var values = [Word](repeating: 0, count: length)
    values.withUnsafeMutableBufferPointer { values in
      for coefficient in locator.reversed() {
        for index in values.indices {
          values[index] = field.multiply(values[index], byPower: firstExponent &+ index) ^ coefficient
        }
      }
    }
    return values.indices.filter { values[$0] == 0 }
  }

  private func productCoefficient(_ term: Int, of locator: ArraySlice<Word>, _ syndromes: [Word]) -> Word {
    var sum: Word = 0
    for index in 0..<min(term + 1, locator.count) {
      sum ^= field.multiply(locator[index], syndromes[term - index])
    }
    return sum
  }
}
