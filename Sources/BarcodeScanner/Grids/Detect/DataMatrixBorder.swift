import BarcodeModel
import Pixels

/// Finds a Data Matrix in a connected component: its solid L lies on the component's hull, and the two
/// clock tracks opposite give its size.
struct DataMatrixBorder {
  /// Pixels in the shortest arm: eight modules that can just be told apart.
  private static let shortestArm: Float = 12
  /// The smallest symbol's component has at least this many runs, while most letters have fewer.
  static let fewestRuns: Int = 30
  /// Runs to a row of the component. Outlines and solid shapes have fewer.
  private static let leastRunsPerRow: Float = 1.5
  private static let fewestRunsInRow: Int = 3
  private static let fewestSuchRows: Int = 3
  /// How straight an arm is: in pixels, and as a share of the component's size.
  private static let straightness: (pixels: Float, share: Float) = (1, 0.02)
  /// What a slant can make of the L's right angle.
  private static let mostCosine: Float = 0.85
  /// The share of an arm that must be ink.
  private static let leastSolidity: Float = 0.78
  /// The module sizes that one level looks for, in its pixels.
  private static let modules: ClosedRange<Float> = 1.4...11
  /// Random data changes colour at every second module. This is how far a symbol's count may be from that.
  private static let sizeDoubt: ClosedRange<Float> = 0.65...1.9
  /// How far perspective may move the free corner, in modules.
  private static let cornerShifts: [Float] = [0, -0.6, 0.6, -1.2, 1.2]
  /// The least correlation of each clock track with alternating modules.
  private static let leastClock: Float = 0.6
  /// Tracks that correlate this well need no second fit.
  private static let plainClock: Float = 0.78
  /// How far a steep slant may move the free corner, as a share of each arm.
  private static let mostSlantShift: Float = 0.55
  /// A module's longer side against its shorter.
  private static let mostModuleRatio: Float = 3
  /// Noise alone varies the grey by this much, as a variance.
  private static let noise: Float = 9

  let layer: BinaryImage.Layer
  /// The same level, in grey.
  let probe: Probe
  let isInverted: Bool
  let meter: WorkMeter

  /// In the level's pixels, with how plainly its clock tracks show.
  func find(in component: [RunTable.Run]) -> (outline: SymbolOutline, score: Float)? {
    let height = Self.height(of: component)
    guard height >= Self.shortestArm else { return nil }
    meter.charge(component.count * 30)
    var hull = ConvexHull(of: component)
    hull.simplify(tolerance: Self.straightness.pixels + Self.straightness.share * min(height, 200))
    let arms = hull.vertices.indices.filter { isSolid(from: hull[$0], to: hull[$0 + 1]) }
    var best: (outline: SymbolOutline, score: Float)?
    // Clockwise, the bottom arm runs into the corner and the left arm out of it.
    for (bottom, left) in zip(arms, arms.dropFirst() + arms.prefix(1)) where bottom != left {
      guard
        let frame = Self.frame(bottom: (hull[bottom], hull[bottom + 1]), left: (hull[left], hull[left + 1])),
        let estimate = estimatedSize(in: frame)
      else { continue }
      let flat = frame.quad(from: .zero, to: .one)
      // The hull runs on from each arm's end along a clock track. At a steep slant they make no parallelogram.
      let top = hull[left + 2] - hull[left + 1]
      let right = hull[bottom - 1] - hull[bottom]
      var slanted = flat
      slanted.topRight =
        flat.topLeft + top * (flat.bottomRight - flat.topLeft).cross(right) / top.cross(right)
      let isPlausible = (frame.locate(slanted.topRight) - Point(1, 0)).length < Self.mostSlantShift
      for corners in isPlausible ? [flat, slanted] : [flat] {
        for shape in Self.shapes(in: frame, near: estimate) where best?.score ?? 0 < Self.plainClock {
          best = clocks(of: shape, in: corners, beating: best?.score ?? Self.leastClock) ?? best
        }
      }
    }
    return best
  }

  /// The rows through a symbol's middle cross its L and several of its modules, and a letter's rows do not.
  static func isBranched(_ component: [RunTable.Run]) -> Bool {
    Float(component.count) > leastRunsPerRow * height(of: component)
      && zip(component, component.dropFirst(fewestRunsInRow - 1)).count { $0.row == $1.row } >= fewestSuchRows
  }

  private static func height(of runs: [RunTable.Run]) -> Float {
    Float(runs[runs.count - 1].row - runs[0].row + 1)
  }

  private func isSolid(from start: Point, to end: Point) -> Bool {
    let side = end - start
    guard side.length >= Self.shortestArm * 0.8 else { return false }
    let inwards = side.unit.perpendicular
    let samples = 18
    let ink = (0..<samples).count { index in
      let at = start + side * (Float(index) + 0.5) / Float(samples)
      return layer.isInk(at + inwards * 0.7) || layer.isInk(at + inwards * 1.7)
    }
    return Float(ink) >= Self.leastSolidity * Float(samples)
  }

