import BarcodeModel
import Glibc

/// MaxiCode's three rings. Seen at a slant they are ellipses, which give the symbol's plane but not its turn.
struct Bullseye {
  /// The radii of the rings' six edges, in hexagons: the first, and the step to each next one.
  private static let radii: (first: Float, step: Float) = (0.58, 0.775)
  private static let edgeCount: Int = 6
  /// How far one ring's width may be from its neighbours' mean, as a share. Spreading ink alone gives 0.4.
  private static let unevenness: Float = 0.55
  /// As a share of the strongest edge on a line.
  private static let leastSwing: Float = 0.2
  private static let rayCount: Int = 20
  private static let leastRays: Int = 12
  /// The most that a ray's radius may differ from the ellipse's, as a share.
  private static let mostError: Float = 0.08
  /// The rings are looked for this far from a box's centre, as a share of its size.
  private static let searchReach: Float = 0.22
  private static let searchLines: Int = 12
  /// A chequered pattern offers evenly spaced edges everywhere.
  private static let mostTrials: Int = 24
  /// Lines are sampled as for modules of this share of a hexagon, since a ring is narrower than one.
  private static let fineness: Float = 0.6

  /// From hexagons, at any turn, to the picture.
  let axes: Axes
  let isInverted: Bool

  /// The one near the middle of a box that holds about one symbol. If the box `isCentred` on rings, only
  /// those are tried.
  static func find(in box: Quad, isCentred: Bool, of pyramid: Pyramid) -> Bullseye? {
    let hexagon = box.area.squareRoot() / Float(HexagonGrid.columns)
    var trials = 0
    for line in 0...(isCentred ? 0 : 2 * searchLines) {
      // From the middle outwards, on alternate sides.
      let offset =
        Float(line.isMultiple(of: 2) ? line / 2 : -(line + 1) / 2) / Float(searchLines) * searchReach
      let middle = box.centre + box.down * offset
      let half = box.across * 2 * searchReach
      let section = CrossSection(
        along: Span(left: middle - half, right: middle + half), module: hexagon * fineness, beside: .zero,
        in: pyramid)
      let edges = strongEdges(of: section)
      for first in edges.indices.dropLast(2 * edgeCount - 3) {
        // Four edges on each side of the middle, whether or not the line meets the small disc there.
        for last in [first + 2 * edgeCount - 1, first + 2 * edgeCount - 3] where last < edges.count {
          guard areEven(edges[first..<first + 4]), areEven(edges[last - 3...last]) else { continue }
          trials += 1
          guard trials <= mostTrials else { return nil }
          let span = Span(left: section[edges[first].position], right: section[edges[last].position])
          if let found = Bullseye(near: span.centre, radius: span.across.length / 2, in: pyramid) {
            return found
          }
        }
      }
    }
    return nil
  }

  private init?(near guess: Point, radius: Float, in pyramid: Pyramid) {
    var centre = guess
    let hexagon = radius / Self.radius(ofEdge: Float(Self.edgeCount - 1))
    // The guess lies on a chord. Chords across it lead to the centre. One that grazes the small disc
    // misleads, so there are two each way.
    for direction in [Point(0, 1), Point(1, 0), Point(0, 1), Point(1, 0)] {
      let half = direction * 2 * radius
      let section = CrossSection(
        along: Span(left: centre - half, right: centre + half), module: hexagon * Self.fineness,
        beside: .zero, in: pyramid)
      guard let middle = Self.middleOfRings(in: section) else { return nil }
      centre = middle
    }
    var rim: [Point] = []
    var rising = 0
    for ray in 0..<Self.rayCount {
      let reach = Point(angle: 2 * .pi * Float(ray) / Float(Self.rayCount)) * 2 * radius
      let section = CrossSection(
        along: Span(left: centre, right: centre + reach), module: hexagon * Self.fineness, beside: .zero,
        in: pyramid)
      let edges = Self.strongEdges(of: section).drop { $0.position * section.spacing < hexagon / 5 }.prefix(
        Self.edgeCount - 1)
      guard edges.count == Self.edgeCount - 1, Self.areEven(edges.dropFirst()) else { continue }
      // Spreading ink moves the two edges in opposite directions.
      rim.append(section[(edges[edges.endIndex - 2].position + edges[edges.endIndex - 1].position) / 2])
      rising += edges[edges.endIndex - 1].swing > 0 ? 1 : 0
    }
    // Rays that disagree on which is the ink did not start from the centre.
    guard 4 * min(rising, rim.count - rising) < rim.count,
      let ellipse = Self.ellipse(through: rim, near: centre, radius: radius)
    else { return nil }
    let scale = 1 / Self.radius(ofEdge: Float(Self.edgeCount) - 2.5)
    axes = Axes(origin: ellipse.origin, u: ellipse.u * scale, v: ellipse.v * scale)
    isInverted = 2 * rising > rim.count
  }

