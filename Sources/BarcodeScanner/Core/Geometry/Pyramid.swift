import BarcodeModel
import CKernels
import Pixels

/// A picture at full size and at each half of that, from which straightened patches are cut.
final class Pyramid {
  /// A level smaller than this could not hold a symbol.
  private static let smallestSide: Int = 32
  /// A level serves steps a little finer than its own pixels.
  private static let stepTolerance: Float = 1.25
  private static let workPerPixel: Int = 3

  /// Counts all the work that is done on this picture.
  let meter: WorkMeter
  private(set) var levels: [PixelView] = []
  /// Counts the pictures that it has held.
  private(set) var generation: Int = 0
  private var storage: [Scratch<UInt8>] = []

  init(meter: WorkMeter = WorkMeter()) { self.meter = meter }

  var size: PixelSize { levels[0].size }

  /// `luma` must stay valid for as long as the pyramid is used.
  func build(from luma: PixelView) {
    generation += 1
    levels.removeAll(keepingCapacity: true)
    levels.append(luma)
    while let last = levels.last, min(last.width, last.height) >= 2 * Self.smallestSide {
      if storage.count < levels.count { storage.append(Scratch()) }
      let half = storage[levels.count - 1].view(PixelSize(width: last.width / 2, height: last.height / 2))
      last.halve(into: half)
      levels.append(half)
    }
  }

  /// Shows the same picture as `other`, for as long as that holds it.
  func share(levelsOf other: Pyramid) { levels = other.levels }

  func contains(_ point: Point) -> Bool {
    point.x >= 0 && point.y >= 0 && point.x <= Float(size.width) && point.y <= Float(size.height)
  }

  /// The coarsest level whose pixels are not much larger than `step`.
  func level(forStep step: Float) -> Int {
    var level = 0
    while level + 1 < levels.count, Float(2 << level) <= step * Self.stepTolerance { level += 1 }
    return level
  }

  /// Reads single points, from the level that suits points `step` apart.
  func probe(forStep step: Float) -> Probe {
    let level = level(forStep: step)
    return Probe(levels[level], scale: 1 / Float(1 << level))
  }

  /// Fills `patch` by bilinear sampling. Beyond the picture it is the nearest pixel.
  func cut(_ patch: PixelView, along axes: Axes, level: Int? = nil) {
    meter.charge(patch.size.area * Self.workPerPixel)
    let level = level ?? self.level(forStep: min(axes.u.length, axes.v.length))
    let source = levels[level]
    // Positions are 16.16 fixed point, measured from the first pixel's centre.
    let scale = 65536 / Float(1 << level)
    let halfPixel = 0x8000
    func fixed(_ point: Point) -> SIMD2<Int> {
      let scaled = point * scale
      return abs(scaled.x) + abs(scaled.y) < 1e14 ? SIMD2(Int(scaled.x), Int(scaled.y)) : .zero
    }
    let step = fixed(axes.u)
    let limit = SIMD2((source.width - 1) << 16, (source.height - 1) << 16)
    for row in 0..<patch.height {
      let line = FixedLine(
        start: fixed(axes[0.5, Float(row) + 0.5]) &- halfPixel, step: step, count: patch.width)
      let target = patch.row(row)
      let inside = line.points(from: .zero, to: limit &- 1)
      for border in [0..<inside.lowerBound, inside.upperBound..<patch.width] {
        for column in border {
          let point = line[column]
          let x = (min(max(point.x, 0), limit.x) &+ halfPixel) >> 16
          let y = (min(max(point.y, 0), limit.y) &+ halfPixel) >> 16
          target[column] = source.row(y)[x]
        }
      }
      let first = line[inside.lowerBound]
      ckernels_sample_line(
        source.base, source.stride, source.row(source.height - 1) + source.width, first.x, first.y, step.x,
        step.y, target + inside.lowerBound, inside.count
      )
    }
  }
}
