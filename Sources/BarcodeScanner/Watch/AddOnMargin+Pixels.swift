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
    self = areBars ? .bars : 2 * rows.count(where: \.isOutOfView) > rows.count ? .outOfView : .blank
  }

  /// The levels from a start pattern on, if this row has one. Positions are in samples from the symbol's end.
  private static func row(beyond end: Point, module: Point, in pyramid: Pyramid) -> (
    bars: Miniature?, isOutOfView: Bool
  ) {
    let step = module / Float(samplesPerModule)
    let probe = pyramid.probe(forStep: step.length)
    func isInView(_ sample: Int) -> Bool { pyramid.contains(end + step * Float(sample)) }
    func level(_ sample: Int) -> Float { probe[end + step * (Float(sample) + 0.5)] }
    func stretch(from first: Int, count: Int) -> Miniature {
      Miniature(width: count, height: 1) { x, _ in level(first + x) }
    }

    let length = start.ink.count * samplesPerModule
    let deviation = stretch(from: -3 * length, count: 3 * length).variance.squareRoot()
    let gap = (gaps.lowerBound * samplesPerModule)...(gaps.upperBound * samplesPerModule)
    let inkLevel = level(gap.lowerBound - 1) - leastInk * deviation
    guard let ink = gap.first(where: { !isInView($0) || level($0) < inkLevel }) else { return (nil, false) }
    // Motion blurs a start pattern into what looks like the edge of a label, until a wide space follows.
    guard isInView(ink + length) else { return (nil, true) }
    var darkest = level(ink)
    let hasSpace = (ink..<ink + length).contains { sample in
      darkest = min(darkest, level(sample))
      return level(sample) - darkest > leastSpace * deviation
    }
    guard hasSpace else { return (nil, false) }
    let pattern = Miniature(width: length, height: 1) { x, _ in -255 * start.ink[x / samplesPerModule] }
      .softened()
    let seen = stretch(from: ink - start.gap * samplesPerModule - 1, count: length + 3)
    let isStart = (0...3).contains {
      pattern.compared(with: seen, at: SIMD2($0, 0)).correlation > leastCorrelation
    }
    return (isStart ? stretch(from: ink, count: shortestAddOn * samplesPerModule) : nil, false)
  }
}