  private static func radius(ofEdge edge: Float) -> Float { radii.first + edge * radii.step }

  private static func strongEdges(of section: CrossSection) -> [CrossSection.Edge] {
    let edges = section.edges()
    let strongest = edges.reduce(0) { max($0, abs($1.swing)) }
    return edges.filter { abs($0.swing) > leastSwing * strongest }
  }

  private static func areEven(_ edges: ArraySlice<CrossSection.Edge>) -> Bool {
    let mean =
      (edges[edges.endIndex - 1].position - edges[edges.startIndex].position) / Float(edges.count - 1)
    return zip(edges, edges.dropFirst()).allSatisfy {
      abs($1.position - $0.position - mean) < unevenness * mean
    }
  }

  /// The point about which the edges near a line's middle are most nearly symmetric.
  private static func middleOfRings(in section: CrossSection) -> Point? {
    let edges = strongEdges(of: section).map(\.position)
    let pairs = edgeCount - 1
    var best: (position: Float, error: Float)?
    for inner in edges.indices.dropFirst(pairs - 1).dropLast(pairs) {
      let middles = (0..<pairs).map { (edges[inner - $0] + edges[inner + 1 + $0]) / 2 }
      let mean = middles.reduce(0, +) / Float(pairs)
      let ring = (edges[inner + pairs] - edges[inner + 1]) / Float(pairs - 1)
      // The rings' own even spacing is symmetric about each of them too, but the middle gap is the widest.
      let gap = (edges[inner + 1] - edges[inner]) / ring
      let asymmetry = middles.reduce(0) { max($0, abs($1 - mean)) } / ring
      guard asymmetry < unevenness, asymmetry - gap < best?.error ?? .infinity else { continue }
      best = (mean, asymmetry - gap)
    }
    return best.map { section[$0.position] }
  }

  /// The axes that take the unit circle to the ellipse through most of the points.
  private static func ellipse(through points: [Point], near centre: Point, radius: Float) -> Axes? {
    var kept = points
    while kept.count >= leastRays {
      guard let axes = conic(through: kept.map { ($0 - centre) / radius }) else { return nil }
      let placed = Axes(origin: centre + axes.origin * radius, u: axes.u * radius, v: axes.v * radius)
      let errors = kept.map { abs(placed.locate($0).length - 1) }
      guard let worst = errors.indices.max(by: { errors[$0] < errors[$1] }), errors[worst] > mostError else {
        return placed
      }
      kept.remove(at: worst)
    }
    return nil
  }

  /// Fits a x² + 2b xy + c y² + 2d x + 2e y = 1 by least squares.
  private static func conic(through points: [Point]) -> Axes? {
    var equations = NormalEquations(count: 5)
    for point in points {
      let terms = [point.x * point.x, 2 * point.x * point.y, point.y * point.y, 2 * point.x, 2 * point.y]
      equations.add(terms, equals: 1)
    }
    let fitted = equations.solved()
    let first = Point(fitted[0], fitted[1])
    let second = Point(fitted[1], fitted[2])
    let linear = Point(fitted[3], fitted[4])
    let determinant = first.cross(second)
    guard first.x > 0, determinant > 1e-3 else { return nil }
    let centre = -Point(linear.cross(second), first.cross(linear)) / determinant
    let level = 1 - linear.dot(centre)
    // The inverse of the Cholesky factor.
    let u = Point((level / first.x).squareRoot(), 0)
    let v = Point(-first.y, first.x) * (level / (first.x * determinant)).squareRoot()
    return Axes(origin: centre, u: u, v: v)
  }
}
