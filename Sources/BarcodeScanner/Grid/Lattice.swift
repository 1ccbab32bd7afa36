import BarcodeModel
import Glibc
import Pixels

/// Finds where the modules of a matrix symbol lie in a roughly upright patch.
///
/// Edges fall only between modules, so their strength repeats with the grid, whatever the data. The
/// phase of that repeat is followed outwards from the centre, which also follows perspective and curves.
final class Lattice {
  /// Modules between the mesh's nodes.
  private static let spacing: Int = 4
  /// Half the width, in modules, of the window in which a node looks for the phase.
  private static let reach: Float = 4.5
  /// Below this share of the edges' strength, a repeat is chance.
  private static let leastRegularity: Float = 0.07

  /// Pitches tried, from 1.4 down to 0.57 times the expected one. A multiple of four.
  private static let pitchCount: Int = 36

  /// How many modules the mesh spans.
  private(set) var size: PixelSize = PixelSize(width: 0, height: 0)
  /// The module size at the centre, in the patch's pixels.
  private(set) var pitch: Point = .zero

  /// How plainly the last patch repeated, in the weaker of its two directions.
  private(set) var regularity: Float = 0

  private let nodeStorage: Scratch<Node> = Scratch()
  private let spectrum: Scratch<Float> = Scratch()
  private let projections: Scratch<Float> = Scratch()
  private var nodes: UnsafeMutablePointer<Node>
  private var half: (x: Int, y: Int) = (0, 0)

  private struct Node {
    var position: Point
    /// The way to the next node across, and to the next one down.
    var across: Point
    var down: Point
  }

  init() { nodes = nodeStorage.take(1) }

  /// Finds the pitch alone. Fails when the patch shows no grid with a pitch near `expected`.
  func measure(_ patch: PixelView, expected: Float) -> Bool {
    regularity = 1
    guard let across = findPitch(patch, isDown: false, expected: expected),
      let down = findPitch(patch, isDown: true, expected: expected)
    else { return false }
    pitch = Point(across, down)
    return true
  }

  /// Finds the pitch and lays the mesh over the whole patch.
  func fit(_ patch: PixelView, expected: Float) -> Bool {
    guard measure(patch, expected: expected) else { return false }
    let step = pitch * Float(Self.spacing)
    half = (Int(Float(patch.width) / 2 / step.x) + 1, Int(Float(patch.height) / 2 / step.y) + 1)
    size = PixelSize(width: 2 * half.x * Self.spacing, height: 2 * half.y * Self.spacing)
    nodes = nodeStorage.take((2 * half.x + 1) * (2 * half.y + 1))

    var centre = Node(
      position: Point(Float(patch.width), Float(patch.height)) / 2, across: Point(step.x, 0),
      down: Point(0, step.y))
    centre.position += correction(at: centre, in: patch, trust: 0)
    self[0, 0] = centre
    for y in 0...half.y {
      for x in 0...half.x where x + y > 0 {
        for (signX, signY) in [(1, 1), (-1, 1), (1, -1), (-1, -1)]
        where (x > 0 || signX > 0) && (y > 0 || signY > 0) {
          grow(x * signX, y * signY, in: patch)
        }
      }
    }
    return true
  }

  /// Where a point of the grid, counted in modules from its top left, lies in the patch.
  func position(of module: Point) -> Point {
    let scaled = module / Float(Self.spacing)
    let (x, y) = (min(max(Int(scaled.x), 0), 2 * half.x - 1), min(max(Int(scaled.y), 0), 2 * half.y - 1))
    let (fraction, node, below) = (
      scaled - Point(Float(x), Float(y)), nodes + y * (2 * half.x + 1) + x, 2 * half.x + 1
    )
    let top = node[0].position + (node[1].position - node[0].position) * fraction.x
    let bottom = node[below].position + (node[below + 1].position - node[below].position) * fraction.x
    return top + (bottom - top) * fraction.y
  }

