import BarcodeModel

/// A start or stop pattern, as one line crosses it.
struct GuardSighting {
  /// Nine real guards in ten fit better than this, and next to nothing in print does.
  static let clearMisfit: Float = 0.075

  /// The start pattern is on the left.
  let side: Side
  let isInverted: Bool
  let span: Span
  let optics: Optics
  let misfit: Float

  /// Its index in ``PatternTable/guards``.
  var pattern: Int { side == .left ? 0 : 1 }
  var module: Float { span.across.length / Float(PatternTable.widest) }
}

/// Looks along a line for PDF417's start and stop patterns, whose wide bar shows through any blur.
struct GuardFinder {
  private typealias Edge = CrossSection.Edge

  /// In the detector's modules, which blur and perspective make unsure.
  private static let wideBars: ClosedRange<Float> = 2.5...22
  private static let narrowestWideBar: Float = 5
  /// The module as a multiple of what the wide bar gives, and the bulge. Blur moves that bar's inner edge,
  /// and on a can the modules narrow towards the symbol's ends.
  private static let startWarps: [(scale: Float, bulge: Float)] = [
    (0.93, 0), (1, 0), (1.07, 0), (1.07, -0.03), (1.14, -0.055),
  ]
  private static let stopWarps: [(scale: Float, bulge: Float)] = [
    (0.86, 0), (0.93, 0), (1, 0), (0.93, 0.03), (0.87, 0.055),
  ]
  /// Print is full of poor sightings: of light ink, which is the gaps between words, and of any size. So only
  /// dark ink with about the detector's module may fit as badly as a blurred guard does.
  private static let mostMisfit: (usual: Float, unlikely: Float) = (0.15, GuardSighting.clearMisfit)
  private static let usualModules: ClosedRange<Float> = 0.45...1.6
  /// A smear merges narrow bars, and so inflates the detector's module.
  private static let smearedModules: ClosedRange<Float> = 0.25...1
  /// Any wide bar looks like a smeared guard, so no edge may be shorter than this, in modules and in pixels.
  private static let leastSmear: (modules: Float, pixels: Float) = (1.3, 3)
  private static let workPerBar: Int = 900

  /// Each guard's ink in the middle of each module and of the bar after it, with mean 0 and length 1:
  /// through each of ``Optics/starts``.
  private let templates: [[SIMD4<Float>]]

  init(_ matchers: PatternMatchers) {
    func template(of pattern: Int, through optics: Optics) -> [Float] {
      let drawn = matchers[optics].drawing(of: pattern, in: .guards).values
      let middles = stride(from: 1, to: drawn.count, by: 2).map {
        drawn[$0] + drawn[min($0 + 1, drawn.count - 1)]
      }
      return InkProfile(middles).values
    }
    templates = PatternTable.guards.patterns.indices.map { pattern in
      let drawn = Optics.starts.map { template(of: pattern, through: $0) }
      return drawn[0].indices.map { sample in SIMD4(drawn.map { $0[sample] }) }
    }
  }

  func sightings(in section: CrossSection, module: Float, meter: WorkMeter) -> [GuardSighting] {
    let narrowest = max(Self.wideBars.lowerBound * module, Self.narrowestWideBar) / section.spacing
    let widest = Self.wideBars.upperBound * module / section.spacing
    let smear = section.edgeLength
    var found: [GuardSighting] = []
    forEachWideBar(among: section.edges(), narrowest: narrowest, widest: widest) { first, second in
      meter.charge(Self.workPerBar)
      guard let sighting = bestGuard(between: first, and: second, in: section, smear: smear) else { return }
      let isUsual = !sighting.isInverted && Self.usualModules.contains(sighting.module / module)
      let isClear = sighting.misfit < Self.mostMisfit.unlikely
      let isSmeared = !sighting.isInverted && Self.smearedModules.contains(sighting.module / module)
      if sighting.optics.spreading == .smear ? isSmeared : isUsual || isClear { found.append(sighting) }
    }
    return found
  }

  /// Pairs of opposite edges with only much weaker ones between them.
  private func forEachWideBar(
    among edges: [Edge], narrowest: Float, widest: Float, _ body: (Edge, Edge) -> Void
  ) {
    for (index, first) in edges.enumerated() {
      var ripple: Float = 0
      for second in edges[(index + 1)...] {
        let width = second.position - first.position
        guard width <= widest, 2 * ripple < abs(first.swing) else { break }
        let isAlike = 5 * min(abs(first.swing), abs(second.swing)) > max(abs(first.swing), abs(second.swing))
        if width >= narrowest, first.swing * second.swing < 0, isAlike, 1.5 * ripple < abs(second.swing) {
          body(first, second)
        }
        ripple = max(ripple, abs(second.swing))
      }
    }
  }

  /// The guard that fits best around a wide bar.
  private func bestGuard(between first: Edge, and second: Edge, in section: CrossSection, smear: Float)
    -> GuardSighting?
  {
    let isInverted = first.swing > 0
    var best: GuardSighting?
    for (outer, inner) in [(first.position, second.position), (second.position, first.position)] {
      for (pattern, side) in [Side.left, .right].enumerated() {
        let barModules: Float = side == .left ? 8 : 7
        for (scale, bulge) in side == .left ? Self.startWarps : Self.stopWarps {
          let module = (inner - outer) / barModules * scale
          let correlation = correlation(
            of: section.greys, with: templates[pattern], from: outer, module: module, bulge: bulge)
          let misfits = 1 - (isInverted ? correlation : -correlation)
          // Print fits one of so many optics fairly well, so any but the usual must give a clear guard.
          let mayBeSmeared =
            smear > max(Self.leastSmear.modules * abs(module), Self.leastSmear.pixels / section.spacing)
          let clearest = (1..<(mayBeSmeared ? misfits.scalarCount : Optics.unsmearedStarts)).reduce(0) {
            misfits[$1] < misfits[$0] ? $1 : $0
          }
          let start = misfits[clearest] < GuardSighting.clearMisfit ? clearest : 0
          let misfit = misfits[start]
          guard misfit < best?.misfit ?? Self.mostMisfit.usual else { continue }
          let span = Span(
            left: section[outer], right: section[outer + module * Float(PatternTable.widest)], bulge: bulge)
          best = GuardSighting(
            side: side, isInverted: isInverted, span: span, optics: Optics.starts[start], misfit: misfit)
        }
      }
    }
    return best
  }

  private func correlation(
    of greys: [Float], with template: [SIMD4<Float>], from start: Float, module: Float, bulge: Float
  ) -> SIMD4<Float> {
    let end = start + module * Float(template.count + 1)
    guard min(start, end) >= 0, max(start, end) < Float(greys.count - 1) else { return .zero }
    var sum: Float = 0
    var squares: Float = 0
    var product = SIMD4<Float>.zero
    for (index, ink) in template.enumerated() {
      let middle = Float(index) + 0.5
      let bent = middle + 4 * bulge * middle * (1 - middle / Float(PatternTable.widest))
      let grey = greys[Int(start + module * bent + 0.5)]
      sum += grey
      squares += grey * grey
      product += grey * ink
    }
    return product / max(squares - sum * sum / Float(template.count), 1).squareRoot()
  }
}
