/// Weighs runs of retail digits against their twins, which differ from them only in the thickness of the bars.
///
/// ``Rivals`` changes one character under the light that was fitted to the drawing. But several thin twins in a
/// row, once blurred, are much like the thick ones in brighter light, and the fit has then made that light up.
/// So here each run is drawn and fitted afresh.
struct Twins {
  struct Trial {
    let glyphs: [Int]
    let drawing: Redrawing
    /// How much more of the profile it leaves unexplained, as a sum of squares.
    let disadvantage: Float
  }

  /// A digit that fits better than this, against the drawing's own variation, is in no disguise.
  private static let leastMisfit: Float = 0.13
  /// The gain moves only part of the way in one round.
  private static let rounds: Int = 2

  /// Each changes two or more digits that fit poorly. The check digit catches a single one.
  let trials: [Trial]

  /// The rounds of refinement that they took.
  var refinements: Int { trials.count * Self.rounds }

  init(in drawing: Redrawing) {
    let glyphs = drawing.symbol.glyphs
    let least = Self.leastMisfit * drawing.signal
    let isSuspect = glyphs.indices.map {
      Retail.twin(of: glyphs[$0]) != nil && drawing.misfit(ofGlyph: $0) > least
    }
    let runs = Array(glyphs.indices).split { !isSuspect[$0] }
    // A run's first or last digit may be a true one that its neighbours have spoilt.
    var stretches = runs.flatMap { [Array($0), Array($0.dropFirst()), Array($0.dropLast())] }
    // Under another gain, digits that lie apart change together.
    if runs.count > 1 { stretches.append(Array(runs.joined())) }
    trials = stretches.filter { $0.count >= 2 }.map { stretch in
      var other = drawing
      other.replace(stretch.compactMap { glyph in Retail.twin(of: glyphs[glyph]).map { (glyph, $0) } })
      for _ in 0..<Self.rounds { other.refine() }
      return Trial(glyphs: stretch, drawing: other, disadvantage: other.error - drawing.error)
    }
  }
}
