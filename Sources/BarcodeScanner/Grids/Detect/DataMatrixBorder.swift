import BarcodeModel
import Pixels

/// Finds a Data Matrix in a connected component: its solid L lies on the component's hull, and the two
/// clock tracks opposite give its size.
struct DataMatrixBorder {
  /// Pixels in the shortest arm: eight modules that can just be told apart.
  private static let shortestArm: Float = 12
  /// The smallest symbol's component has at least this many runs, while most letters have fewer.
  static let fewestRuns: Int = 30
  /// Runs to a row of the component. Outlines and blots have fewer.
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
  /// Below this the tracks may be unevenly spaced, which matters only in a symbol of some size.
  private static let plainClock: Float = 0.78
  private static let fewestUnevenModules: Float = 9
  /// How far a steep slant may move the free corner, as a share of each arm.
  private static let mostSlantShift: Float = 0.55
  /// A module's longer side against its shorter, at an ordinary slant and at a steep one.
  private static let mostModuleRatio: (usual: Float, steep: Float) = (2.1, 3.5)

  let layer: BinaryImage.Layer
  /// The same level, in grey.
  let probe: Probe
  let isInverted: Bool
  let meter: WorkMeter

  /// In the level's pixels, with how plainly its clock tracks show.
  func find(in component: [RunTable.Run]) -> (outline: SymbolOutline, score: Float)? {
    let height = Float(component[component.count - 1].row - component[0].row + 1)
    guard height >= Self.shortestArm, Float(component.count) > Self.leastRunsPerRow * height else {
      return nil
    }
    meter.charge(component.count * 30)
    guard Self.mayHoldSymbol(component) else { return nil }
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
      if let found = clocks(in: frame, estimate: estimate), found.score > best?.score ?? Self.leastClock {
        best = found
      }
      guard best?.score ?? 0 < Self.plainClock else { continue }
      // The hull runs on from each arm's end along a clock track.
      let tracks = (top: hull[left + 2] - hull[left + 1], right: hull[bottom - 1] - hull[bottom])
      if let found = slantedClocks(in: frame, along: tracks, estimate: estimate),
        found.score > best?.score ?? Self.leastClock
      {
        best = found
      }
    }
    return best
  }

  /// The rows through a symbol's middle cross its L and several of its modules, and a letter's rows do not.
  private static func mayHoldSymbol(_ component: [RunTable.Run]) -> Bool {
    zip(component, component.dropFirst(fewestRunsInRow - 1)).count { $0.row == $1.row } >= fewestSuchRows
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

  private static func shapes(in frame: Axes, near estimate: Point, mostModuleRatio: Float) -> [SymbolShape] {
    let lengths = Point(frame.u.length, frame.v.length)
    return DataMatrixSearch.shapes.filter { shape in
      let module = lengths / shape.size
      let ratio = shape.size / estimate
      return modules.contains(module.min()) && module.max() < mostModuleRatio * module.min()
        && sizeDoubt.contains(ratio.x) && sizeDoubt.contains(ratio.y)
    }
  }

  /// Puts the free corner where the two tracks meet.
  private func slantedClocks(in frame: Axes, along tracks: (top: Point, right: Point), estimate: Point) -> (
    outline: SymbolOutline, score: Float
  )? {
    var corners = frame.quad(from: .zero, to: .one)
    let diagonal = corners.bottomRight - corners.topLeft
    corners.topRight =
      corners.topLeft + tracks.top * diagonal.cross(tracks.right) / tracks.top.cross(tracks.right)
    let shift = frame.locate(corners.topRight) - Point(1, 0)
    guard abs(shift.x) < Self.mostSlantShift, abs(shift.y) < Self.mostSlantShift else { return nil }
    let shapes = Self.shapes(in: frame, near: estimate, mostModuleRatio: Self.mostModuleRatio.steep)
    return SlantedClocks(probe: probe, isInverted: isInverted, meter: meter).fit(corners, among: shapes)
  }

  private func clocks(in frame: Axes, estimate: Point) -> (outline: SymbolOutline, score: Float)? {
    var best: (outline: SymbolOutline, score: Float)?
    for shape in Self.shapes(in: frame, near: estimate, mostModuleRatio: Self.mostModuleRatio.usual) {
      let across = frame.u / shape.size.x
      let down = frame.v / shape.size.y
      let top = clock(from: frame.origin, step: across, inwards: down, count: shape.columns)
      guard top.correlation > best?.score ?? Self.leastClock else { continue }
      let right = clock(from: frame[1, 1], step: -down, inwards: -across, count: shape.rows)
      let score = min(top.correlation, right.correlation)
      guard score > best?.score ?? Self.leastClock else { continue }
      var corners = frame.quad(from: .zero, to: .one)
      corners.topRight += across * top.stretch - down * right.stretch
      best = (SymbolOutline(shape: shape, corners: corners, isInverted: isInverted), score)
    }
    guard best?.score ?? 0 < Self.plainClock, estimate.min() >= Self.fewestUnevenModules else { return best }
    return unevenClocks(in: frame, estimate: estimate).map { ($0, Self.plainClock) } ?? best
  }

  /// Counts each clock track's edges, wherever they lie.
  private func unevenClocks(in frame: Axes, estimate: Point) -> SymbolOutline? {
    let tracks = ClockTrack(probe: probe, isInverted: isInverted, meter: meter)
    guard
      let top = tracks.follow(
        from: frame.origin, along: frame.u, inwards: frame.v / estimate.y, modules: estimate.x),
      let right = tracks.follow(
        from: frame[1, 1], along: -frame.v, inwards: -frame.u / estimate.x, modules: estimate.y)
    else { return nil }
    let shape = SymbolShape(family: .dataMatrix, columns: top.stops.count - 1, rows: right.stops.count - 1)
    guard DataMatrixSearch.shapes.contains(shape) else { return nil }
    var corners = frame.quad(from: .zero, to: .one)
    corners.topRight += frame.u * (top.length - 1) - frame.v * (right.length - 1)
    let rows = right.stops.reversed().map { 1 - $0 }
    return SymbolOutline(shape: shape, corners: corners, isInverted: isInverted, stops: (top.stops, rows))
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
  private func clock(from corner: Point, step: Point, inwards: Point, count: Int) -> (
    correlation: Float, stretch: Float
  ) {
    var best: (correlation: Float, stretch: Float) = (-1, 0)
    let scale = max(1, Float(count) / 24)
    let track = ClockTrack(probe: probe, isInverted: isInverted, meter: meter)
    for sideways in Self.cornerShifts {
      for stretch in Self.cornerShifts {
        let stride = step + (step * stretch + inwards * sideways) * scale / Float(count)
        meter.charge(count * 8)
        let alternation = track.correlation(count: count) { corner + inwards / 2 + stride * $0 }
        // Of equally good tracks, the one nearest to the parallelogram is the likeliest.
        let correlation = alternation - 0.03 * (abs(sideways) + abs(stretch))
        if correlation > best.correlation { best = (correlation, stretch * scale) }
      }
      // Its first half lies near the fixed corner, so a true track shows something at once.
      if best.correlation < Self.leastClock / 3 { break }
    }
    return best
  }
}
