import BarcodeModel
import Pixels

/// Tells where the view has changed since the last frame.
final class ChangeDetector {
  /// The view is compared in blocks of 16 × 16 pixels, which averages sensor noise away.
  static let level: Int = 4
  private static let leastChange: Int = 8
  /// A symbol moves together with its label, which is taken to reach this much farther.
  private static let labelScale: Float = 1.9
  /// A place is restless if this share of its blocks changed.
  private static let restlessShare: Float = 0.15
  /// Fewer changed blocks than this are no label, and more than this are a moving camera.
  private static let areaBlocks: ClosedRange<Int> = 12...600
  /// Changes this many blocks apart belong together.
  private static let areaGap: Float = 2.5

  private let storage: Scratch<UInt8> = Scratch()
  private var size: PixelSize?
  /// The centres of the blocks that changed. Nil when there was nothing to compare with.
  private var changes: [Point]?
  private var side: Float = 1

  func compare(_ pyramid: Pyramid) {
    let level = min(Self.level, pyramid.levels.count - 1)
    let now = pyramid.levels[level]
    let before = storage.view(now.size)
    side = Float(1 << level)
    changes = size == now.size ? Self.blocks(differing: now, before).map { ($0 + 0.5) * side } : nil
    now.copy(to: before)
    size = now.size
  }

  func hasChanged(within box: Quad) -> Bool {
    let reach = grown(box, by: 1)
    return changes?.contains(where: reach.contains) ?? true
  }

  func hasChanged(apartFrom followed: [Barcode]) -> Bool {
    let labels = followed.map { grown($0.corners, by: Self.labelScale) }
    return changes?.contains { block in !labels.contains { $0.contains(block) } } ?? true
  }

  /// Whether a good part of what lies in a box has changed.
  func isRestless(_ box: Quad) -> Bool {
    Float(changes?.count(where: box.contains) ?? 0) * side * side > Self.restlessShare * box.area
  }

  /// The upright boxes around groups of changes, where the rest of the view is still.
  func restlessAreas() -> [Quad] {
    guard let changes, Self.areaBlocks.contains(changes.count) else { return [] }
    let gap = Self.areaGap * side
    var groups: [(low: Point, high: Point, count: Int)] = []
    for block in changes {
      var joined = (low: block, high: block, count: 1)
      groups.removeAll { group in
        guard all(joined.low .< group.high + gap), all(joined.high .> group.low - gap) else { return false }
        joined.low = pointwiseMin(joined.low, group.low)
        joined.high = pointwiseMax(joined.high, group.high)
        joined.count += group.count
        return true
      }
      groups.append(joined)
    }
    let view = Axes(origin: .zero, u: Point(1, 0), v: Point(0, 1))
    return groups.filter { Self.areaBlocks.contains($0.count) }.map { view.quad(from: $0.low, to: $0.high) }
      .filter(isRestless)
  }

  /// By a factor, and then by a block on each side.
  private func grown(_ quad: Quad, by scale: Float) -> Quad {
    func grown(_ edge: Point) -> Point { edge.unit * (edge.length * scale + 2 * side) }
    return Quad(centre: quad.centre, across: grown(quad.across), down: grown(quad.down))
  }

  private static func blocks(differing now: PixelView, _ before: PixelView) -> [Point] {
    var blocks: [Point] = []
    for y in 0..<now.height {
      for x in 0..<now.width where abs(Int(now.row(y)[x]) - Int(before.row(y)[x])) >= leastChange {
        blocks.append(Point(Float(x), Float(y)))
      }
    }
    return blocks
  }
}