  /// The parallelogram on two arms, from its top left corner. Nil unless they meet in an L.
  private static func frame(bottom: (start: Point, end: Point), left: (start: Point, end: Point)) -> Axes? {
    let inwards = bottom.end - bottom.start
    let upwards = left.end - left.start
    guard inwards.cross(upwards) > 0, abs(inwards.unit.dot(upwards.unit)) < mostCosine else { return nil }
    let corner = bottom.start + inwards * (left.start - bottom.start).cross(upwards) / inwards.cross(upwards)
    // The corner itself may be rounded or chipped.
    guard (corner - bottom.end).length < inwards.length / 3, (corner - left.start).length < upwards.length / 3
    else { return nil }
    return Axes(origin: left.end, u: bottom.start - corner, v: corner - left.end)
  }

  /// Roughly its columns and rows. Nil if they are too few.
  private func estimatedSize(in frame: Axes) -> Point? {
    let estimate =
      Point(
        changes(from: frame.origin, along: frame.u, over: frame.v),
        changes(from: frame.origin, along: frame.v, over: frame.u)) * 2
    return estimate.min() >= 5 ? estimate : nil
  }

  private static func shapes(in frame: Axes, near estimate: Point) -> [SymbolShape] {
    let lengths = Point(frame.u.length, frame.v.length)
    return DataMatrixSearch.shapes.filter { shape in
      let module = lengths / shape.size
      let ratio = shape.size / estimate
      return modules.contains(module.min()) && module.max() < mostModuleRatio * module.min()
        && sizeDoubt.contains(ratio.x) && sizeDoubt.contains(ratio.y)
    }
  }

  /// The outline with its free corner moved to suit both tracks, if the weaker correlates more than `least`.
  private func clocks(of shape: SymbolShape, in corners: Quad, beating least: Float) -> (
    outline: SymbolOutline, score: Float
  )? {
    let map = Homography(onto: corners)
    let size = shape.size
    let across = corners.across / size.x
    let down = corners.down / size.y
    let top = clock(count: shape.columns, step: across, inwards: down) { map[Point($0, 0.5) / size] }
    guard top.correlation > least else { return nil }
    let right = clock(count: shape.rows, step: -down, inwards: -across) { map[1 - Point(0.5, $0) / size] }
    guard right.correlation > least else { return nil }
    var outline = SymbolOutline(shape: shape, corners: corners, isInverted: isInverted)
    outline.corners.topRight += across * top.stretch - down * right.stretch
    return (outline, min(top.correlation, right.correlation))
  }

  /// The mean number of changes of colour on a few lines.
  private func changes(from origin: Point, along side: Point, over other: Point) -> Float {
    let lines: [Float] = [0.2, 0.4, 0.6, 0.8]
    let steps = Int(side.length)
    let step = side / Float(steps)
    meter.charge(steps * lines.count * 4)
    var changes = 0
    for line in lines {
      var wasInk = false
      for index in 0..<steps where layer.isInk(origin + other * line + step * (Float(index) + 0.5)) != wasInk
      {
        wasInk.toggle()
        changes += 1
      }
    }
    return Float(changes) / Float(lines.count)
  }

  /// The best correlation of a track that starts dark at a corner, and by how many modules it is then longer.
  /// `position` takes modules from that corner.
  private func clock(count: Int, step: Point, inwards: Point, position: (Float) -> Point) -> (
    correlation: Float, stretch: Float
  ) {
    let middles = (0..<count).map { position(Float($0) + 0.5) }
    var best: (correlation: Float, stretch: Float) = (-1, 0)
    let scale = max(1, Float(count) / 24)
    for sideways in Self.cornerShifts {
      for stretch in Self.cornerShifts {
        let drift = (step * stretch + inwards * sideways) * scale / Float(count)
        meter.charge(count * 8)
        let alternation = alternation(at: middles, drift: drift)
        // Of equally good tracks, the one nearest to the parallelogram is the likeliest.
        let correlation = alternation - 0.03 * (abs(sideways) + abs(stretch))
        if correlation > best.correlation { best = (correlation, stretch * scale) }
      }
      // Its first half lies near the fixed corner, so a true track shows something at once.
      if best.correlation < Self.leastClock / 3 { break }
    }
    return best
  }

  /// From -1 to 1, how well modules alternate, starting dark. Each is moved by `drift` more than the last.
  private func alternation(at middles: [Point], drift: Point) -> Float {
    var sums = SIMD3<Float>.zero
    for (module, middle) in middles.enumerated() {
      let level = probe[middle + drift * (Float(module) + 0.5)] - 128
      sums += SIMD3(level, level * level, module.isMultiple(of: 2) ? -level : level)
    }
    let modules = Float(middles.count)
    let spread = (max(sums.y * modules - sums.x * sums.x, 0) + modules * modules * Self.noise).squareRoot()
    return (isInverted ? -sums.z : sums.z) / spread
  }
}
