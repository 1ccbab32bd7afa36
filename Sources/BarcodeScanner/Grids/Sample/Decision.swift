/// A way to turn the grey levels of modules into confidences: above 0 for dark, and about 1 when clean.
struct Decision {
  /// As they are, against the local light, and sharpened too.
  static let all: [Decision] = [
    Decision(crosstalk: 0.5), Decision(crosstalk: 0.4, isLocal: true),
    Decision(crosstalk: 1.6, isLocal: true),
  ]

  /// Ink and paper are both found within this many modules, even in a finder pattern.
  private static let localRadius: Int = 3
  /// Where the local contrast is below this share of the whole, there is no pattern or glare has washed it out.
  private static let leastLocalContrast: Float = 0.3

  /// How much of its neighbours' shade to take back out of a module.
  let crosstalk: Float
  /// Whether the threshold follows the light.
  var isLocal: Bool = false

  /// `shades` are -1 for the usual paper and 1 for the usual ink.
  func confidences(from shades: Plane<Float>) -> Plane<Float> {
    let even = isLocal ? Self.evened(shades) : shades
    return Plane(columns: even.columns, rows: even.rows) { x, y in
      let around =
        even[nearX: x - 1, y: y] + even[nearX: x + 1, y: y] + even[nearX: x, y: y - 1]
        + even[nearX: x, y: y + 1]
      return even[x, y] + crosstalk * (even[x, y] - around / 4)
    }
  }

  /// Sets the threshold midway between the nearby extremes.
  private static func evened(_ shades: Plane<Float>) -> Plane<Float> {
    // The darkest shade, and the lightest negated, so that one maximum finds both.
    var extremes = shades.map { SIMD2($0, -$0) }
    for (stepX, stepY) in [(1, 0), (0, 1)] {
      let source = extremes
      extremes = Plane(columns: shades.columns, rows: shades.rows) { x, y in
        var most = source[x, y]
        for offset in 1..<localRadius {
          let pair = (
            source[nearX: x - offset * stepX, y: y - offset * stepY],
            source[nearX: x + offset * stepX, y: y + offset * stepY]
          )
          most = SIMD2(max(most.x, pair.0.x, pair.1.x), max(most.y, pair.0.y, pair.1.y))
        }
        return most
      }
    }
    // Each place votes with its contrast, so that blank ones do not.
    let votes = SummedArea<SIMD4<Float>>(columns: shades.columns, rows: shades.rows) { x, y in
      let half = extremes[x, y].sum() / 2
      let middle = (extremes[x, y].x - extremes[x, y].y) / 2
      return SIMD4(middle, half, 1, 0) * (half * half)
    }
    return Plane(columns: shades.columns, rows: shades.rows) { x, y in
      let sums = votes.sum(aroundX: x, y: y, radius: 1)
      let weight = sums[2] + 0.05
      return (shades[x, y] - sums[0] / weight) / max(sums[1] / weight, leastLocalContrast)
    }
  }
}

extension Plane<Float> {
  /// Grey levels as shades: -1 for the usual paper and 1 for the usual ink.
  func shades(isInverted: Bool) -> Plane<Float> {
    let mean = values.reduce(0, +) / Float(values.count)
    // The sums and counts of the levels below and above the mean.
    var halves = SIMD4<Float>.zero
    for value in values { halves += value < mean ? SIMD4(value, 1, 0, 0) : SIMD4(0, 0, value, 1) }
    let dark = halves[0] / Swift.max(halves[1], 1)
    let light = halves[2] / Swift.max(halves[3], 1)
    let middle = (dark + light) / 2
    let scale = (isInverted ? -2 : 2) / Swift.max(light - dark, 1)
    return map { (middle - $0) * scale }
  }
}
