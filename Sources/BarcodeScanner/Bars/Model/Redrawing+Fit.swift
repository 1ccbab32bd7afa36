/// Gauss-Newton steps for what a drawing allows to vary.
extension Redrawing {
  /// How stiffly the module keeps its size along a flat label, and along a page.
  private static let stiffness: (label: Float, page: Float) = (6, 200)
  /// Noise alone changes the module by about this share from one character to the next.
  private static let flatDrift: Float = 0.015
  /// No readable label changes its module by more than this share within one glyph.
  private static let drifts: ClosedRange<Float> = -1...1
  /// No ink spreads or starves by more than this many modules and leaves a symbol.
  private static let gains: ClosedRange<Float> = -0.9...0.9
  private static let localGainRange: ClosedRange<Float> = -0.5...0.5
  /// From a camera that saturates to a linear one.
  private static let tones: ClosedRange<Float> = -0.7...0
  /// Added to the normal equations, since a smooth profile leaves neighbouring taps and the tone nearly undecided.
  private static let ridge: (share: Float, least: Float, tone: Float) = (0.002, 1e-3, 0.05)
  /// Under more blur than this many modules, guessed edges say nothing about how the label bends.
  private static let mostBlurForBending: Float = 0.5
  /// Neighbouring unknowns correct the same error, so each takes only a part of its step.
  private static let damping: Float = 0.8
  /// The change, in modules, over which the effect of a width is measured.
  private static let nudge: Float = 0.1

  /// Improves every unknown once.
  mutating func refine() {
    if slack > 0 { fitSlips() }
    // A rough guess at the blur would pull the glyphs out of place.
    if symbol.isFromPlainEdges { fitPlaces() }
    fitOptics()
    if !symbol.isFromPlainEdges { fitPlaces() }
    if allowance == .patchyLight { fitLocalGains() }
  }

  /// How the drawing changes as one of the symbol's widths grows.
  private func effect(of width: WritableKeyPath<LinearSymbol, Float>) -> [Float] {
    var nudged = self
    nudged.symbol[keyPath: width] += Self.nudge
    return spread.applied(to: zip(nudged.printed(), sharp).map { ($0 - $1) / Self.nudge })
  }

  /// The line spread, the tone curve, the gain, and the widths that the printer chooses.
  private mutating func fitOptics() {
    guard !fitted.isEmpty else { return }
    var widths: [(path: WritableKeyPath<LinearSymbol, Float>, range: ClosedRange<Float>)] = [
      (\.gain, Self.gains)
    ]
    if symbol.symbology.hasTwoWidths { widths.append((\.wide, LinearSymbol.wideWidths)) }
    if symbol.glyphs[0].alphabet.hasGap { widths.append((\.gap, LinearSymbol.gapWidths)) }

    var effects = (-LineSpread.radius...LineSpread.radius).map { shift in
      sharp[fitted.lowerBound + shift..<fitted.upperBound + shift]
    }
    effects.append(blurred[fitted].map { $0 * (1 - $0) }[...])
    effects += widths.map { effect(of: $0.path)[fitted] }
    // The taps' sum stands for the contrast, and this for the paper's level. The light is fitted afterwards.
    effects.append(ArraySlice(repeating: 1, count: fitted.count))
    var equations = NormalEquations(effects: effects, explaining: residual[fitted])
    for row in effects.indices {
      equations[row, row] += equations[row, row] * Self.ridge.share + Self.ridge.least
    }
    equations[LineSpread.tapCount, LineSpread.tapCount] += Self.ridge.tone

    let changes = equations.solved()
    spread.adjust(by: changes)
    tone = (tone + changes[LineSpread.tapCount]).clamped(to: Self.tones)
    for (width, change) in zip(widths, changes.dropFirst(LineSpread.tapCount + 1)) {
      symbol[keyPath: width.path] = (symbol[keyPath: width.path] + change).clamped(to: width.range)
    }
    draw()
  }

  /// Gain is all that tells some characters from others, so it is measured on their neighbours alone.
  private mutating func fitLocalGains() {
    let widening = effect(of: \.gain)
    let sums = symbol.glyphs.indices.map { glyph in
      samples(ofGlyph: glyph).reduce(SIMD2<Float>.zero) {
        $0 + widening[$1] * SIMD2(residual[$1], widening[$1])
      }
    }
    let isRetail = symbol.symbology.formats.overlaps(.retail)
    let gauges = sums.indices.filter { Retail.confusable(with: symbol.glyphs[$0]) == nil }
    for glyph in sums.indices {
      let neighbours = [gauges.last { $0 < glyph }, gauges.first { $0 > glyph }].compactMap(\.self)
      let total = (isRetail ? neighbours : neighbours + [glyph]).reduce(SIMD2<Float>.zero) { $0 + sums[$1] }
      let gain = localGains[glyph] + Self.damping * total.x / (total.y + 1)
      localGains[glyph] = gain.clamped(to: Self.localGainRange)
    }
    draw()
  }

