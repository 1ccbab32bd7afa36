import BarcodeModel
import Pixels

/// Tells where the view has changed since the last frame, apart from what the camera's own shake does to it.
final class ChangeDetector {
  /// The view is compared in blocks of 16 × 16 pixels, which averages sensor noise away.
  static let level: Int = 4
  /// In grey levels: a change, and one that is only just more than noise.
  private static let leastChange: (clear: Int, faint: Int) = (8, 3)
  /// The camera is moving if there are faint changes in this many of eight by eight parts of the view.
  private static let movingParts: Int = 32
  /// Shake moves thin things from block to block. So then a change is this many levels beyond what the neighbours
  /// showed, in this many blocks.
  private static let leastShakenChange: (levels: Float, blocks: Int) = (24, 12)
  /// A symbol moves together with its label, which is taken to reach this much farther.
  private static let labelScale: Float = 1.9
  /// A view is idle once a picture's whole budget has had time to be spent on its last change.
  private static let idleFrames: Int = 30
  /// A place is restless if this share of its blocks changed.
  private static let restlessShare: Float = 0.15
  /// Fewer changed blocks than this are no label, and more than this are a camera that pans.
  private static let areaBlocks: ClosedRange<Int> = 12...600

  private(set) var isCameraMoving: Bool = false
  /// Frames since anything changed, other than the symbols that are being followed.
  private(set) var quietFrames: Int = 0
  private var previous: Miniature?
  /// The centres of the blocks that changed.
  private var changes: [Point] = []
  private var side: Float = 1

  var isIdle: Bool { quietFrames > Self.idleFrames }

  func compare(_ pyramid: Pyramid, following symbols: [Quad]) {
    let level = min(Self.level, pyramid.levels.count - 1)
    let now = pyramid.levels[level]
    side = Float(1 << level)
    defer { previous = Miniature(size: now.size, fill: now.copy) }
    guard let before = previous, before.pixels.size == now.size else {
      changes = []
      isCameraMoving = true
      quietFrames = 0
      return
    }
    let labels = symbols.map { grown($0, by: Self.labelScale) }
    func isOnLabel(_ point: Point) -> Bool { labels.contains { $0.contains(point) } }
    var blocks: [SIMD2<Int>] = []
    var parts: UInt64 = 0
    for y in 0..<now.height {
      let (row, oldRow) = (now.row(y), before.pixels.row(y))
      for x in 0..<now.width {
        let change = abs(Int(row[x]) &- Int(oldRow[x]))
        guard change >= Self.leastChange.faint else { continue }
        if change >= Self.leastChange.clear { blocks.append(SIMD2(x, y)) }
        let part: UInt64 = 1 << (8 * (8 * y / now.height) + 8 * x / now.width)
        if parts & part == 0, !isOnLabel(centre(of: SIMD2(x, y))) { parts |= part }
      }
    }
    isCameraMoving = parts.nonzeroBitCount >= Self.movingParts
    if isCameraMoving { blocks.removeAll { Self.wasNear($0, in: before, level: Float(now.row($0.y)[$0.x])) } }
    changes = blocks.map(centre)
    let fewest = isCameraMoving ? Self.leastShakenChange.blocks : 1
    quietFrames = changes.count { !isOnLabel($0) } < fewest ? quietFrames + 1 : 0
  }

  /// A shift of less than a block gives each block a level between those of its neighbours.
  private static func wasNear(_ block: SIMD2<Int>, in before: Miniature, level: Float) -> Bool {
    var darkest = Float.infinity
    var lightest = -Float.infinity
    for y in -1...1 {
      for x in -1...1 {
        let neighbour = before[block &+ SIMD2(x, y)]
        darkest = min(darkest, neighbour)
        lightest = max(lightest, neighbour)
      }
    }
    return level > darkest - leastShakenChange.levels && level < lightest + leastShakenChange.levels
  }

  func hasChanged(within box: Quad) -> Bool {
    isCameraMoving || changes.contains(where: grown(box, by: 1).contains)
  }

  /// Whether a good part of what lies in a box has changed.
  func isRestless(_ box: Quad) -> Bool {
    Float(changes.count(where: box.contains)) * side * side > Self.restlessShare * box.area
  }

  /// The upright box around the changes, if they lie together and the rest of the view is still.
  var restlessArea: Quad? {
    guard Self.areaBlocks.contains(changes.count) else { return nil }
    let box = Axes().quad(
      from: changes.reduce(changes[0], pointwiseMin), to: changes.reduce(changes[0], pointwiseMax))
    return isRestless(box) ? box : nil
  }

  /// By a factor, and then by a block on each side.
  private func grown(_ quad: Quad, by scale: Float) -> Quad {
    func grown(_ edge: Point) -> Point { edge.unit * (edge.length * scale + 2 * side) }
    return Quad(centre: quad.centre, across: grown(quad.across), down: grown(quad.down))
  }

  private func centre(of block: SIMD2<Int>) -> Point { (Point(block) + 0.5) * side }
}
