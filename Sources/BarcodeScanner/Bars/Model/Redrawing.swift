/// The model of all linear formats: a symbol drawn again under the blur, ink gain, light and bending that best
/// explain a profile. `Redrawing+Fit.swift` finds those.
struct Redrawing {
  /// What is allowed for, beyond a camera's usual picture. Each lets more wrong values fit, so one is tried only
  /// when the usual drawing has failed.
  enum Allowance: Equatable {
    case none
    /// Glare and the edges of shadows, which change the light and the gain from glyph to glyph.
    case patchyLight
    /// A flat page whose edges were rounded to whole pixels, and so are each off by up to this many samples.
    case rounding(Float)
  }

  /// The blank modules on each side that take part in the fit. A neighbour may lie just beyond.
  private static let fittedMargin: Float = 1.2
  /// Light is taken to be even within this many modules, and within more under blur, which it must not mimic.
  private static let lightReach: (sharp: Float, perBlur: Float) = (2.5, 11)
  /// Another line has at least this share of the contrast. Where it shows other characters, the regression
  /// would otherwise explain them away as a faint copy of these.
  private static let keptContrast: Float = 0.8
  /// A real blur that lowers the signal this far has a deviation of at least this many modules.
  private static let flattened: (signal: Float, leastBlur: Float) = (0.3, 0.2)

  let allowance: Allowance
  /// Samples to a module, on average.
  let module: Float
  /// Its boundaries rise, and are in the profile's samples.
  var symbol: LinearSymbol
  var spread: LineSpread
  /// How much darker than linear the middle tones are. A camera's gamma and overexposure make it negative.
  var tone: Float = 0
  /// For each glyph, how far rounding has moved each of its edges, in samples.
  var slips: [SIMD16<Float>]
  /// What each glyph adds to the symbol's gain: glare thins the bars under it, and a dry print head its own.
  var localGains: [Float]

  /// Dark ink, as the camera saw it.
  private(set) var seen: Profile
  /// From 0 for paper to 1 for ink: as printed, after the lens, and after the tone curve.
  private(set) var sharp: [Float] = []
  private(set) var blurred: [Float] = []
  private var toned: [Float] = []
  /// What the drawing leaves unexplained, in units of the contrast. It is 0 outside `fitted`.
  private(set) var residual: [Float] = []
  private(set) var fitted: Range<Int> = 0..<0
  /// The root mean square of the drawing about its mean, in units of the contrast. Blur lowers it from a half.
  private(set) var signal: Float = 0
  /// For each sample: the contrast that was fitted, and on another line the least that it may be.
  private var contrasts: [Float] = []
  private var leastContrasts: [Float] = []
  private var endLight: [Lighting.Light] = []

  init(_ symbol: LinearSymbol, over seen: Profile, allowing allowance: Allowance = .none) {
    self.allowance = allowance
    self.symbol = symbol
    self.seen = seen
    slips = symbol.glyphs.map { _ in .zero }
    localGains = symbol.glyphs.map { _ in 0 }
    module = symbol.samplesPerModule
    spread = LineSpread(deviation: symbol.blur * module)
    draw()
  }

  /// In grey levels, as the mean of both ends.
  var contrast: Float { endLight.reduce(0) { $0 + $1.contrast / 2 } }

  /// The sum of the squares of the residual.
  var error: Float { residual.reduce(0) { $0 + $1 * $1 } }

  /// The samples by which any edge may be off at no cost.
  var slack: Float { if case .rounding(let samples) = allowance { samples } else { 0 } }

  /// A line spread that flattens the bars without widening them is a band-pass filter. No lens is one, but
  /// through one, any texture of the right fineness looks like any symbol.
  var isBlurPlausible: Bool {
    signal > Self.flattened.signal || spread.deviation > Self.flattened.leastBlur * module
  }

  /// The same symbol over another line across it.
  func moved(to other: Profile) -> Redrawing {
    var moved = self
    moved.seen = other
    moved.leastContrasts = contrasts.map { $0 * Self.keptContrast }
    moved.fitLight()
    moved.fitPlaces()
    return moved
  }

  mutating func replace(_ values: [(glyph: Int, value: Int)]) {
    guard !values.isEmpty else { return }
    for (glyph, value) in values {
      symbol.glyphs[glyph].value = value
      slips[glyph] = .zero
    }
    draw()
  }

