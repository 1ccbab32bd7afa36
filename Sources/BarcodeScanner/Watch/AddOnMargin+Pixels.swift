import BarcodeModel

extension AddOnMargin {
  /// An add-on begins this many modules beyond its symbol: 7 to 12 by the standard, and perspective changes that.
  private static let gaps: ClosedRange<Int> = 5...13
  private static let samplesPerModule: Int = 2
  /// The ink in the last modules of the gap, and then in those of an add-on's start pattern.
  private static let start: (gap: Int, ink: [Float]) = (3, [0, 0, 0, 1, 0, 1, 1, 0])
  private static let leastCorrelation: Float = 0.55
  /// Two rows across an add-on correlate this well over the modules of its shortest form.
  private static let leastAgreement: Float = 0.8
  private static let shortestAddOn: Int = 20
  /// Ink begins where the level falls by this share of the symbol's deviation.
  private static let leastInk: Float = 0.6
  /// A space rises by this share of it. Beyond the edge of a label the level only falls.
  private static let leastSpace: Float = 0.45
  /// Sharp bars deviate by about as much as their mean lies below the paper. Under this share, they are smeared.
  private static let leastSharpness: Float = 0.6
  /// A smeared add-on is this share of that depth dark, within this many modules. Most labels end farther out.
  private static let smearedDepth: Float = 0.6
  private static let usualGaps: Int = 10
  /// In grey levels. No symbol reads with less.
  private static let leastDepth: Float = 6
  /// Where to look, as shares of the height. An add-on's digits are printed above its bars.
  private static let heights: [Float] = [0.4, 0.6, 0.8]

  /// What lies to the right of a symbol that was read without an add-on.
  init(beside barcode: Barcode, in pyramid: Pyramid) {
    guard barcode.addOn == nil, barcode.format != .ean8, let modules = barcode.format.retailModules else {
      self = .blank
      return
    }
    let corners = barcode.corners
    let rows = Self.heights.map { share in
      let left = corners.topLeft + (corners.bottomLeft - corners.topLeft) * share
      let right = corners.topRight + (corners.bottomRight - corners.topRight) * share
      return Self.row(beyond: right, module: (right - left) / modules, in: pyramid)
    }
    // Print can pass for the start pattern, but differs from height to height.
    let bars = rows.compactMap(\.bars)
    let areBars = zip(bars, bars.dropFirst()).contains { upper, lower in
      (-1...1).contains { upper.compared(with: lower, at: SIMD2($0, 0)).correlation > Self.leastAgreement }
    }
    let isUnclear = rows.contains(where: \.isSuspect) || 2 * rows.count(where: \.isCutOff) > rows.count
    if areBars {
      self = .bars
    } else {
      self = isUnclear ? .unclear : .blank
    }
  }

  /// What one line through the margin shows.
  private struct Row {
    /// The levels from a start pattern on.
    var bars: Miniature?
    /// Whether something dark lies where an add-on usually does, which may be one that is blurred.
    var isSuspect: Bool = false
    var isCutOff: Bool = false
  }

  /// Positions are in samples from the symbol's end.
  private static func row(beyond end: Point, module: Point, in pyramid: Pyramid) -> Row {
    let step = module / Float(samplesPerModule)
    let probe = pyramid.probe(forStep: step.length)
    func isInView(_ sample: Int) -> Bool { pyramid.contains(end + step * Float(sample)) }
    func level(_ sample: Int) -> Float { probe[end + step * (Float(sample) + 0.5)] }
    func stretch(from first: Int, count: Int) -> Miniature {
      Miniature(width: count, height: 1) { x, _ in level(first + x) }
    }

    let length = start.ink.count * samplesPerModule
    let symbol = stretch(from: -3 * length, count: 3 * length)
    let deviation = symbol.variance.squareRoot()
    let gap = (gaps.lowerBound * samplesPerModule)...(gaps.upperBound * samplesPerModule)
    let paper = (0...gap.lowerBound).map(level).max() ?? 0
    let depth = paper - symbol.compared(with: symbol).means.x
    // A finger or glare lies on this row.
    guard depth > leastDepth else { return Row() }
    let usualGap = gap.lowerBound...usualGaps * samplesPerModule
    if deviation < leastSharpness * depth {
      if usualGap.contains(where: { level($0) < paper - smearedDepth * depth }) {
        return Row(isSuspect: true)
      }
    }

    let inkLevel = level(gap.lowerBound - 1) - leastInk * deviation
    guard let ink = gap.first(where: { !isInView($0) || level($0) < inkLevel }) else { return Row() }
    guard isInView(ink + length / 2) else { return Row(isCutOff: true) }
    var darkest = level(ink)
    let hasSpace = (ink..<ink + length).contains { sample in
      darkest = min(darkest, level(sample))
      return level(sample) - darkest > leastSpace * deviation
    }
    guard hasSpace else { return Row() }
    let pattern = Miniature(width: length, height: 1) { x, _ in 255 * (1 - start.ink[x / samplesPerModule]) }
      .softened(down: 0)
    let seen = stretch(from: ink - start.gap * samplesPerModule - 1, count: length + 3)
    let isStart = (0...3).contains {
      pattern.compared(with: seen, at: SIMD2($0, 0)).correlation > leastCorrelation
    }
    let bars = isStart ? stretch(from: ink, count: shortestAddOn * samplesPerModule) : nil
    return Row(bars: bars, isSuspect: usualGap.contains(ink))
  }
}
