import Pixels
import TestSupport

/// A short clip in which codes come, move and go over clutter. Each code keeps to a quarter of the view.
struct Scene {
  private typealias Place = (x: Int, y: Int)

  /// One prop's way through the clip.
  private struct Path {
    let prop: Prop
    let frames: Range<Int>
    let start: Place
    let end: Place
  }

  private static let quarter: PixelSize = PixelSize(width: 400, height: 400)
  private static let size: PixelSize = PixelSize(width: 2 * quarter.width, height: 2 * quarter.height)
  private static let frameCount: Int = 20

  /// A Y4M file. All are of one length.
  let clip: [UInt8]
  let values: Set<Value>
  /// A sharp QR code that is in every frame, and so must be read.
  let plainValue: Value?

  /// Still clutter alone, which lets the daemon rest.
  static func empty(using random: inout SeededGenerator) -> Scene {
    Scene(paths: [], background: clutter(using: &random))
  }

  static func busy(using random: inout SeededGenerator) throws -> Scene {
    var paths: [Path] = []
    for corner in (0..<4).shuffled(using: &random).prefix(random.number(2..<5)) {
      let isPlain = paths.isEmpty
      let conditions = Prop.Condition.allCases
      let prop = try Prop(
        kind: isPlain ? 0 : random.number(Prop.kinds.indices),
        condition: isPlain ? .sharp : conditions[random.number(conditions.indices)], using: &random)
      let entrance = random.number(0..<frameCount / 2)
      let frames = isPlain ? 0..<frameCount : entrance..<random.number(entrance + 1..<frameCount + 1)
      let start = place(for: prop, inQuarter: corner, using: &random)
      let end = place(for: prop, inQuarter: corner, using: &random)
      paths.append(Path(prop: prop, frames: frames, start: start, end: end))
    }
    return Scene(paths: paths, background: clutter(using: &random))
  }

  private init(paths: [Path], background: Image) {
    let frames = (0..<Self.frameCount).map { Self.frame($0, paths: paths, background: background).pixels }
    clip = y4m("W\(Self.size.width) H\(Self.size.height) F30:1 Cmono XCOLORRANGE=FULL", frames: frames)
    values = Set(paths.map(\.prop.value))
    plainValue = paths.first?.prop.value
  }

  private static func place(for prop: Prop, inQuarter corner: Int, using random: inout SeededGenerator)
    -> Place
  {
    let x = corner % 2 * quarter.width + random.number(0..<quarter.width - prop.image.size.width)
    let y = corner / 2 * quarter.height + random.number(0..<quarter.height - prop.image.size.height)
    return (x, y)
  }

  private static func frame(_ index: Int, paths: [Path], background: Image) -> Image {
    Image(size: size, format: .gray) { view in
      background.withView { $0.copy(to: view) }
      for path in paths where path.frames.contains(index) {
        let x = path.start.x + (path.end.x - path.start.x) * index / frameCount
        let y = path.start.y + (path.end.y - path.start.y) * index / frameCount
        path.prop.image.withView { $0.copy(to: view.cropped(x: x..<x + $0.width, y: y..<y + $0.height)) }
      }
    }
  }

  /// Patches of stripes and of speckles, which pass for linear and for square codes.
  private static func clutter(using random: inout SeededGenerator) -> Image {
    let side = 120
    return Image(size: size, format: .gray) { view in
      view.fill(UInt8(random.number(150..<256)))
      for _ in 0..<random.number(0..<12) {
        let left = random.number(0..<size.width - side)
        let top = random.number(0..<size.height - side)
        let cellWidth = random.number(2..<7)
        let cellHeight = random.isOne(in: 2) ? side : cellWidth
        let ink = UInt8(random.number(0..<100))
        for y in stride(from: top, through: top + side - cellHeight, by: cellHeight) {
          for x in stride(from: left, through: left + side - cellWidth, by: cellWidth)
          where random.isOne(in: 2) {
            view.cropped(x: x..<x + cellWidth, y: y..<y + cellHeight).fill(ink)
          }
        }
      }
    }
  }
}