  func samples(ofGlyph index: Int) -> Range<Int> {
    (Int(symbol.boundaries[index])..<Int(symbol.boundaries[index + 1]) + 1).clamped(to: fitted)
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
    return (light.paper - seen.levels[sample]) / light.contrast - toned[sample]
  }

  /// Where a glyph's bars would begin and end, in turn, if it had this value. Slips are not in it.
  func edges(ofGlyph index: Int, value: Int) -> (places: SIMD16<Float>, count: Int) {
    let glyph = symbol.glyphs[index]
    let start = symbol.boundaries[index]
    let modules = symbol.modules(inGlyph: index, value: value)
    let unit = (symbol.boundaries[index + 1] - start) / modules
    let halfGain = (symbol.gain + localGains[index]) * unit / 2
    func place(_ along: Float) -> Float {
      start + unit * along * (1 + glyph.drift * (along / modules - 1) / 2)
    }
    var places = SIMD16<Float>.zero
    var count = 0
    var along: Float = 0
    for element in 0..<glyph.alphabet.elements {
      let next = along + glyph.alphabet.width(of: element, in: value, wide: symbol.wide)
      if glyph.alphabet.sign(of: element) > 0 {
        places[count] = place(along) - halfGain
        places[count + 1] = place(next) + halfGain
        count += 2
      }
      along = next
    }
    return (places, count)
  }

  /// The share of each sample that is ink.
  func printed() -> [Float] {
    var steps = [Float](repeating: 0, count: seen.levels.count)
    let limit = Float(steps.count - 2)
    for (index, glyph) in symbol.glyphs.enumerated() {
      let (places, count) = edges(ofGlyph: index, value: glyph.value)
      for edge in 0..<count {
        let place = (places[edge] + slips[index][edge]).clamped(to: 0...limit)
        let whole = Int(place)
        let height: Float = edge.isMultiple(of: 2) ? 1 : -1
        steps[whole] += height * (1 - (place - Float(whole)))
        steps[whole + 1] += height * (place - Float(whole))
      }
    }
    return steps.runningSums
  }

  mutating func draw() {
    sharp = printed()
    blurred = spread.applied(to: sharp)
    toned = blurred.map { $0 + tone * $0 * (1 - $0) }
    fitLight()
  }

  private mutating func fitLight() {
    let margin = Self.fittedMargin * module
    let drawable = (0..<toned.count).dropFirst(LineSpread.radius).dropLast(LineSpread.radius)
    let wanted = Int(symbol.start - margin)..<Int(symbol.end + margin) + 1
    fitted = wanted.clamped(to: seen.visible).clamped(to: drawable)
    residual = [Float](repeating: 0, count: toned.count)
    contrasts = residual
    endLight = []
    guard fitted.count > 8 else { return }
    let lighting = Lighting(levels: seen.levels[fitted], ink: toned[fitted])
    let reach = Int(Self.lightReach.sharp * module + Self.lightReach.perBlur * spread.deviation)
    let isPatchy = allowance == .patchyLight
    var moments = SIMD2<Float>.zero
    for (offset, sample) in fitted.enumerated() {
      let least = leastContrasts.isEmpty ? 0 : leastContrasts[sample]
      let light = lighting.light(around: offset, reach: reach, leastContrast: least, isPatchy: isPatchy)
      contrasts[sample] = light.contrast
      residual[sample] = (light.paper - seen.levels[sample]) / light.contrast - toned[sample]
      moments += SIMD2(toned[sample], toned[sample] * toned[sample])
      if offset == 0 || offset == fitted.count - 1 { endLight.append(light) }
    }
    moments /= Float(fitted.count)
    signal = max(moments.y - moments.x * moments.x, 0).squareRoot()
  }
}

extension [Float] {
  /// Each value together with all before it.
  var runningSums: [Float] {
    var sum: Float = 0
    return map { value in
      sum += value
      return sum
    }
  }

  /// Between two values it is interpolated, and beyond the ends it is the nearest.
  @inline(__always)
  func value(at position: Float) -> Float {
    let at = position > 0 ? Swift.min(position, Float(count) - 1.01) : 0
    let whole = Int(at)
    return self[whole] + (self[whole + 1] - self[whole]) * (at - Float(whole))
  }
}
