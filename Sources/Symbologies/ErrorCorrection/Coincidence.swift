/// Decides whether a block lies too near a codeword for that to be chance.
///
/// A block of random bits with `c` check words has one of 256^c syndromes, all equally likely. So the chance
/// that it is accepted is at most the number of repairs that would be accepted, divided by 256^c. Repairs are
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

  static func isRuledOut(for repair: ReedSolomon.Repair, of block: SoftBlock) -> Bool {
    let allowed = falseAcceptance * wordValues(block.checkCount)
    let share = repair.erasures == 0 ? shareWithoutErasures : shareOfErasureTry
    if repairsByWords(like: repair, length: block.words.count) <= allowed * share { return true }
    return repairsByBits(like: repair, of: block, areAtMost: allowed * shareByBits)
  }

  /// 256 to the power of `count`.
  private static func wordValues(_ count: Int) -> Double {
    Double(sign: .plus, exponent: 8 * count, significand: 1)
  }

  /// How many repairs have the same erasures and no more errors.
  private static func repairsByWords(like repair: ReedSolomon.Repair, length: Int) -> Double {
    let places = length - repair.erasures
    var withSoManyErrors: Double = 1
    var total: Double = 1
    for errors in 0..<repair.errors {
      withSoManyErrors *= 255 * Double(places - errors) / Double(errors + 1)
      total += withSoManyErrors
    }
    return total * wordValues(repair.erasures)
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
      for bit in 0..<8 where change.flippedBits & (0x80 >> bit) != 0 {
        budget += costs[change.index * 8 + bit]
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
