/// Weighs runs of retail digits against the confusable ones, which differ only in the thickness of their bars.
///
/// ``Rivals`` changes one character under the light that was fitted to the drawing. But several thin digits in a
/// row, once blurred, are much like the thick ones in brighter light, and the fit has then made that light up.
/// So here each run is drawn and fitted afresh.
struct ConfusableRuns {
  struct Trial {
    let glyphs: [Int]
    let drawing: Redrawing
    /// How much more of the profile it leaves unexplained, as a sum of squares.
    let disadvantage: Float
  }

  /// The gain moves only part of the way in one round.
  static let rounds: Int = 2
  /// A digit that fits better than this, against the drawing's own variation, is in no disguise.
  private static let leastMisfit: Float = 0.13

  /// Each changes two or more digits that fit poorly, or a UPC-E's last. The check digit catches any other.
  let trials: [Trial]

  init(in drawing: Redrawing) {
    let glyphs = drawing.symbol.glyphs
    let least = Self.leastMisfit * drawing.signal
    let others = glyphs.indices.map {
      drawing.misfit(ofGlyph: $0) > least ? Retail.confusable(with: glyphs[$0]) : nil
    }
    let runs = Array(glyphs.indices).split { others[$0] == nil }
    // A run's first or last digit may be a true one that its neighbours have spoilt.
    var stretches = runs.flatMap { [Array($0), Array($0.dropFirst()), Array($0.dropLast())] }
    // Under another gain, digits that lie apart change together.
    if runs.count > 1 { stretches.append(Array(runs.joined())) }
    stretches.removeAll { $0.count < 2 }
    let last = glyphs.count - 2
    if drawing.symbol.symbology.safeguards.hasUncheckedDigit, others[last] != nil { stretches.append([last]) }
    trials = stretches.map { stretch in
      var other = drawing
      other.replace(stretch.compactMap { glyph in others[glyph].map { (glyph, $0) } })
      for _ in 0..<Self.rounds { other.refine() }
      return Trial(glyphs: stretch, drawing: other, disadvantage: other.error - drawing.error)
    }
  }
}