  /// Moves each edge by itself, as far as the slack lets it.
  private mutating func fitSlips() {
    let lean = spread.mirrored.applied(to: residual)
    let energy = spread.autocorrelation[0]
    for (index, glyph) in symbol.glyphs.enumerated() {
      let (places, count) = edges(ofGlyph: index, value: glyph.value)
      for edge in 0..<count {
        let slip = slips[index][edge]
        let missingInk = lean.value(at: places[edge] + slip - 0.5) / energy
        let step = edge.isMultiple(of: 2) ? -missingInk : missingInk
        slips[index][edge] = (slip + Self.damping * step).clamped(to: -slack...slack)
      }
    }
    draw()
  }

  /// The boundaries between glyphs and the drift within each. They are the even and the odd unknowns.
  mutating func fitPlaces() {
    let old = symbol.boundaries
    var equations = NormalEquations(count: 2 * old.count - 1, bandwidth: 4)
    var sample = fitted.lowerBound
    for glyph in symbol.glyphs.indices {
      let length = old[glyph + 1] - old[glyph]
      let end =
        glyph == symbol.glyphs.count - 1 ? fitted.upperBound : min(Int(old[glyph + 1]), fitted.upperBound)
      var gram = (SIMD4<Float>.zero, SIMD4<Float>.zero, SIMD4<Float>.zero)
      while sample < end {
        let along = ((Float(sample) + 0.5 - old[glyph]) / length).clamped(to: 0...1)
        let slope = (blurred[sample - 1] - blurred[sample + 1]) / 2
        var row = slope * SIMD4(1 - along, length * along * (along - 1) / 2, along, 0)
        row[3] = residual[sample]
        gram = (gram.0 + row * row[0], gram.1 + row * row[1], gram.2 + row * row[2])
        sample += 1
      }
      for (row, sums) in [gram.0, gram.1, gram.2].enumerated() {
        for column in row..<3 { equations[2 * glyph + row, 2 * glyph + column] += sums[column] }
        equations.rightSide[2 * glyph + row] += sums[3]
      }
    }
    addStiffness(to: &equations)
    let changes = equations.solved().map { $0 * Self.damping }
    for index in old.indices {
      let moved = old[index] + changes[2 * index].clamped(to: -module / 2...module / 2)
      symbol.boundaries[index] = index > 0 ? max(moved, symbol.boundaries[index - 1] + 0.5) : moved
    }
    for glyph in symbol.glyphs.indices {
      symbol.glyphs[glyph].drift = (symbol.glyphs[glyph].drift + changes[2 * glyph + 1]).clamped(
        to: Self.drifts)
    }
    draw()
  }

  /// Penalises a module that drifts within a glyph, and one that jumps from a glyph to the next.
  private func addStiffness(to equations: inout NormalEquations) {
    let glyphs = symbol.glyphs
    let modules = glyphs.indices.map { symbol.modules(inGlyph: $0) }
    let units = glyphs.indices.map { (symbol.boundaries[$0 + 1] - symbol.boundaries[$0]) / modules[$0] }
    let stiffness = slack > 0 ? Self.stiffness.page : Self.stiffness.label
    let isGuessed = !symbol.isFromPlainEdges && spread.deviation > Self.mostBlurForBending * module
    let pliancy = slack > 0 || isGuessed ? 1 : Self.pliancy(of: units)
    for glyph in glyphs.indices {
      let unit = units[glyph]
      equations.add(
        [unit], from: 2 * glyph + 1, equals: -unit * glyphs[glyph].drift,
        weight: stiffness / (pliancy * pliancy))
      guard glyph > 0 else { continue }
      let jump = unit * (1 - glyphs[glyph].drift / 2) - units[glyph - 1] * (1 + glyphs[glyph - 1].drift / 2)
      let before = 1 / modules[glyph - 1]
      let after = 1 / modules[glyph]
      let factors = [before, -units[glyph - 1] / 2, -before - after, -unit / 2, after]
      equations.add(factors, from: 2 * glyph - 2, equals: -jump, weight: 2 * stiffness / pliancy)
    }
    for index in 0..<equations.count { equations[index, index] += 0.01 }
  }

  /// How many times as much as a flat label's the module changes. It is the median change, so that a label which
  /// is bent all along counts, and a fold that hides a few bars does not.
  private static func pliancy(of units: [Float]) -> Float {
    let changes = zip(units, units.dropFirst()).map { abs($1 - $0) / ($0 + $1) * 2 }.sorted()
    return max(changes[(changes.count - 1) / 2] / flatDrift, 1)
  }
}
