import Glibc

/// A linear symbol drawn again under the blur, ink gain, light and perspective that best explain a profile.
struct Redrawing {
  /// The blank modules on each side that take part in the fit. A neighbour may lie just beyond.
  private static let fittedMargin: Float = 1.2
  /// Light is taken to be even within this many modules, and within more under blur, which it must not mimic.
  private static let lightReach: (sharp: Float, perBlur: Float) = (2.5, 11)
  /// Where a stretch has little pattern, its contrast leans this much on the whole symbol's.
  private static let contrastPrior: Float = 0.1
  /// Glare may lower the contrast to this share of the symbol's, and no further.
  private static let leastContrastShare: Float = 0.12
  /// Another line has at least this share of the contrast. Where it shows other characters, the regression
  /// would otherwise explain them away as a faint copy of these.
  private static let keptContrast: Float = 0.8
  /// How stiffly the module keeps its size from one character to the next.
  private static let stiffness: Float = 6
  /// No ink spreads or starves by more than this many modules and leaves a symbol.
  private static let gains: ClosedRange<Float> = -0.9...0.9
  private static let localGainRange: ClosedRange<Float> = -0.5...0.5
  /// Neighbouring glyphs correct the same error, so each takes only a part of its step.
  private static let localGainStep: Float = 0.7
  /// A real blur that lowers the signal this far has a deviation of at least this many modules.
  private static let flattened: (signal: Float, leastBlur: Float) = (0.3, 0.2)

  /// Its boundaries rise, and are in the profile's samples.
  private(set) var symbol: LinearSymbol
  private(set) var kernel: BlurKernel
  /// Dark ink, as the camera saw it.
  private(set) var seen: Profile
  /// From 0 for paper to 1 for ink, before and after blurring.
  private var sharp: [Float] = []
  private var blurred: [Float] = []
  /// What the drawing leaves unexplained, in units of the contrast. It is 0 outside `fitted`.
  private(set) var residual: [Float] = []
  private(set) var fitted: Range<Int> = 0..<0
  /// Allows for glare and the edges of shadows, which change the light and the gain from glyph to glyph.
  let isPatchy: Bool
  /// Samples to a module.
  let module: Float
  /// What each glyph adds to the symbol's gain: glare thins the bars under it, and a dry print head its own.
  private var localGains: [Float]
  /// For each sample: the contrast that was fitted, and on another line the least that it may be.
  private var contrasts: [Float] = []
  private var leastContrasts: [Float] = []
  /// The paper's level and the contrast at both ends.
  private var endLight: [SIMD2<Float>] = []

  init(_ symbol: LinearSymbol, over seen: Profile, isPatchy: Bool = false) {
    self.isPatchy = isPatchy
    self.symbol = symbol
    self.seen = seen
    localGains = symbol.glyphs.map { _ in 0 }
    module = (symbol.end - symbol.start) / symbol.modules
    kernel = BlurKernel(bell: symbol.blur * module, smear: symbol.smear * module)
    draw()
  }

  /// In grey levels, as the mean of both ends.
  var contrast: Float { endLight.reduce(0) { $0 + $1.y / 2 } }

  /// The root mean square of the drawing about its mean, in units of the contrast. Blur lowers it from a half.
  var signal: Float {
    let samples = blurred[fitted]
    let count = Float(max(samples.count, 1))
    let mean = samples.reduce(0, +) / count
    return (samples.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / count).squareRoot()
  }

  /// The sum of the squares of the residual.
  var error: Float { residual.reduce(0) { $0 + $1 * $1 } }

  /// A kernel that flattens the bars without spreading them is a band-pass filter. No lens is one, but
  /// through one, any texture of the right fineness looks like any symbol.
  var isBlurPlausible: Bool {
    signal > Self.flattened.signal || kernel.deviation > Self.flattened.leastBlur * module
  }

  /// Improves the blur, the gain and the characters' places once each.
  mutating func refine() {
    fitBoundaries()
    draw()
    fitKernelAndGain()
    draw()
  }

  /// The same symbol over another line across it.
  func moved(to other: Profile) -> Redrawing {
    var moved = self
    moved.seen = other
    moved.leastContrasts = contrasts.map { $0 * Self.keptContrast }
    moved.draw()
    moved.fitBoundaries()
    moved.draw()
    return moved
  }

  mutating func replace(_ values: [(glyph: Int, value: Int)]) {
    for (glyph, value) in values { symbol.glyphs[glyph].value = value }
    draw()
  }

  /// The root mean square of the residual over one glyph.
  func misfit(ofGlyph index: Int) -> Float {
    let samples = samples(ofGlyph: index)
    guard !samples.isEmpty else { return 1 }
    return (residual[samples].reduce(0) { $0 + $1 * $1 } / Float(samples.count)).squareRoot()
  }

  /// How much darker than drawn a sample beyond the symbol is, in units of the contrast. Nil beyond the picture.
  func excessInk(at sample: Int) -> Float? {
    guard seen.visible.contains(sample), !endLight.isEmpty else { return nil }
    let light = endLight[Float(sample) < symbol.start ? 0 : 1]
    return (light.x - seen.levels[sample]) / light.y - blurred[sample]
  }