  private subscript(x: Int, y: Int) -> Node {
    get { nodes[(y + half.y) * (2 * half.x + 1) + x + half.x] }
    set { nodes[(y + half.y) * (2 * half.x + 1) + x + half.x] = newValue }
  }

  /// Places a node from its neighbours nearer the centre, and lets what it sees there bend the mesh.
  private func grow(_ x: Int, _ y: Int, in patch: PixelView) {
    let (dx, dy) = (x.signum(), y.signum())
    var (beside, above) = (self[x - dx, dx == 0 ? y - dy : y], self[dy == 0 ? x - dx : x, y - dy])
    beside.position += dx == 0 ? beside.down * Float(dy) : beside.across * Float(dx)
    above.position += dy == 0 ? above.across * Float(dx) : above.down * Float(dy)
    var node = Node(
      position: (beside.position + above.position) / 2, across: (beside.across + above.across) / 2,
      down: (beside.down + above.down) / 2)
    node.position += correction(at: node, in: patch, trust: 0.04)
    if dx != 0 { node.across += ((node.position - self[x - dx, y].position) * Float(dx) - node.across) * 0.5 }
    if dy != 0 { node.down += ((node.position - self[x, y - dy].position) * Float(dy) - node.down) * 0.5 }
    self[x, y] = node
  }

  /// The shift that puts a node on the nearest corner between modules. Where there are few edges,
  /// `trust` holds it to where it was expected.
  private func correction(at node: Node, in patch: PixelView, trust: Float) -> Point {
    let local = pointwiseMax(Point(node.across.x, node.down.y) / Float(Self.spacing), pitch / 2)
    let (low, high) = (node.position - local * Self.reach, node.position + local * Self.reach)
    guard all(low .> -1e4), all(high .< 1e4), all(low .< high) else { return .zero }
    let (columns, rows) = (
      (Int(low.x)..<Int(high.x)).clamped(to: 0..<patch.width - 1),
      (Int(low.y)..<Int(high.y)).clamped(to: 0..<patch.height - 1)
    )
    guard columns.count > 4, rows.count > 4 else { return .zero }
    let (across, down) = project(patch, columns, rows)
    func shift(_ strengths: UnsafeBufferPointer<Float>, first: Int, centre: Float, pitch: Float) -> Float {
      // The difference between pixels i and i + 1 lies at i + 1.
      var wave = Self.wave(strengths, pitch: pitch, offset: Float(first + 1) - centre)
      wave.x += trust * 2000 * Float(columns.count * rows.count) / pitch
      return atan2(wave.y, wave.x) / (2 * .pi) * pitch
    }
    return Point(
      shift(across, first: columns.lowerBound, centre: node.position.x, pitch: local.x),
      shift(down, first: rows.lowerBound, centre: node.position.y, pitch: local.y))
  }

  /// Edge strength summed down each column, and along each row, of a part of the patch.
  private func project(
    _ patch: PixelView, _ columns: Range<Int>, _ rows: Range<Int>
  ) -> (across: UnsafeBufferPointer<Float>, down: UnsafeBufferPointer<Float>) {
    let width = columns.count
    let across = projections.take(width + rows.count)
    let down = across + width
    across.update(repeating: 0, count: width)
    for (index, y) in rows.enumerated() {
      let (row, below) = (patch.row(y) + columns.lowerBound, patch.row(y + 1) + columns.lowerBound)
      // Two loops, as each vectorises alone and together they do not.
      for x in 0..<width {
        let step = Int32(row[x &+ 1]) &- Int32(row[x])
        across[x] += Float(step) * Float(step)
      }
      var sum: Int32 = 0
      for x in 0..<width {
        let step = Int32(Int16(below[x]) &- Int16(row[x]))
        sum &+= step &* step
      }
      down[index] = Float(sum)
    }
    return (
      UnsafeBufferPointer(start: across, count: width), UnsafeBufferPointer(start: down, count: rows.count)
    )
  }

