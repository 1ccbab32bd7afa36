import BarcodeModel

/// Fits a grid to the edges between its modules: flat, in perspective, or bent as on a vial or a crumpled receipt.
///
/// The grid is a first guess plus a quartic warp. It starts where the guess is good and grows outwards, so that each
/// round has to predict only a little beyond what it has seen. Points are in modules, whose corners are whole numbers.
struct GridFitter {
  /// The terms of a quartic in two variables, lowest degree first.
  private typealias Terms = SIMD16<Float>

  /// The modules from `low` up to `high`.
  struct Region: Equatable {
    var low: Point
    var high: Point

    var size: Point { high - low }

    func widened(by margin: Point) -> Region { Region(low: low - margin, high: high + margin) }
    func clamped(to limit: Region) -> Region {
      Region(low: pointwiseMax(low, limit.low), high: pointwiseMin(high, limit.high))
    }
  }

  /// The boundary between two modules of different shades.
  private struct Edge {
    let place: Point
    /// From the first module to the second.
    let normal: Point
    /// How much lighter the second is.
    let step: Float
    /// How far beyond its place it lies.
    let offset: Float
  }

  private static let termCount: Int = 15
  private static let degrees: [Int] = [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4]
  /// How many edges it takes to move a term of each degree. Higher terms are held still until the edges call for them.
  private static let priors: [Float] = [0.001, 0.01, 0.02, 0.05, 0.3]
  /// The priors are for a region that reaches this many modules from its middle, or more.
  private static let leastRadius: Float = 12
  /// Each round reaches this far beyond the edges that were seen: in modules, or as a share of the region.
  private static let growth: (modules: Float, share: Float) = (2, 0.08)
  private static let mostRounds: Int = 32
  /// Rounds after the region has stopped growing.
  private static let settlingRounds: Int = 2
  /// A larger region is sampled.
  private static let mostModules: Int = 640
  /// A step below this share of the usual one is noise.
  private static let leastStep: Float = 0.3
  /// Edges that lie this far from the grid's, as a root mean square, are not those of a grid.
  private static let mostScatter: Float = 0.19
  /// An anchor counts as so many edges.
  private static let anchorWeight: Float = 2
  private static let workPerModule: Int = 160

  /// Points that the first guess has right.
  var anchors: [Point] = []
  /// Multiplies the priors. Blur and noise call for more.
  var stiffness: Float = 1
  /// Whether a module, given by its centre, belongs to the grid.
  var holds: (Point) -> Bool = { _ in true }
  private(set) var region: Region

  private let guess: Homography
  private let guessSize: Point
  private let probe: Probe
  private let meter: WorkMeter
  private var warp: (x: Terms, y: Terms) = (.zero, .zero)
  private var middle: Point = .zero
  private var radius: Point = .one

  /// The first guess puts the modules from zero to `size` on `corners`, and is good within `seed`.
  init(_ corners: Quad, size: Point, seed: Region, in pyramid: Pyramid) {
    guess = Homography(onto: corners)
    guessSize = size
    region = seed
    probe = pyramid.probe(forStep: (Point(corners.across.length, corners.down.length) / size).min() / 3)
    meter = pyramid.meter
  }

  /// Where a point lies in the picture.
  subscript(point: Point) -> Point { guess[(point + shift(at: point)) / guessSize] }

  /// Grows until it meets a quiet zone or the limit. False if it meets edges that are not a grid's instead.
  @discardableResult
  mutating func grow(within limit: Region) -> Bool {
    var settled = 0
    for round in 0..<Self.mostRounds where settled <= Self.settlingRounds {
      let edges = edges()
      guard let first = edges.first else { return false }
      let scatter = fit(to: edges)
      if round >= 2, scatter > Self.mostScatter { return false }
      let seen = edges.reduce(Region(low: first.place, high: first.place)) {
        Region(low: pointwiseMin($0.low, $1.place), high: pointwiseMax($0.high, $1.place))
      }
      let reach = seen.widened(
        by: pointwiseMax(seen.size * Self.growth.share, Point(repeating: Self.growth.modules)))
      let next = Region(
        low: pointwiseMin(reach.low.rounded(.up), region.low),
        high: pointwiseMax(reach.high.rounded(.down), region.high)
      ).clamped(to: limit)
      settled = next == region ? settled + 1 : 0
      // The first round only brings the seed into phase.
      if round > 0 { region = next }
    }
    return true
  }

