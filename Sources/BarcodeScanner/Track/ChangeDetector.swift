import BarcodeModel
import Pixels

/// Tells where the view has changed since the last frame.
final class ChangeDetector {
  /// The view is compared in blocks of 16 × 16 pixels, which averages sensor noise away.
  private static let level: Int = 4
  private static let leastChange: Int = 8
  /// A symbol moves together with its label, which is taken to reach this much farther.
  private static let labelScale: Float = 1.9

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
