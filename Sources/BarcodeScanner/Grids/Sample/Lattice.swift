import BarcodeModel
import Glibc
import Pixels

/// Finds where the modules of a matrix symbol lie in a roughly upright patch.
///
/// Edges fall only between modules, so their strength repeats with the grid, whatever the data. The
/// phase of that repeat is followed outwards from the centre, which also follows perspective and curves.
final class Lattice {
  /// Half the width, in modules, of the window in which a node looks for the phase.
  private static let reach: Float = 4.5
  /// Below this share of the edges' strength, a repeat is chance.
  private static let leastRegularity: Float = 0.07
  /// The edge strength for each pixel that holds a node where it was expected. It decides only in blank places.
  private static let inertia: Float = 80
  /// The share of a node's surprise that changes the spacing of the nodes beyond it.
  private static let adaptation: Float = 0.5
  private static let work: (measure: Int, perPixel: Int) = (40_000, 6)

  private struct Node {
    var position: Point
    /// The way to the next node across, and to the next one down.
    var across: Point
    var down: Point
  }

  private let pitches: PitchFinder = PitchFinder()
  private let projector: EdgeProjector = EdgeProjector()

  /// Finds the pitch alone. Fails when the patch shows no grid with a pitch near `expected`.
  func measure(_ patch: PixelView, expected: Float, meter: WorkMeter) throws(Miss) -> (
    pitch: Point, regularity: Float
  ) {
    meter.charge(Self.work.measure)
    let across = pitches.find(in: patch, isDown: false, expected: expected)
    guard across.regularity > Self.leastRegularity else { throw Miss(.noGrid, measured: across.regularity) }
    let down = pitches.find(in: patch, isDown: true, expected: expected)
    guard down.regularity > Self.leastRegularity else { throw Miss(.noGrid, measured: down.regularity) }
    return (Point(across.pitch, down.pitch), min(across.regularity, down.regularity))
  }

  /// Finds the pitch and lays a mesh over the whole patch.
  func fit(_ patch: PixelView, expected: Float, meter: WorkMeter) throws(Miss) -> Mesh {
    let (pitch, regularity) = try measure(patch, expected: expected, meter: meter)
    meter.charge(patch.size.area * Self.work.perPixel)
    let step = pitch * Float(Mesh.spacing)
    let middle = Point(Float(patch.width), Float(patch.height)) / 2
    let half = SIMD2<Int>(middle / step, rounding: .down) &+ 1

    var centre = Node(position: middle, across: Point(step.x, 0), down: Point(0, step.y))
    centre.position += correction(at: centre, in: patch, pitch: pitch, inertia: 0)
    var nodes = Plane(columns: 2 * half.x + 1, rows: 2 * half.y + 1, repeating: centre)
    for y in 0...half.y {
      for x in 0...half.x where x + y > 0 {
        for signs: SIMD2<Int> in [[1, 1], [-1, 1], [1, -1], [-1, -1]]
        where (x > 0 || signs.x > 0) && (y > 0 || signs.y > 0) {
          let offset = SIMD2(x, y) &* signs
          let outwards = SIMD2(offset.x.signum(), offset.y.signum())
          let at = half &+ offset
          nodes[at.x, at.y] = grown(at: at, outwards: outwards, from: nodes, in: patch, pitch: pitch)
        }
      }
    }
    return Mesh(nodes: nodes.map(\.position), pitch: pitch, regularity: regularity)
  }

  /// Places a node from its neighbours nearer the centre, and lets what it sees there bend the mesh.
  private func grown(
    at: SIMD2<Int>, outwards: SIMD2<Int>, from nodes: Plane<Node>, in patch: PixelView, pitch: Point
  ) -> Node {
    let beside = nodes[at.x - outwards.x, at.y]
    let above = nodes[at.x, at.y - outwards.y]
    var fromBeside = beside
    fromBeside.position += beside.across * Float(outwards.x)
    var fromAbove = above
    fromAbove.position += above.down * Float(outwards.y)
    // On the middle row and column there is only one such neighbour.
    if outwards.x == 0 { fromBeside = fromAbove }
    if outwards.y == 0 { fromAbove = fromBeside }
    var node = Node(
      position: (fromBeside.position + fromAbove.position) / 2,
      across: (fromBeside.across + fromAbove.across) / 2,
      down: (fromBeside.down + fromAbove.down) / 2)
    node.position += correction(at: node, in: patch, pitch: pitch, inertia: Self.inertia)
    if outwards.x != 0 {
      node.across += ((node.position - beside.position) * Float(outwards.x) - node.across) * Self.adaptation
    }
    if outwards.y != 0 {
      node.down += ((node.position - above.position) * Float(outwards.y) - node.down) * Self.adaptation
    }
    return node
  }

  /// The shift that puts a node on the nearest corner between modules.
  private func correction(at node: Node, in patch: PixelView, pitch: Point, inertia: Float) -> Point {
    let local = pointwiseMax(Point(node.across.x, node.down.y) / Float(Mesh.spacing), pitch / 2)
    let low = node.position - local * Self.reach
    let high = node.position + local * Self.reach
    guard low.min() > -1e4, high.max() < 1e4, all(low .< high) else { return .zero }
    let columns = (Int(low.x)..<Int(high.x)).clamped(to: 0..<patch.width - 1)
    let rows = (Int(low.y)..<Int(high.y)).clamped(to: 0..<patch.height - 1)
    guard columns.count > 4, rows.count > 4 else { return .zero }
    let (across, down) = projector.project(patch, columns: columns, rows: rows)
    func shift(_ strengths: EdgeProjector.Strengths, first: Int, centre: Float, pitch: Float) -> Float {
      // The difference between pixels i and i + 1 lies at i + 1.
      var wave = Self.wave(strengths, pitch: pitch, offset: Float(first + 1) - centre)
      wave.x += inertia * Float(columns.count * rows.count) / pitch
      return atan2(wave.y, wave.x) / (2 * .pi) * pitch
    }
    return Point(
      shift(across, first: columns.lowerBound, centre: node.position.x, pitch: local.x),
      shift(down, first: rows.lowerBound, centre: node.position.y, pitch: local.y))
  }

  /// The part of `strengths` that repeats every `pitch`, as a complex number, under a tapered window.
  private static func wave(_ strengths: EdgeProjector.Strengths, pitch: Float, offset: Float) -> Point {
    let turn = Point(angle: 2 * .pi / pitch)
    var phase = Point(angle: 2 * .pi * offset / pitch)
    var sum = Point.zero
    for index in strengths.indices {
      sum += phase * (strengths[index] * EdgeProjector.taper(index, of: strengths.count))
      phase = Point(phase.x * turn.x - phase.y * turn.y, phase.x * turn.y + phase.y * turn.x)
    }
    return sum
  }
}
