import BarcodeModel

/// A start or stop pattern from one end of its bars to the other.
struct TracedGuard {
  let side: Side
  let column: Column
  let optics: Optics
  /// The standard deviation of the grey along it.
  let contrast: Float

  /// How much wider the indicators' modules should be, if the guard's bulge comes from a can.
  var growth: Float {
    (1 + 6 * side.sign * column.spans[column.spans.count / 2].bulge).clamped(to: 0.8...1.5)
  }

  func covers(_ point: Point) -> Bool {
    let first = column[-1]
    let last = column[Float(column.spans.count)]
    return Quad(first.left, first.right, last.right, last.left).contains(point)
  }
}

/// Follows the bars of a start or stop pattern, which may lean and curve.
struct GuardTracer {
  /// In modules. The narrow bars must not slip by half a module from one line to the next.
  private static let stride: Float = 1.25
  /// Ninety rows of four modules.
  private static let mostLines: Int = 290
  /// A scratch, or the gap that a printer leaves between rows.
  private static let longestGap: Int = 5
  /// Three rows of two modules, and for an unclear guard more than a letter's height.
  private static let fewestLines: (clear: Int, unclear: Int) = (4, 12)
  /// In modules. Thinner narrow bars do not show, and under a heavy blur they go sooner.
  private static let leastSpread: (sharp: Float, blurred: Float) = (-0.8, -0.3)
  private static let heavyBlur: Float = 0.85
  private static let mostMisfit: (seed: Float, blurredSeed: Float, line: Float) = (0.11, 0.06, 0.18)
  /// A line whose contrast is less than this share of the last one's has left the bars.
  private static let leastContrast: Float = 0.55
  private static let settlingRounds: Int = 3
  /// The direction of the bars is taken from this many lines back.
  private static let memory: Int = 12
  private static let smoothingLines: Float = 6
  private static let workPerFit: Int = 500

  let sampler: RowSampler
  let matchers: PatternMatchers

  /// `bars` is roughly their direction. Nil if there is no guard after all.
  func trace(_ sighting: GuardSighting, bars: Point) -> TracedGuard? {
    let step = bars.unit * sighting.module * Self.stride
    var optics = sighting.optics
    var drawing = matchers[optics].drawing(of: sighting.pattern, in: .guards)
    var seed = fit(sighting.span, step: step, to: drawing)
    // A guard looks the same a little higher and lower, as text and the rows of a symbol do not.
    let first = fit(seed.span, step: step, to: drawing).profile
    let continues = [step, -step].contains { way in
      let near = fit(seed.span.moved(by: way), step: step, to: first)
      let far = fit(near.span.moved(by: near.span.centre - seed.span.centre), step: step, to: first)
      return far.misfit < Self.mostMisfit.seed
    }
    guard continues else { return nil }
    for _ in 0..<Self.settlingRounds {
      optics = matchers.tuned(optics, to: [(seed.profile, sighting.pattern)], of: .guards, steps: 2)
      drawing = matchers[optics].drawing(of: sighting.pattern, in: .guards)
      seed = fit(seed.span, step: step, to: drawing)
      sampler.meter.charge(4 * Self.workPerFit)
    }
    guard Self.isGuard(sighting, misfit: seed.misfit, through: optics) else { return nil }

    let lines =
      follow(seed, step: -step, drawing: drawing).reversed() + [seed]
      + follow(seed, step: step, drawing: drawing)
    let weights = lines.map { $0.misfit < 1 ? 1 / ($0.misfit + seed.misfit + 1e-3) : 0 }
    let isClear = sighting.misfit < GuardSighting.clearMisfit && optics.blur < Self.heavyBlur
    let fewestLines = isClear ? Self.fewestLines.clear : Self.fewestLines.unclear
    guard weights.count(where: { $0 > 0 }) >= fewestLines else { return nil }
    let column = Column(spans: lines.map(\.span), modules: PatternTable.widest).smoothed(
      weights: weights, reach: Self.smoothingLines)
    return TracedGuard(side: sighting.side, column: column, optics: optics, contrast: seed.profile.contrast)
  }

  /// Any wide bar fits a guard whose narrow bars have been blurred or thinned away, so those optics need
  /// more proof. A guard that is really blurred looked right from the start.
  private static func isGuard(_ sighting: GuardSighting, misfit: Float, through optics: Optics) -> Bool {
    guard optics.spread > (optics.blur > heavyBlur ? leastSpread.blurred : leastSpread.sharp) else {
      return false
    }
    guard optics.blur > Optics.usual.blur else { return misfit < mostMisfit.seed }
    return misfit < mostMisfit.blurredSeed && sighting.misfit < mostMisfit.seed
  }

  private struct Line {
    var span: Span
    /// 1 in a gap.
    var misfit: Float
    let profile: InkProfile
  }

  /// The lines beyond `seed`, up to the last that shows the guard.
  private func follow(_ seed: Line, step firstStep: Point, drawing: InkProfile) -> [Line] {
    var lines = [seed]
    var lastSeen = 0
    var step = firstStep
    while lines.count < Self.mostLines, lines.count - lastSeen <= Self.longestGap {
      let expected = lines[lines.count - 1].span.moved(by: step)
      var line = fit(expected, step: step, to: drawing)
      if line.misfit > 2 * seed.misfit { line = fit(line.span, step: step, to: drawing) }
      if line.misfit < Self.mostMisfit.line,
        line.profile.contrast > Self.leastContrast * lines[lastSeen].profile.contrast
      {
        lastSeen = lines.count
        let back = min(lines.count, Self.memory)
        // The first guess counts as one line, which steadies the start.
        step = (line.span.centre - lines[lines.count - back].span.centre + step) / Float(back + 1)
      } else {
        line.span = expected
        line.misfit = 1
      }
      lines.append(line)
    }
    return Array(lines[1..<lastSeen + 1])
  }

  private func fit(_ span: Span, step: Point, to drawing: InkProfile) -> Line {
    sampler.meter.charge(Self.workPerFit)
    let profile = sampler.profile(
      along: [-step, step].map { (span.moved(by: $0 / 3), 0.5) }, modules: PatternTable.widest)
    // The bulge is the least sure part of a move.
    let move = profile.displacement(from: drawing) * Displacement(1, 1, 0.3) / Float(PatternTable.widest)
    return Line(span: span.displaced(by: move), misfit: profile.misfit(to: drawing), profile: profile)
  }
}
