import BarcodeModel

/// The six clusters of three hexagons that show how a MaxiCode is turned (ISO/IEC 16023, 4.2.1.2).
enum OrientationMarks {
  private static let dark: [SIMD2<Int>] = [
    [10, 9], [11, 9], [11, 10], [7, 15], [8, 16], [20, 16], [20, 17], [10, 22], [10, 23], [17, 22], [17, 23],
  ]
  private static let light: [SIMD2<Int>] = [
    [17, 9], [17, 10], [18, 10], [7, 16], [21, 16], [11, 22], [16, 23],
  ]
  private static let places: [Point] = (dark + light).map(HexagonGrid.place)
  private static let expected: InkProfile = InkProfile(dark.map { _ in 1 } + light.map { _ in 0 })
  /// The radii of the bullseye's outermost dark ring, and of the light one inside it.
  private static let outerRings: [Float] = [4.1, 3.3]
  /// Three degrees move a mark by a third of a hexagon.
  private static let steps: Int = 120
  private static let leastCorrelation: Float = 0.7
  /// A small raster rounds the rows to whole pixels, and leaves the bullseye round.
  private static let rowScales: [Float] = [1, 0.92, 1.08]
  private static let mostTurns: Int = 3
  private static let workPerTurn: Int = 1000

  /// The axes, mirrored or not, along which the marks show. The likeliest come first.
  static func turns(around bullseye: Bullseye, in pyramid: Pyramid) -> [Axes] {
    for scale in rowScales {
      let found = [scale, -scale].flatMap { peaks(around: bullseye, rowScale: $0, in: pyramid) }
      if !found.isEmpty { return found.sorted { $0.score > $1.score }.prefix(mostTurns).map(\.axes) }
    }
    return []
  }

  private static func peaks(around bullseye: Bullseye, rowScale: Float, in pyramid: Pyramid) -> [(
    axes: Axes, score: Float
  )] {
    let plane = bullseye.axes
    let probe = pyramid.probe(forStep: min(plane.u.length, plane.v.length) / 4)
    pyramid.meter.charge(steps * workPerTurn)
    let turns: [(axes: Axes, score: Float)] = (0..<steps).map { step in
      let across = Point(angle: 2 * .pi * Float(step) / Float(steps))
      let axes = plane.following(Axes(u: across, v: across.perpendicular * rowScale))
      // Each is divided by the nearest rings, so that a shadow over half of the marks does not hide them.
      let greys = places.map { place in
        probe[axes[place]] / outerRings.reduce(1) { $0 + probe[axes[place.unit * $1]] }
      }
      return (axes, 1 - InkProfile(bullseye.isInverted ? greys : greys.map(-)).misfit(to: expected))
    }
    return turns.indices.filter { step in
      let neighbours = max(turns[(step + 1) % steps].score, turns[(step + steps - 1) % steps].score)
      return turns[step].score > leastCorrelation && turns[step].score >= neighbours
    }.map { turns[$0] }
  }
}
