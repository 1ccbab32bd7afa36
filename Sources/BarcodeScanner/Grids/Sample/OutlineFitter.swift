import BarcodeModel

/// Moves an outline's corners until the modules inside it are at their plainest.
struct OutlineFitter {
  /// Steps of the search, in modules, from coarse to fine.
  private static let steps: [Float] = [0.6, 0.3, 0.15]
  private static let mostSweeps: Int = 3
  /// Enough modules to judge by, of the fixed ones and of the others.
  private static let mostModules: Int = 130
  /// How far perspective may have moved a QR code's free corner, in modules for each of its side's.
  private static let freeCornerReach: Float = 0.12
  private static let workPerModule: Int = 14

  private let shape: SymbolShape
  private let probe: Probe
  private let meter: WorkMeter
  /// Places in the unit square, with 1 for dark, -1 for light and 0 for data.
  private let points: [(at: Point, sign: Float)]

  init(for outline: SymbolOutline, fixed: [FixedPatterns.Module], in pyramid: Pyramid) {
    shape = outline.shape
    probe = pyramid.probe(forStep: outline.module.min() / 2)
    meter = pyramid.meter
    let polarity: Float = outline.isInverted ? -1 : 1
    // Odd strides, so that a timing pattern gives both its colours.
    let known = stride(from: 0, to: fixed.count, by: fixed.count / Self.mostModules | 1).map { index in
      (
        outline.shares(at: Point(Float(fixed[index].x), Float(fixed[index].y)) + 0.5),
        fixed[index].sign * polarity
      )
    }
    let area = shape.columns * shape.rows
    let columns = shape.columns
    let data = (0..<min(area, Self.mostModules)).map { index in
      // A prime larger than any symbol visits distinct modules, spread evenly.
      let module = index * 40_009 % area
      return (outline.shares(at: Point(Float(module % columns), Float(module / columns)) + 0.5), Float(0))
    }
    points = known + data
  }

  /// How far the modules lie from grey, counting the fixed ones only in their own direction.
  func plainness(of corners: Quad) -> Float {
    meter.charge(points.count * Self.workPerModule)
    let homography = Homography(onto: corners)
    return withUnsafeTemporaryAllocation(of: Float.self, capacity: points.count) { levels in
      var mean: Float = 0
      for (index, point) in points.enumerated() {
        levels[index] = probe[homography[point.at]]
        mean += levels[index]
      }
      mean /= Float(points.count)
      var total: Float = 0
      for (index, point) in points.enumerated() {
        let darkness = mean - levels[index]
        total += point.sign == 0 ? abs(darkness) : darkness * point.sign
      }
      return total / Float(points.count)
    }
  }

  func fitted(_ corners: Quad) -> Quad {
    let across = corners.across / shape.size.x
    let down = corners.down / shape.size.y
    var best = corners
    var bestScore = plainness(of: corners)
    func consider(_ trial: Quad) -> Bool {
      let score = plainness(of: trial)
      guard score > bestScore else { return false }
      best = trial
      bestScore = score
      return true
    }
    let keys: [WritableKeyPath<Quad, Point>] = [\.topRight, \.bottomRight, \.bottomLeft, \.topLeft]
    for step in Self.steps {
      let moves = [across * step, -across * step, down * step, -down * step]
      for _ in 0..<Self.mostSweeps {
        var hasMoved = false
        for key in keys {
          for move in moves {
            var trial = best
            trial[keyPath: key] += move
            if consider(trial) { hasMoved = true }
          }
        }
        if !hasMoved { break }
      }
    }
    return best
  }

  /// Three finder patterns say nothing about perspective. This keeps them put, and searches for the fourth corner.
  func withFreeCorner(_ corners: Quad) -> Quad {
    let inset = 3.5 / shape.size
    let finders = Homography(onto: corners).quad(from: inset, to: 1 - inset)
    let across = corners.across / shape.size.x
    let down = corners.down / shape.size.y
    let reach = min(Self.freeCornerReach * shape.size.x, 5).rounded()
    var best = (corners: corners, score: plainness(of: corners))
    for y in stride(from: -reach, through: reach, by: 0.75) {
      for x in stride(from: -reach, through: reach, by: 0.75) {
        var inner = finders
        inner.bottomRight += across * x + down * y
        let outset = inset / (1 - 2 * inset)
        let trial = Homography(onto: inner).quad(from: -outset, to: 1 + outset)
        let score = plainness(of: trial)
        if score > best.score { best = (trial, score) }
      }
    }
    return best.corners
  }
}
