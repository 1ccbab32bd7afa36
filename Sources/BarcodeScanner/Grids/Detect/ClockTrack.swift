import BarcodeModel

/// Measures one of a Data Matrix's clock tracks, the two sides on which dark and light modules alternate.
struct ClockTrack {
  /// How far the track's free end may lie to the side, in modules.
  private static let drifts: [Float] = [0, 0.5, -0.5, 1, -1, 1.5, -1.5]
  /// The line is followed this share beyond its expected end.
  private static let overshoot: Float = 1.12
  private static let samplesPerModule: Float = 5
  /// An edge swings by this share of the contrast.
  private static let swing: Float = 0.18
  /// Two neighbouring pairs of modules differ in length by no more than this ratio.
  private static let mostChange: Float = 1.35
  /// Noise alone varies the grey by this much, as a variance.
  private static let noise: Float = 9

  let probe: Probe
  let isInverted: Bool
  let meter: WorkMeter

  /// From -1 to 1, how well evenly spaced modules alternate, starting dark. `position` takes modules.
  @inline(__always)
  func correlation(count: Int, position: (_ along: Float) -> Point) -> Float {
    var sums = SIMD3<Float>.zero
    for module in 0..<count {
      let level = probe[position(Float(module) + 0.5)] - 128
      sums += SIMD3(level, level * level, module.isMultiple(of: 2) ? -level : level)
    }
    let modules = Float(count)
    let spread = (max(sums.y * modules - sums.x * sums.x, 0) + modules * modules * Self.noise).squareRoot()
    return (isInverted ? -sums.z : sums.z) / spread
  }

  /// Where each module starts and the last ends, from 0 to 1, and the track's length as a share of `side`.
  /// It starts dark at `corner`, and has roughly this many modules.
  func follow(from corner: Point, along side: Point, inwards: Point, modules: Float) -> (
    stops: [Float], length: Float
  )? {
    let count = Int(modules * Self.samplesPerModule * Self.overshoot)
    let lead = 2 * Int(Self.samplesPerModule)
    var best: (stops: [Float], length: Float, unevenness: Float)?
    for drift in Self.drifts {
      let step = (side + inwards * drift) * Self.overshoot / Float(count)
      let levels = (-lead..<count).map {
        probe[corner + inwards * 0.4 + step * (Float($0) + 0.5)] * (isInverted ? -1 : 1)
      }
      meter.charge(levels.count * 15)
      let contrast = (levels.max() ?? 0) - (levels.min() ?? 0)
      let edges = levels.withUnsafeBufferPointer { Edges(in: $0, swing: contrast * Self.swing) }
      let shares = edges.positions.map { ($0 - Float(lead)) * Self.overshoot / Float(count) }
      guard let first = shares.indices.first(where: { edges.isFalling($0) && abs(shares[$0]) * modules < 1 }),
        let track = Self.track(in: Array(shares[first...])),
        track.unevenness < best?.unevenness ?? Self.mostChange
      else { continue }
      best = track
    }
    return best.map { ($0.stops, $0.length) }
  }

  /// The edges from the track's first on. Its last module is light, and so has no edge at its end.
  private static func track(in edges: [Float]) -> (stops: [Float], length: Float, unevenness: Float)? {
    // The middle of each dark module, which spreading ink leaves where it is.
    var middles: [Float] = []
    var unevenness: Float = 1
    for index in stride(from: 0, to: edges.count - 1, by: 2) {
      let middle = (edges[index] + edges[index + 1]) / 2
      if middles.count >= 2 {
        let last = middles[middles.count - 1]
        let ratio = (middle - last) / (last - middles[middles.count - 2])
        if max(ratio, 1 / ratio) > mostChange { break }
        unevenness = max(unevenness, ratio, 1 / ratio)
      }
      middles.append(middle)
    }
    guard middles.count >= 4 else { return nil }
    let after = 2 * middles[middles.count - 1] - middles[middles.count - 2]
    var stops = [middles[0] - (middles[1] - middles[0]) / 4]
    for (middle, next) in zip(middles, middles.dropFirst() + [after]) {
      stops += [middle + (next - middle) / 4, next - (next - middle) / 4]
    }
    let length = stops[stops.count - 1]
    guard abs(length - 1) < overshoot - 1 else { return nil }
    return (stops.map { $0 / length }, length, unevenness + abs(length - 1))
  }
}
