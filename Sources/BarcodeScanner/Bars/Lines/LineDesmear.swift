import Pixels

/// Recovers the edges of bars that moved during the exposure, as they do when swiped past a till.
///
/// Steady motion turns each edge into a ramp as long as the smear. The profile's slope is then the bars
/// less a copy of them shifted by that length, which gives away both the length and the true contrast.
final class LineDesmear {
  /// The profile is resampled so that the smear is this many samples long, which a kernel just spans.
  private static let samplesPerSmear: Float = 10
  /// The deviation of a lens's own blur, in pixels.
  private static let lensBlur: Float = 0.85
  /// In pixels. A shorter smear is like any other blur.
  private static let shortestSmear: Float = 4
  /// A smear is at most this share of the symbol's length: seven of an EAN-8's modules.
  private static let longestShare: Float = 0.1
  /// The slope's correlation with itself a smear farther on. It is -0.5 for random bars without noise.
  private static let mostCorrelation: Float = -0.2
  /// Narrow bars and spaces pull the trough towards a shorter lag, by about this ratio.
  private static let shortfall: Float = 1.03
  /// Even stripes repeat themselves more than this after two troughs' distance, as smeared bars do not.
  private static let mostRepetition: Float = 0.5
  /// The bars' own rhythm can give a deeper trough than the smear does.
  private static let mostLengths: Int = 2
  /// The lens rounds the shorter ramps, so only the steepest have the true slope. Noise makes the very steepest.
  private static let rampQuantile: Float = 0.98
  /// No symbology covers more than this share of its length with ink.
  private static let mostInk: Float = 0.56
  private static let fewestSamples: Int = 32
  /// The ink is restored in several passes, and each corrects the smear and the contrast for the next.
  private static let passes: Int = 4
  private static let roundsPerPass: Int = 40
  private static let workPerSample: Int = 2 * passes * roundsPerPass
  /// The corrections keep the smear within these samples.
  private static let smears: ClosedRange<Float> = 8...11.5
  /// Restored ink is steepened this much about a half, to stand for the print.
  private static let hardening: Float = 3
  /// A restored bar swings by at least this share of the contrast. Less is an echo of an edge.
  private static let leastSwing: Float = 0.4

  private let storage: Scratch<Float> = Scratch()

  /// The likely lengths of a smear in the bars within `span`, in samples that are `spacing` pixels apart.
  static func lengths(in profile: Profile, over span: Range<Int>, spacing: Float, meter: WorkMeter) -> [Float]
  {
    let shortest = max(Int(shortestSmear / spacing), 2)
    let longest = Int(Float(span.count) * longestShare)
    guard shortest < longest else { return [] }
    let slopes = slopes(of: profile.levels[span])
    meter.charge(slopes.count * longest)
    func product(atLag lag: Int) -> Float {
      zip(slopes, slopes.dropFirst(lag)).reduce(0) { $0 + $1.0 * $1.1 }
    }
    let products = (0...longest + 1).map(product)
    let troughs = (shortest...longest).filter { lag in
      products[lag] < min(products[lag - 1], products[lag + 1], mostCorrelation * products[0])
        && product(atLag: 2 * lag) < mostRepetition * products[0]
    }
    return troughs.sorted { products[$0] < products[$1] }.prefix(mostLengths).map { lag in
      // The vertex of the parabola through the trough and its neighbours.
      let curvature = products[lag - 1] - 2 * products[lag] + products[lag + 1]
      let vertex = Float(lag) + (products[lag - 1] - products[lag + 1]) / (2 * curvature)
      return vertex * shortfall
    }
  }

  /// The edges along the whole profile and the corrected smear, in its samples. `span` holds the bars.
  func restore(_ profile: Profile, over span: Range<Int>, length: Float, spacing: Float, meter: WorkMeter)
    -> (edges: Edges, smear: Float)?
  {
    let step = length / Self.samplesPerSmear
    let count = Int(Float(profile.levels.count - 2) / step)
    guard count > Self.fewestSamples else { return nil }
    meter.charge(count * Self.workPerSample)

    let solver = FISTA(count: count, apron: BlurKernel.radius, storage: storage)
    solver.begin(with: Self.inkShares(of: profile, over: span, length: length), step: step)
    let seen = Array(UnsafeBufferPointer(start: solver.seen, count: count))
    let bars = (Int(Float(span.lowerBound) / step)..<Int(Float(span.upperBound) / step)).clamped(
      to: 0..<count)
    var model = Model(bell: Self.lensBlur / spacing / step)
    for _ in 0..<Self.passes {
      for index in 0..<count { solver.seen[index] = (seen[index] / model.contrast).clamped(to: 0...1) }
      let kernel = model.kernel
      solver.run(rounds: Self.roundsPerPass) { kernel.apply($0, into: $1, count: count, step: 1) }
      let print = (0..<count).map { ((solver.estimate[$0] - 0.5) * Self.hardening + 0.5).clamped(to: 0...1) }
      model.fit(print, to: seen, over: bars)
    }
    return (Edges(ofInk: solver, swing: Self.leastSwing, start: 0, step: step), model.smear * step)
  }

  /// How print becomes what was seen, in the resampled profile.
  private struct Model {
    /// The change of the smear over which its effect is measured.
    private static let nudge: Float = 0.2
    /// The first guess at the contrast is off by less than this.
    private static let contrasts: ClosedRange<Float> = 0.6...1.6

    let bell: Float
    var smear: Float = LineDesmear.samplesPerSmear
    var contrast: Float = 1

    var kernel: BlurKernel { BlurKernel(bell: bell, smear: smear) }

    /// One Gauss-Newton step for the contrast and the smear.
    mutating func fit(_ print: [Float], to seen: [Float], over bars: Range<Int>) {
      let drawn = kernel.applied(to: print)
      let longer = BlurKernel(bell: bell, smear: smear + Self.nudge).applied(to: print)
      var equations = NormalEquations(count: 2)
      for index in bars {
        let effect = (longer[index] - drawn[index]) / Self.nudge
        equations[0, 0] += drawn[index] * drawn[index]
        equations[0, 1] += drawn[index] * effect
        equations[1, 1] += effect * effect
        equations.rightSide[0] += drawn[index] * seen[index]
        equations.rightSide[1] += effect * seen[index]
      }
      let solution = equations.solved()
      contrast = solution[0].clamped(to: Self.contrasts)
      smear = (smear + solution[1] / contrast).clamped(to: LineDesmear.smears)
    }
  }

  private static func slopes(of levels: ArraySlice<Float>) -> [Float] {
    zip(levels, levels.dropFirst(2)).map { ($1 - $0) / 2 }
  }

  /// Paper is 0 and ink 1. No bar need be wide enough to show as dark as the ink is.
  private static func inkShares(of profile: Profile, over span: Range<Int>, length: Float) -> [Float] {
    let steepness = slopes(of: profile.levels[span]).map(abs).sorted()
    let ramp = steepness[Int(Float(steepness.count) * rampQuantile)]
    // Only a quiet zone is sure to show the paper.
    let margin = Int(2 * length)
    let label = (span.lowerBound - margin..<span.upperBound + margin).clamped(to: profile.levels.indices)
    let paper = profile.levels[label].max() ?? 0
    let darkest = profile.levels[span].min() ?? 0
    let middle = profile.levels[span].dropFirst(span.count / 5).dropLast(span.count / 5)
    let mean = middle.reduce(0, +) / Float(middle.count)
    let contrast = max(ramp * length, (paper - mean) / mostInk, paper - darkest, 1)
    return profile.levels.map { (paper - $0) / contrast }
  }
}
