import BarcodeModel

/// Measures perspective from the square rings of one finder, which lie two and three modules from its
/// centre. A ring is taken midway between its edges, where spreading ink leaves it.
struct RingFitter {
  /// The modules across a finder.
  static let side: Float = 7

  /// Where rays cross each side, from its middle at 0 towards its corners at ±1. Corners may be rounded.
  private static let crossings: [Float] = [-0.6, -0.4, -0.2, 0, 0.2, 0.4, 0.6]
  /// In modules. The near side of a steeply slanted finder lies a third farther out than its far side.
  private static let reach: Float = 4.75
  private static let step: Float = 0.25
  private static let normals: [Point] = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]
  /// A side is a line only if this many rays cross all its rings.
  private static let leastRays: Int = 3
  private static let workPerSample: Int = 14

  /// From modules about the finder's centre to the picture, with no perspective.
  let axes: Axes
  let probe: Probe
  let meter: WorkMeter

  /// The finder's corners. Nil if a side cannot be seen, or if the rings are no finder's.
  func corners() -> Quad? {
    // The perspective takes a point p of `axes` to the modules (p + Ap + c) / (1 + g·p). The eight unknowns are
    // A's first row and c.x, A's second row and c.y, and g. Each point on a ring gives one linear equation.
    var equations = NormalEquations(count: 8)
    for normal in Self.normals {
      let rays = Self.crossings.compactMap { rings(along: normal + normal.perpendicular * $0) }
      guard rays.count >= Self.leastRays else { return nil }
      for (point, ring) in rays.joined() {
        let across = [point.x, point.y, 1].map { $0 * normal.x }
        let down = [point.x, point.y, 1].map { $0 * normal.y }
        equations.add(across + down + [-ring * point.x, -ring * point.y], equals: ring - normal.dot(point))
      }
    }
    let unknowns = equations.solved()
    let shift = Point(unknowns[2], unknowns[5])
    let across = Point(1 + unknowns[0], unknowns[3])
    let down = Point(unknowns[1], 1 + unknowns[4])
    let square = Quad(centre: .zero, across: Point(Self.side, 0), down: Point(0, Self.side))
    let corners = square.map { corner in
      let perspective = Axes(origin: shift, u: across - corner * unknowns[6], v: down - corner * unknowns[7])
      return perspective.locate(corner)
    }
    return corners.resembles(square) ? corners.map { axes[$0] } : nil
  }

  /// Where a ray from the centre crosses the two rings, each with its true distance.
  private func rings(along ray: Point) -> [(point: Point, ring: Float)]? {
    let levels = stride(from: 0, through: Self.reach, by: Self.step).map { probe[axes[ray * $0]] }
    meter.charge(levels.count * Self.workPerSample)
    guard let darkest = levels.min(), let lightest = levels.max() else { return nil }
    let grey = (darkest + lightest) / 2
    let edges: [Float] = levels.indices.dropLast().compactMap { index in
      let before = levels[index] - grey
      let after = levels[index + 1] - grey
      return (before < 0) == (after < 0) ? nil : (Float(index) + before / (before - after)) * Self.step
    }
    guard edges.count >= ConcentricPattern.Kind.finder.edges else { return nil }
    let inner = (edges[0] + edges[1]) / 2
    let outer = (edges[1] + edges[2]) / 2
    return [(ray * inner, 2), (ray * outer, 3)]
  }
}
