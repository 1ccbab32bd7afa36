import BarcodeModel

/// Sizes a Data Matrix that perspective has made no parallelogram, by its clock tracks under that perspective.
struct SlantedClocks {
  /// How far the free corner is moved to suit the tracks, in modules, from coarse to fine.
  private static let nudges: [Float] = [0.8, 0.4, 0.2]
  /// A size whose tracks both correlate less than this, before any nudge, is not the symbol's.
  private static let leastPromise: Float = 0.3
  private static let workPerModule: Int = 12

  let probe: Probe
  let isInverted: Bool
  let meter: WorkMeter

  /// The shape that fits `corners` best, with the weaker track's correlation. The top right corner is rough.
  func fit(_ corners: Quad, among shapes: [SymbolShape]) -> (outline: SymbolOutline, score: Float)? {
    let trials = shapes.map { (shape: $0, tracks: correlations(in: corners, of: $0)) }
    guard let (shape, tracks) = trials.max(by: { $0.tracks.sum() < $1.tracks.sum() }),
      tracks.max() > Self.leastPromise
    else { return nil }

    var best = (corners: corners, tracks: tracks)
    let across = (corners.topRight - corners.topLeft) / shape.size.x
    let down = (corners.bottomRight - corners.topRight) / shape.size.y
    for nudge in Self.nudges {
      for move in [across, -across, down, -down] {
        var moved = best.corners
        moved.topRight += move * nudge
        let tracks = correlations(in: moved, of: shape)
        if tracks.sum() > best.tracks.sum() { best = (moved, tracks) }
      }
    }
    return (SymbolOutline(shape: shape, corners: best.corners, isInverted: isInverted), best.tracks.min())
  }

  /// Of the top track and of the right one. Each starts dark at the L.
  private func correlations(in corners: Quad, of shape: SymbolShape) -> Point {
    meter.charge((shape.columns + shape.rows) * Self.workPerModule)
    let map = Homography(onto: corners)
    let size = shape.size
    let track = ClockTrack(probe: probe, isInverted: isInverted, meter: meter)
    let top = track.correlation(count: shape.columns) { map[Point($0, 0.5) / size] }
    let right = track.correlation(count: shape.rows) { map[Point(size.x - 0.5, size.y - $0) / size] }
    return Point(top, right)
  }
}