  /// Calls `body` with each edge of a glyph that had this value: where it lies, and 1 if ink begins there, else -1.
  @inline(__always)
  func forEachEdge(ofGlyph index: Int, value: Int, _ body: (_ position: Float, _ sign: Float) -> Void) {
    let alphabet = symbol.glyphs[index].alphabet
    var position = symbol.boundaries[index]
    let unit = (symbol.boundaries[index + 1] - position) / symbol.modules(inGlyph: index, value: value)
    let spread = (symbol.gain + localGains[index]) * unit / 2
    for element in 0..<alphabet.elements {
      let next = position + alphabet.width(of: element, in: value, wide: symbol.wide) * unit
      if alphabet.sign(of: element) > 0 {
        body(position - spread, 1)
        body(next + spread, -1)
      }
      position = next
    }
  }

  /// Each edge as an impulse, shared between the two nearest samples.
  private func impulses(signed: Bool, offset: Float) -> [Float] {
    var impulses = [Float](repeating: 0, count: seen.levels.count)
    let limit = Float(impulses.count - 2)
    for (index, glyph) in symbol.glyphs.enumerated() {
      forEachEdge(ofGlyph: index, value: glyph.value) { position, sign in
        let at = (position + offset).clamped(to: 0...limit)
        let whole = Int(at)
        let height = signed ? sign : 1
        impulses[whole] += height * (1 - (at - Float(whole)))
        impulses[whole + 1] += height * (at - Float(whole))
      }
    }
    return impulses
  }

  private mutating func draw() {
    var ink: Float = 0
    sharp = impulses(signed: true, offset: 0).map { step in
      ink += step
      return ink
    }
    blurred = kernel.applied(to: sharp)
    let margin = Self.fittedMargin * module
    fitted = (Int(symbol.start - margin)..<Int(symbol.end + margin) + 1).clamped(to: seen.visible)
    fitLight()
  }

  /// Regresses the profile on the drawing in a sliding window, which gives the paper's level and the contrast.
  private mutating func fitLight() {
    residual = [Float](repeating: 0, count: blurred.count)
    contrasts = residual
    endLight = []
    guard fitted.count > 8 else { return }
    // Running sums of the drawing, the profile, the drawing squared and their product, each about its middle.
    var sums = [SIMD4<Float>](repeating: .zero, count: fitted.count + 1)
    var squares: [Float] = [0]
    for (offset, sample) in fitted.enumerated() {
      let drawn = blurred[sample] - 0.5
      let level = seen.levels[sample] - 128
      if isPatchy { squares.append(squares[offset] + level * level) }
      sums[offset + 1] = sums[offset] + SIMD4(drawn, level, drawn * drawn, drawn * level)
    }
    let whole = sums[fitted.count] / Float(fitted.count)
    let wholeVariance = max(whole[2] - whole[0] * whole[0], 1e-4)
    let wholeContrast = max((whole[0] * whole[1] - whole[3]) / wholeVariance, 1)
    let prior = Self.contrastPrior * wholeVariance
    let reach = Int(Self.lightReach.sharp * module + Self.lightReach.perBlur * kernel.deviation)
    /// The paper's level and the contrast in a window, and the variance that they leave unexplained there.
    func light(from first: Int, through last: Int, least: Float) -> (
      paper: Float, contrast: Float, error: Float
    ) {
      let low = max(first, 0)
      let high = min(last + 1, fitted.count)
      let mean = (sums[high] - sums[low]) / Float(high - low)
      let variance = mean[2] - mean[0] * mean[0]
      let covariance = mean[0] * mean[1] - mean[3]
      let contrast = max(
        (covariance + prior * wholeContrast) / (variance + prior), Self.leastContrastShare * wholeContrast,
        least)
      let spread = isPatchy ? (squares[high] - squares[low]) / Float(high - low) - mean[1] * mean[1] : 0
      let error = spread / (contrast * contrast) - 2 * covariance / contrast + variance
      return (mean[1] + 128 + contrast * (mean[0] + 0.5), contrast, error)
    }
    for (offset, sample) in fitted.enumerated() {
      let least = leastContrasts.isEmpty ? 0 : leastContrasts[sample]
      var best = light(from: offset - reach, through: offset + reach, least: least)
      // Beside a shadow's edge, a window that lies wholly on one side of it fits far better.
      if isPatchy {
        for first in [offset - reach, offset] where first >= 0 && first + reach < fitted.count {
          let side = light(from: first, through: first + reach, least: least)
          if side.error < best.error / 2 { best = side }
        }
      }
      contrasts[sample] = best.contrast
      residual[sample] = (best.paper - seen.levels[sample]) / best.contrast - blurred[sample]
      if offset == 0 || offset == fitted.count - 1 { endLight.append(SIMD2(best.paper, best.contrast)) }
    }
  }

