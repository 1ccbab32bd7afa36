import BarcodeModel

/// The directions that the edges in a region keep to.
struct EdgeDirections {
  /// How well edges must keep to two directions for a grid. Print stays below it.
  static let leastGridness: Float = 0.3
  /// Above this the edges have one direction, and a second cannot be measured.
  private static let mostGridBarness: Float = 0.85
  /// No readable slant brings a grid's directions closer than the angle of this sine.
  private static let leastSine: Float = 0.6

  /// Unit vectors. `v` runs along the stronger edges, and `u` is anticlockwise of it.
  let u: Point
  let v: Point
  /// From 0 to 1, how well the edges keep to one direction, and to two that are square.
  let barness: Float
  let gridness: Float
  /// The direction of the weakest gradient, with the length ``barness``.
  let streak: Point

  /// The gradients are ``Point/doubled``, so that opposite ones add up.
  init(doubledGradients samples: UnsafeBufferPointer<Point>) {
    var twofold = Point.zero
    var fourfold = Point.zero
    var weight: Float = 1e-6
    for doubled in samples {
      let strength = doubled.length
      twofold += doubled
      fourfold += doubled.doubled / max(strength, 1e-6)
      weight += strength
    }
    barness = twofold.length / weight
    gridness = fourfold.length / weight
    streak = twofold.halved.perpendicular * barness

    // The grid's two directions, each found on its own, since a slanted view shears them.
    var stronger = Point.zero
    var weaker = Point.zero
    var axis = fourfold.halved
    for _ in 0..<2 {
      stronger = .zero
      weaker = .zero
      for doubled in samples {
        let lean = doubled.dot(axis)
        let share = lean * lean / max(doubled.dot(doubled), 1e-12)
        if lean > 0 { stronger += doubled * share } else { weaker += doubled * share }
      }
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
