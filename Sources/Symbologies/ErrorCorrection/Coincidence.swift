/// Decides whether a block lies too near a codeword for that to be chance.
///
/// A block of random bits with c check bits has one of 2^c syndromes, all equally likely. So the chance
/// that it is accepted is at most the number of repairs that would be accepted, divided by 2^c. Repairs are
/// counted in two ways, and either may vouch for one: by words, which suits a blot, and by the confidences
/// of the flipped bits, which suits noise and blur.
enum Coincidence {
  /// The most often that a random block is accepted, whatever its confidences, over all tries together.
  ///
  /// A much lower bound would not let the smallest Data Matrix correct one word, which has a chance of 2e-9.
  static let falseAcceptance: Double = 1e-8
  /// The most tries with erasures that a block gets.
  static let erasureTries: Int = 5

  // The shares of the bound, which add up to 1.
  private static let shareByBits: Double = 0.5
  private static let shareWithoutErasures: Double = 0.25
  private static let shareOfErasureTry: Double = 0.25 / Double(erasureTries)

  /// What it costs to flip a bit of the block's mean confidence. Costs are whole numbers, to be counted.
  private static let usualCost: Float = 8
  /// A bit that is surer than usual is hardly less likely to be damaged.
  private static let greatestCost: Float = 12

  static func isRuledOut(for repair: ReedSolomon.Repair, of block: SoftBlock, bound: Double) -> Bool {
    let share = repair.erasures == 0 ? shareWithoutErasures : shareOfErasureTry
    if chanceByWords(of: repair, in: block) <= bound * share { return true }
    let allowed = bound * shareByBits * powerOfTwo(block.checkCount * block.wordBits)
    // Where the number overflows, counting would also take too long.
    return allowed.isFinite && repairsByBits(like: repair, of: block, areAtMost: allowed)
  }

  private static func powerOfTwo(_ exponent: Int) -> Double {
    Double(sign: .plus, exponent: exponent, significand: 1)
  }

  /// The share of all syndromes that the repairs with the same erasures and no more errors have. Dividing by
  /// two check words with each error keeps the numbers in range.
  private static func chanceByWords(of repair: ReedSolomon.Repair, in block: SoftBlock) -> Double {
    let places = block.words.count - repair.erasures
    let wrongValues = Double(block.code.field.order)
    let twoCheckWords = powerOfTwo(2 * block.wordBits)
    var withSoManyErrors: Double = 1
    var total: Double = 1
    for errors in 0..<repair.errors {
      withSoManyErrors *= wrongValues * Double(places - errors) / Double(errors + 1) / twoCheckWords
      total = total / twoCheckWords + withSoManyErrors
    }
    return total / powerOfTwo((block.checkCount - repair.checkWordsSpent) * block.wordBits)
  }

  /// Counts the sets of bits that cost no more to flip than the repair's. The count does not depend on how
  /// the repair was found, so one bound covers all tries.
  private static func repairsByBits(
    like repair: ReedSolomon.Repair, of block: SoftBlock, areAtMost limit: Double
  ) -> Bool {
    let mean = block.meanConfidence
    let costs = block.confidences.map { Int(min($0 / mean * usualCost + 0.5, greatestCost)) }
    var budget = 0
    for change in repair.changes {
      for bit in 0..<block.wordBits where change.flippedBits >> bit & 1 == 1 {
        budget += costs[(change.index + 1) * block.wordBits - 1 - bit]
      }
    }

    // Element n is the number of sets, of the bits so far, that cost at most n.
    var sets = [Double](repeating: 1, count: budget + 1)
    for cost in costs where cost <= budget {
      for total in (cost...budget).reversed() { sets[total] += sets[total - cost] }
      if sets[budget] > limit { return false }
    }
    return sets[budget] <= limit
  }
}