  /// The part of `strengths` that repeats every `pitch`, as a complex number, under a tapered window.
  private static func wave(_ strengths: UnsafeBufferPointer<Float>, pitch: Float, offset: Float) -> Point {
    let turn = Point(angle: 2 * .pi / pitch)
    var (phase, sum) = (Point(angle: 2 * .pi * offset / pitch), Point.zero)

    for index in strengths.indices {
      sum += phase * (strengths[index] * taper(index, of: strengths.count))
      phase = Point(phase.x * turn.x - phase.y * turn.y, phase.x * turn.y + phase.y * turn.x)
    }
    return sum
  }

  private static func taper(_ index: Int, of count: Int) -> Float {
    let along = (Float(index) + 0.5) * (2 / Float(count)) - 1
    return 1 - along * along
  }

  /// The pitch that repeats best in four bands through the patch's middle.
  private func findPitch(_ patch: PixelView, isDown: Bool, expected: Float) -> Float? {
    let (length, depth) = isDown ? (patch.height, patch.width) : (patch.width, patch.height)
    let (reach, band) = (min(length / 2 - 1, Int(11 * expected)), min(depth / 6, Int(4 * expected)))
    guard reach > 4, band > 1 else { return nil }
    let along = length / 2 - reach..<length / 2 + reach
    func pitch(_ index: Float) -> Float { expected * 1.4 / (1 + index * 0.042) }
    let count = Self.pitchCount
    let powers = spectrum.take(4 * count)
    let (twiceCosines, last, beforeLast) = (powers + count, powers + 2 * count, powers + 3 * count)
    for index in 0..<count {
      (powers[index], twiceCosines[index]) = (0, 2 * cos(2 * .pi / pitch(Float(index))))
    }
    var total: Float = 1
    for start in stride(from: depth / 2 - 2 * band, to: depth / 2 + 2 * band, by: band) {
      let strengths =
        isDown
        ? project(patch, start..<start + band, along).down
        : project(patch, along, start..<start + band).across
      total += strengths.reduce(0, +) * 2 / 3
      // Goertzel's recurrence, for all pitches at once.
      last.update(repeating: 0, count: 2 * count)
      for sample in strengths.indices {
        let value = strengths[sample] * Self.taper(sample, of: strengths.count)
        for index in stride(from: 0, to: count, by: 4) {
          func load(_ from: UnsafePointer<Float>) -> SIMD4<Float> {
            UnsafeRawPointer(from + index).loadUnaligned(as: SIMD4<Float>.self)
          }
          let (one, two) = (load(last), load(beforeLast))
          UnsafeMutableRawPointer(last + index).storeBytes(
            of: value + load(twiceCosines) * one - two, as: SIMD4<Float>.self)
          UnsafeMutableRawPointer(beforeLast + index).storeBytes(of: one, as: SIMD4<Float>.self)
        }
      }
      for index in 0..<count {
        let (one, two) = (last[index], beforeLast[index])
        powers[index] += max(one * one + two * two - twiceCosines[index] * one * two, 0).squareRoot()
      }
    }
    // A peak must stand above its surroundings, since the data alone gives a slope towards long waves.
    func prominence(_ index: Int) -> Float {
      powers[index] - 0.25 * (powers[max(index - 4, 0)] + powers[min(index + 4, count - 1)])
    }
    var best = 1
    for index in 2..<count - 1 where prominence(index) > prominence(best) * 1.02 { best = index }
    // The fewer edges a window holds, the more regular they can be by chance.
    let chance = 1.2 / (Float(8 * reach * band).squareRoot() / expected)
    regularity = min(regularity, prominence(best) / total - chance)
    guard regularity > Self.leastRegularity else { return nil }
    let bend = powers[best - 1] - 2 * powers[best] + powers[best + 1]
    return pitch(
      Float(best) + (bend < 0 ? min(max((powers[best - 1] - powers[best + 1]) / (2 * bend), -1), 1) : 0))
  }
}