  /// One Gauss-Newton step for the blur's taps, whatever their shape, and for the gain.
  private mutating func fitKernelAndGain() {
    let radius = BlurKernel.radius
    let widening = kernel.applied(to: impulses(signed: false, offset: -0.5))
    var gram = [SIMD8<Float>](repeating: .zero, count: radius + 1)
    var rightSide = SIMD8<Float>.zero
    for sample in fitted.clamped(to: radius..<max(radius, sharp.count - radius)) {
      // Each tap takes its weight from the middle one, so the kernel's sum stays 1.
      var effects = SIMD8<Float>.zero
      effects[0] = widening[sample] * module / 2
      for tap in 1...radius { effects[tap] = sharp[sample - tap] + sharp[sample + tap] - 2 * sharp[sample] }
      for row in 0...radius { gram[row] += effects * effects[row] }
      rightSide += effects * residual[sample]
    }
    var equations = NormalEquations(count: radius + 1)
    for row in 0...radius {
      for column in row...radius { equations[row, column] = gram[row][column] }
      equations[row, row] = gram[row][row] * 1.002 + 1e-3
      equations.rightSide[row] = rightSide[row]
    }
    let change = equations.solved()
    symbol.gain = (symbol.gain + change[0]).clamped(to: Self.gains)
    kernel.adjust(by: change.dropFirst())
    if isPatchy { fitLocalGains(widening: widening, beyond: change[0]) }
  }

  /// Gain is all that tells some retail digits from their twins, so it is measured on other glyphs alone.
  private mutating func fitLocalGains(widening: [Float], beyond common: Float) {
    let sums = symbol.glyphs.indices.map { glyph in
      samples(ofGlyph: glyph).reduce(SIMD2<Float>.zero) { sums, sample in
        let effect = widening[sample] * module / 2
        return sums + effect * SIMD2(residual[sample] - common * effect, effect)
      }
    }
    let isRetail = symbol.symbology.formats.overlaps(.retail)
    let gauges = sums.indices.filter { !isRetail || Retail.twin(of: symbol.glyphs[$0]) == nil }
    for glyph in sums.indices {
      let neighbours = [gauges.last { $0 < glyph }, gauges.first { $0 > glyph }].compactMap(\.self)
      let near = isRetail ? neighbours : neighbours + [glyph]
      let total = near.reduce(SIMD2<Float>.zero) { $0 + sums[$1] }
      localGains[glyph] = (localGains[glyph] + Self.localGainStep * total.x / (total.y + 1)).clamped(
        to: Self.localGainRange)
    }
  }

  func samples(ofGlyph index: Int) -> Range<Int> {
    (Int(symbol.boundaries[index])..<Int(symbol.boundaries[index + 1]) + 1).clamped(to: fitted)
  }

  /// One Gauss-Newton step for the boundaries between glyphs.
  private mutating func fitBoundaries() {
    let old = symbol.boundaries
    var equations = NormalEquations(count: old.count, bandwidth: 2)
    var glyph = 0
    for sample in fitted.clamped(to: 1..<blurred.count - 1) {
      let position = Float(sample) + 0.5
      while glyph < old.count - 2, position > old[glyph + 1] { glyph += 1 }
      let along = ((position - old[glyph]) / (old[glyph + 1] - old[glyph])).clamped(to: 0...1)
      let slope = (blurred[sample - 1] - blurred[sample + 1]) / 2
      let left = slope * (1 - along)
      let right = slope * along
      equations[glyph, glyph] += left * left
      equations[glyph, glyph + 1] += left * right
      equations[glyph + 1, glyph + 1] += right * right
      equations.rightSide[glyph] += left * residual[sample]
      equations.rightSide[glyph + 1] += right * residual[sample]
    }
    addStiffness(to: &equations)
    // The central difference underrates a sharp edge's slope, so a whole step would overshoot.
    let damping: Float = 0.8
    let limit = module / 2
    for (index, shift) in equations.solved().enumerated() {
      let moved = old[index] + (damping * shift).clamped(to: -limit...limit)
      symbol.boundaries[index] = index > 0 ? max(moved, symbol.boundaries[index - 1] + 0.5) : moved
    }
  }

  /// Penalises any difference between the modules of neighbouring glyphs.
  private func addStiffness(to equations: inout NormalEquations) {
    let at = symbol.boundaries
    for middle in 1..<at.count - 1 {
      let before = 1 / symbol.modules(inGlyph: middle - 1)
      let after = 1 / symbol.modules(inGlyph: middle)
      let weights = SIMD3(before, -before - after, after)
      let difference = (weights * SIMD3(at[middle - 1], at[middle], at[middle + 1])).sum()
      for row in 0..<3 {
        for column in row..<3 {
          equations[middle - 1 + row, middle - 1 + column] += Self.stiffness * weights[row] * weights[column]
        }
        equations.rightSide[middle - 1 + row] -= Self.stiffness * weights[row] * difference
      }
    }
    for index in at.indices { equations[index, index] += 0.01 }
  }
}
