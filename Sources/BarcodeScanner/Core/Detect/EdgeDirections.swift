import BarcodeModel

/// The directions that the edges in a region keep to.
struct EdgeDirections {
  /// How well edges must keep to two directions for a grid. Print stays below it.
  static let leastGridness: Float = 0.3
  /// Above this the edges have one direction, and a second cannot be measured.
  private static let mostGridBarness: Float = 0.85
  /// No readable slant brings a grid's directions closer than the angle of this sine.
  private static let leastSine: Float = 0.6
  private static let quartetBytes: Int = 4 * MemoryLayout<Point>.stride

  /// Adds up points, four side by side.
  private struct PointSum {
    private var x: SIMD4<Float> = .zero
    private var y: SIMD4<Float> = .zero

    var total: Point { Point(x.sum(), y.sum()) }

    mutating func add(x: SIMD4<Float>, y: SIMD4<Float>) {
      self.x += x
      self.y += y
    }
  }

  /// Unit vectors. `v` runs along the stronger edges, and `u` is anticlockwise of it.
  let u: Point
  let v: Point
  /// From 0 to 1, how well the edges keep to one direction, and to two that are square.
  let barness: Float
  let gridness: Float
  /// The direction of the weakest gradient, with the length ``barness``.
  let streak: Point

  /// The gradients are ``Point/doubled``, so that opposite ones add up. They are taken four at a time.
  init(doubledGradients samples: UnsafeBufferPointer<Point>) {
    let quartets = UnsafeRawBufferPointer(samples)
    let offsets = stride(from: 0, through: quartets.count - Self.quartetBytes, by: Self.quartetBytes)
    func quartet(at offset: Int) -> (x: SIMD4<Float>, y: SIMD4<Float>) {
      let points = quartets.loadUnaligned(fromByteOffset: offset, as: SIMD8<Float>.self)
      return (points.evenHalf, points.oddHalf)
    }
    var twofoldSum = PointSum()
    var fourfoldSum = PointSum()
    var weights = SIMD4<Float>.zero
    for offset in offsets {
      let (x, y) = quartet(at: offset)
      let strength = (x * x + y * y + 1e-12).squareRoot()
      twofoldSum.add(x: x, y: y)
      fourfoldSum.add(x: (x * x - y * y) / strength, y: 2 * x * y / strength)
      weights += strength
    }
    let twofold = twofoldSum.total
    let fourfold = fourfoldSum.total
    let weight = weights.sum() + 1e-6
    barness = twofold.length / weight
    gridness = fourfold.length / weight
    streak = twofold.halved.perpendicular * barness

    // The grid's two directions, each found on its own, since a slanted view shears them.
    var stronger = Point.zero
    var weaker = Point.zero
    var axis = fourfold.halved
    for _ in 0..<2 {
      var towards = PointSum()
      var against = PointSum()
      for offset in offsets {
        let (x, y) = quartet(at: offset)
        let lean = x * axis.x + y * axis.y
        let share = lean * lean / (x * x + y * y + 1e-12)
        let forwards = share.replacing(with: 0, where: lean .<= 0)
        towards.add(x: x * forwards, y: y * forwards)
        against.add(x: x * (share - forwards), y: y * (share - forwards))
      }
      stronger = towards.total
      weaker = against.total
      axis = (stronger.unit - weaker.unit).unit
    }
    if weaker.length > stronger.length { swap(&stronger, &weaker) }
    v = stronger.halved.perpendicular
    let sheared = weaker.halved.perpendicular
    let isGrid =
      gridness > Self.leastGridness && barness < Self.mostGridBarness
      && abs(sheared.cross(v)) > Self.leastSine
    let across = isGrid ? sheared : stronger.halved
    u = across.cross(v) > 0 ? across : -across
  }

  /// From a square of the picture, with gradients measured `step` pixels apart.
  init(around centre: Point, radius: Float, step: Float, in pyramid: Pyramid) {
    let probe = pyramid.probe(forStep: step)
    let side = 16
    let samples = (0..<side * side).map { index in
      let at =
        centre + ((Point(Float(index % side), Float(index / side)) + 0.5) * 2 / Float(side) - 1) * radius
      let falling = probe[at + Point(step, step) / 2] - probe[at - Point(step, step) / 2]
      let rising = probe[at + Point(step, -step) / 2] - probe[at - Point(step, -step) / 2]
      return Point(falling + rising, falling - rising).doubled
    }
    pyramid.meter.charge(samples.count * 60)
    self = samples.withUnsafeBufferPointer(EdgeDirections.init)
  }
}
