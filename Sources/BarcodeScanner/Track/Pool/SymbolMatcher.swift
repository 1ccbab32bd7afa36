import BarcodeModel
import Pixels

/// Tells whether a frame shows the very symbol that was read in a pool, and not one that is much like it.
///
/// Both are compared along lines, after the light has been taken out of each. Overall likeness would not
/// do: two serial numbers differ in a few modules. So it counts the samples that contradict each other.
final class SymbolMatcher {
  /// A contradiction is a difference of this many standard deviations; ink and paper are two apart.
  /// Lines across bars are averaged along them, and so have less noise.
  private static let contradiction: (bars: Float, modules: Float) = (0.9, 1.5)
  /// The share of samples that may contradict. Another value changes a few modules in a hundred at least.
  private static let mostContradicted: Float = 0.004
  /// The share of the symbol that must be free of glare.
  private static let leastVisible: Float = 0.5
  /// Where a line is this bright on average, glare has washed the ink out.
  private static let washedOut: Float = 205
  /// The middles of the bands across bars and their thickness, as shares of the height.
  private static let banding: (middles: [Float], thickness: Float) = ([0.25, 0.5, 0.75], 0.25)
  private static let rowSpacing: Int = 3
  /// The light is taken to be even within this share of the symbol's length, and this many pixels.
  private static let evenLight: (share: Float, pixels: ClosedRange<Float>) = (0.1, 12...32)
  /// A plain stretch is amplified no more than one with this share of its line's deviation.
  private static let leastDeviation: Float = 0.3
  private static let workPerPixel: Int = 12

  private let storage: (pooled: Scratch<UInt8>, spare: Scratch<UInt8>) = (Scratch(), Scratch())

  /// `symbol` lies in the pixels of `picture`, and `seen` is registered with it. `seen` is softened.
  func matches(_ seen: PixelView, _ picture: PixelView, on symbol: Barcode, meter: WorkMeter) -> Bool {
    let (columns, rows) = picture.span(of: symbol.corners, margin: 2)
    guard !columns.isEmpty, !rows.isEmpty else { return false }
    let seen = seen.cropped(x: columns, y: rows)
    let pooled = storage.pooled.view(seen.size)
    picture.cropped(x: columns, y: rows).copy(to: pooled)
    meter.charge(seen.size.area * Self.workPerPixel)
    for view in [seen, pooled, seen, pooled] { view.soften(reach: 1, spare: storage.spare.view(seen.size)) }

    let corners = symbol.corners.map { $0 - Point(Float(columns.lowerBound), Float(rows.lowerBound)) }
    let isLinear = FormatSet.linear.has(symbol.format) && !FormatSet.dataBars.has(symbol.format)
    let lines = isLinear ? Self.bands : Self.rows
    let radius = Int((corners.across.length * Self.evenLight.share).clamped(to: Self.evenLight.pixels))
    let limit = isLinear ? Self.contradiction.bars : Self.contradiction.modules
    var samples = 0
    var visible = 0
    var contradicted = 0
    for (now, before) in zip(lines(seen, corners), lines(pooled, corners)) {
      samples += now.count
      let now = Self.evened(now, radius: radius)
      let before = Self.evened(before, radius: radius)
      for index in now.indices where now[index].light < Self.washedOut {
        visible += 1
        let change = now[index].level - before[index].level
        guard abs(change) > limit else { continue }
        // A highlight's skirt only adds light, so there only ink in the place of paper counts.
        let near = (index - radius..<index + radius).clamped(to: now.indices)
        let isInSkirt = now[near].contains { $0.light >= Self.washedOut }
        if !isInSkirt || (change < 0 && now[index].level < 0) { contradicted += 1 }
      }
    }
    return Float(visible) > Self.leastVisible * Float(samples)
      && Float(contradicted) < Self.mostContradicted * Float(visible)
  }

  /// Lines across the bars.
  private static func bands(of view: PixelView, in corners: Quad) -> [[Float]] {
    let probe = Probe(view)
    let map = Homography(onto: corners)
    let length = max(Int(corners.across.length), 1)
    let depth = max(Int(corners.down.length * banding.thickness / 2), 1)
    return banding.middles.map { middle in
      (0..<length).map { index in
        let along = (Float(index) + 0.5) / Float(length)
        let top = map[Point(along, middle - banding.thickness / 2)]
        let step = (map[Point(along, middle + banding.thickness / 2)] - top) / Float(depth)
        return (0..<depth).reduce(0) { $0 + probe[top + step * Float($1)] } / Float(depth)
      }
    }
  }

  /// The picture's own rows, along each of which a screen's flicker is constant.
  private static func rows(of view: PixelView, in corners: Quad) -> [[Float]] {
    stride(from: 0, to: view.height, by: rowSpacing).compactMap { y in
      func isInside(_ x: Int) -> Bool { corners.contains(Point(Float(x), Float(y)) + 0.5) }
      guard let first = (0..<view.width).first(where: isInside),
        let last = (0..<view.width).last(where: isInside),
        Float(last - first) > 2 * evenLight.pixels.lowerBound
      else { return nil }
      return (first...last).map { Float(view.row(y)[$0]) }
    }
  }

  /// Each sample in standard deviations from the mean of its neighbourhood, and that mean.
  private static func evened(_ line: [Float], radius: Int) -> [(level: Float, light: Float)] {
    var sums: [SIMD2<Double>] = [.zero]
    sums.reserveCapacity(line.count + 1)
    for level in line { sums.append(sums[sums.count - 1] + SIMD2(Double(level), Double(level * level))) }
    func statistics(_ first: Int, _ end: Int) -> (mean: Float, deviation: Float) {
      let means = (sums[end] - sums[first]) / Double(end - first)
      return (Float(means.x), Float(max(means.y - means.x * means.x, 0).squareRoot()))
    }
    let floor = max(leastDeviation * statistics(0, line.count).deviation, 1)
    return line.indices.map { index in
      let (mean, deviation) = statistics(max(index - radius, 0), min(index + radius + 1, line.count))
      return ((line[index] - mean) / max(deviation, floor), mean)
    }
  }
}
