import BarcodeModel
import Glibc

/// Proposes an EAN or UPC symbol by comparing each digit with blurred pictures of all that it could be.
/// It needs no edges, so it works where blur or spreading ink has merged the bars.
enum RetailMatcher {
  /// A mean correlation below this is not this symbology.
  private static let leastFit: Float = 0.9
  /// Reaches of the search for the symbol's shape, in modules, from coarse to fine.
  private static let reaches: [Float] = [0.6, 0.3, 0.15]
  /// How far perspective or a curve may move the symbol's middle, in modules.
  private static let bows: [Float] = Array(stride(from: -2.4, through: 2.5, by: 0.6))
  private static let workPerMatch: Int = 3_000

  /// The symbols that fit the run, the best first. Their check digits have not been looked at.
  static func proposals(for run: BarRun, in profile: Profile, formats: FormatSet, meter: WorkMeter)
    -> [LinearSymbol]
  {
    let layouts = Layout.all.filter { $0.symbology.formats.overlaps(formats) && $0.suits(run) }
    let fits = profile.levels.withUnsafeBufferPointer { levels in
      layouts.map { bestFit(of: $0, to: run, in: levels, meter: meter) }
    }
    return fits.filter { $0.score > leastFit }.sorted { $0.score > $1.score }.map(\.symbol)
  }

  private static func bestFit(
    of layout: Layout, to run: BarRun, in levels: UnsafeBufferPointer<Float>, meter: WorkMeter
  )
    -> Fit
  {
    let module = run.length / layout.modules
    var best = Fit(layout: layout, shape: Shape(run.start, run.end, 0, 0), style: DigitTemplates.usual)
    func consider(_ shape: Shape, _ style: DigitTemplates) {
      var trial = Fit(layout: layout, shape: shape, style: style)
      trial.match(levels)
      meter.charge(workPerMatch)
      if trial.score > best.score { best = trial }
    }
    for bow in bows { consider(Shape(run.start, run.end, bow * module, 0), best.style) }
    for reach in reaches {
      for axis in [0, 1, 3, 2] {
        let from = best.shape
        for sign: Float in [-1, 1] {
          var shape = from
          shape[axis] += sign * reach * module
          consider(shape, best.style)
        }
      }
      guard best.score > leastFit - reach / 5 else { break }
      let style = best.style
      for other in DigitTemplates.all where other.isNeighbour(of: style) { consider(best.shape, other) }
    }
    return best
  }

  /// Where the symbol lies: its ends, and how far perspective and curvature move its middle and quarters.
  private typealias Shape = SIMD4<Float>

  private struct Layout {
    static let all: [Layout] = [Layout(EAN13(), halfDigits: 6), Layout(EAN8(), halfDigits: 4)]

    let symbology: any LinearSymbology
    let halfDigits: Int

    init(_ symbology: any LinearSymbology, halfDigits: Int) {
      self.symbology = symbology
      self.halfDigits = halfDigits
    }

    /// Seven modules a digit, three for each outer guard and five for the centre one.
    var modules: Float { Float(14 * halfDigits + 11) }

    func start(ofDigit digit: Int) -> Float { Float(3 + 7 * digit + (digit < halfDigits ? 0 : 5)) }

    /// Blur can hide most of the edges, and noise adds a few.
    func suits(_ run: BarRun) -> Bool {
      let edges = 8 * halfDigits + 12
      return (edges * 3 / 10...edges + 2).contains(run.edges) && run.length > modules
    }
  }

  private struct Fit {
    let layout: Layout
    let shape: Shape
    let style: DigitTemplates
    /// The mean of each digit's best correlation.
    var score: Float = -1
    /// Each digit's value, plus 10 in number set B.
    var digits: SIMD16<UInt8> = .zero

    /// The sample at which a module starts.
    func position(of module: Float) -> Float {
      let along = module / layout.modules
      let arch = 4 * along * (1 - along)
      // The factor makes the odd wave's peak 1, as the arch's is.
      let wave = arch * 2.6 * (1 - 2 * along)
      return shape[0] + (shape[1] - shape[0]) * along + shape[2] * arch + shape[3] * wave
    }

    mutating func match(_ levels: UnsafeBufferPointer<Float>) {
      var total: Float = 0
      for digit in 0..<2 * layout.halfDigits {
        let start = layout.start(ofDigit: digit)
        let first = position(of: start + DigitTemplates.firstSample) - 0.5
        let step = (position(of: start + DigitTemplates.lastSample) - 0.5 - first) / 15
        var samples = DigitTemplates.Samples.zero
        for sample in 0..<16 {
          let at = min(max(first + step * Float(sample), 0), Float(levels.count - 2))
          let whole = Int(at)
          samples[sample] = levels[whole] + (levels[whole + 1] - levels[whole]) * (at - Float(whole))
        }
        let best = style.bestMatch(for: samples, startsWithBar: digit >= layout.halfDigits)
        digits[digit] = UInt8(best.value)
        total += best.correlation
      }
      score = total / Float(2 * layout.halfDigits)
    }

    var symbol: LinearSymbol {
      let half = layout.halfDigits
      var values = (0..<2 * half).map { Int(digits[$0]) }
      // The right half is all in one number set, which read backwards looks like set B.
      let isBackwards = values.count { $0 >= 10 } > half
      if isBackwards { values = values.reversed().map { ($0 + 10) % 20 } }
      let left = values[..<half].map { Glyph(Retail.leftDigits, value: $0) }
      let right = values[half...].map { Glyph(Retail.rightDigits, value: $0 % 10) }
      let glyphs =
        [Glyph(Retail.outerGuard)] + left + [Glyph(Retail.centreGuard)] + right + [Glyph(Retail.outerGuard)]
      var boundaries = [position(of: 0)]
      var module: Float = 0
      for glyph in glyphs {
        module += glyph.alphabet.modules(in: glyph.value, wide: 2)
        boundaries.append(position(of: module))
      }
      return LinearSymbol(
        symbology: layout.symbology, glyphs: glyphs,
        boundaries: isBackwards ? boundaries.reversed() : boundaries,
        gain: style.gain, blur: style.blur)
    }
  }
}