  private func terms(at point: Point) -> Terms {
    let x = (point.x - middle.x) / radius.x
    let y = (point.y - middle.y) / radius.y
    let square = SIMD4(x * x, x * y, y * y, 0)
    let cube = SIMD4(square[0] * x, square[1] * x, square[2] * x, square[2] * y)
    return Terms(
      1, x, y, square[0], square[1], square[2], cube[0], cube[1], cube[2], cube[3],
      cube[0] * x, cube[1] * x, cube[2] * x, cube[3] * x, cube[3] * y, 0)
  }

  private func shift(at point: Point) -> Point {
    let terms = terms(at: point)
    func total(_ values: Terms) -> Float {
      let half = values.lowHalf + values.highHalf
      return (half.lowHalf + half.highHalf).sum()
    }
    return Point(total(terms * warp.x), total(terms * warp.y))
  }

  /// The region's edges that stand out from the noise. Their steps are scaled so that the usual one is 1.
  private func edges() -> [Edge] {
    let columns = Int(region.size.x)
    let area = columns * Int(region.size.y)
    meter.charge(min(area, Self.mostModules) * Self.workPerModule)
    var edges: [Edge] = []
    for index in 0..<min(area, Self.mostModules) {
      // A prime larger than any region visits distinct modules, spread evenly.
      let module = index * 1_000_003 % area
      let centre = region.low + Point(Float(module % columns), Float(module / columns)) + 0.5
      guard holds(centre) else { continue }
      let start = self[centre]
      let first = probe[start]
      for normal in [Point(1, 0), Point(0, 1)]
      where all(centre + normal .< region.high) && holds(centre + normal) {
        let way = self[centre + normal] - start
        let second = probe[start + way]
        guard abs(second - first) > 2 else { continue }
        // The mean between the two middles tells how much of the way has the first one's shade.
        let inner = probe[start + way / 4] + probe[start + way / 2] + probe[start + way * 0.75]
        let offset = (0.75 * (first + second) / 2 - inner / 4) / (second - first)
        edges.append(Edge(place: centre + normal / 2, normal: normal, step: second - first, offset: offset))
      }
    }
    let usual = edges.reduce(0) { $0 + $1.step * $1.step } / edges.reduce(0) { $0 + abs($1.step) }
    return edges.filter { abs($0.step) > Self.leastStep * usual }.map {
      Edge(
        place: $0.place, normal: $0.normal, step: ($0.step / usual).clamped(to: -1...1),
        offset: $0.offset.clamped(to: -0.5...0.5))
    }
  }

  /// Finds the warp anew by least squares. Returns how far the edges lay from the old one.
  private mutating func fit(to edges: [Edge]) -> Float {
    let weight = edges.reduce(0) { $0 + $1.step * $1.step }
    // Spreading ink moves every edge towards the paper, and says nothing about the grid.
    let inkGain = edges.reduce(0) { $0 + $1.offset * $1.step * abs($1.step) } / weight
    let old = self
    middle = (region.low + region.high) / 2
    radius = pointwiseMax(region.size / 2, Point(repeating: Self.leastRadius))
    var scatter: Float = 0
    func solved(axis: Int) -> Terms {
      var products = [Terms](repeating: .zero, count: Self.termCount)
      var pull = Terms.zero
      func add(_ shift: Float, at place: Point, weight: Float) {
        let terms = terms(at: place)
        for row in 0..<Self.termCount { products[row] += terms * (terms[row] * weight) }
        pull += terms * (shift * weight)
      }
      for edge in edges where edge.normal[axis] == 1 {
        let offset = edge.offset - (edge.step > 0 ? inkGain : -inkGain)
        scatter += offset * offset * edge.step * edge.step
        let shift = offset + old.shift(at: edge.place + edge.normal * offset)[axis]
        add(shift, at: edge.place, weight: edge.step * edge.step)
      }
      for anchor in anchors { add(0, at: anchor, weight: Self.anchorWeight) }
      var equations = NormalEquations(count: Self.termCount)
      for row in 0..<Self.termCount {
        for column in row..<Self.termCount { equations[row, column] = products[row][column] }
        equations[row, row] += Self.priors[Self.degrees[row]] * stiffness
        equations.rightSide[row] = pull[row]
      }
      return Terms(equations.solved() + [0])
    }
    warp = (solved(axis: 0), solved(axis: 1))
    return (scatter / weight).squareRoot()
  }
}
