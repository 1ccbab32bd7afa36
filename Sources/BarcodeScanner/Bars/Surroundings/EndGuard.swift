import BarcodeModel

/// Tells a UPC-E from the left half of an EAN-13 whose other half is covered. The guard bars of both are
/// longer than the others: all three at a UPC-E's end, but only two where the third belongs to a digit.
enum EndGuard {
  /// No retail symbol is taller than this many modules.
  private static let tallest: Int = 85
  /// The last bar must be missing for this many modules in a row. Guards are five longer.
  private static let shortestGap: Int = 3
  /// A bar is this share of the contrast darker than the spaces beside it.
  private static let leastDepth: Float = 0.2

  /// Whether the two bars before the last go on where it has ended.
  static func isUneven(in drawing: Redrawing, on line: ScanLine, in pyramid: Pyramid) -> Bool {
    let end = drawing.symbol.end
    let module = line.step * (end - drawing.symbol.boundaries[drawing.symbol.glyphs.count - 1]) / 6
    let probe = pyramid.probe(forStep: module.length / 2)
    let scale = (drawing.symbol.isInverted ? -1 : 1) / max(drawing.contrast, 1)
    /// The three bars, from the last one back.
    func depths(at point: Point) -> SIMD3<Float> {
      let levels: [Float] = (0..<7).map { (index: Int) in probe[point + module * (0.5 - Float(index))] * scale
      }
      func depth(_ bar: Int) -> Float { (levels[bar - 1] + levels[bar + 1]) / 2 - levels[bar] }
      return SIMD3(depth(1), depth(3), depth(5))
    }
    return [Float(-1), 1].contains { direction in
      var position = line.point(at: end)
      var gap = 0
      for _ in 0..<tallest {
        let ahead = position + line.barDirection(at: end).unit * module.length * direction
        let trials = [Float(0), -0.15, 0.15].map { ahead + module * $0 }.map {
          (point: $0, depths: depths(at: $0))
        }
        guard let best = trials.max(by: { $0.depths.y + $0.depths.z < $1.depths.y + $1.depths.z }),
          min(best.depths.y, best.depths.z) > leastDepth
        else { return false }
        position = best.point
        gap = best.depths.x < best.depths.y / 3 ? gap + 1 : 0
        if gap == shortestGap { return true }
      }
      return false
    }
  }
}
