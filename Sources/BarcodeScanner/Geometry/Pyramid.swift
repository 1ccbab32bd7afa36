import BarcodeModel
import CKernels
import Pixels

/// A picture at full size and at each half of that, from which straightened patches are cut.
final class Pyramid {
  /// A level smaller than this could not hold a symbol.
  private static let smallestSide: Int = 32

  private(set) var levels: [PixelView] = []
  private var storage: [Scratch<UInt8>] = []

  var size: PixelSize { levels[0].size }

  /// `luma` must stay valid for as long as the pyramid is used.
  func build(from luma: PixelView) {
    levels.removeAll(keepingCapacity: true)
    levels.append(luma)
    while let last = levels.last, min(last.width, last.height) >= 2 * Self.smallestSide {
      if storage.count < levels.count { storage.append(Scratch()) }
      let half = storage[levels.count - 1].view(PixelSize(width: last.width / 2, height: last.height / 2))
      last.halve(into: half)
      levels.append(half)
    }
  }

  func contains(_ point: Point) -> Bool {
    point.x >= 0 && point.y >= 0 && point.x <= Float(size.width) && point.y <= Float(size.height)
  }

  /// The coarsest level whose pixels are not much larger than `step`.
  func level(forStep step: Float) -> Int {
    var level = 0
    while level + 1 < levels.count, Float(2 << level) <= step * 1.25 { level += 1 }
    return level
  }

  /// Fills `patch` by bilinear sampling. Beyond the picture it is `outside`, or else the nearest pixel.
  func cut(_ patch: PixelView, along axes: Axes, level: Int? = nil, outside: UInt8? = nil) {
    fill(patch, along: axes, level: level, outside: outside, samplesInside: true)
  }

  /// Sets what lies beyond the picture to `outside`, in a patch that has been cut along these axes.
  func paintBeyond(_ patch: PixelView, along axes: Axes, _ outside: UInt8) {
    fill(patch, along: axes, level: nil, outside: outside, samplesInside: false)
  }

  private func fill(_ patch: PixelView, along axes: Axes, level: Int?, outside: UInt8?, samplesInside: Bool) {
    let level = level ?? self.level(forStep: min(axes.u.length, axes.v.length))
    let source = levels[level]
    let scale = 65536 / Float(1 << level)
    // Positions are 16.16 fixed point, measured from the first pixel's centre.
    func fixed(_ point: Point) -> (x: Int, y: Int) {
      (Int(exactly: (point.x * scale).rounded()) ?? 0, Int(exactly: (point.y * scale).rounded()) ?? 0)
    }
    let step = fixed(axes.u)
    let (maxX, maxY) = ((source.width - 1) << 16, (source.height - 1) << 16)
    for row in 0..<patch.height {
      let start = fixed(axes[0.5, Float(row) + 0.5])
      func position(_ column: Int) -> (x: Int, y: Int) {
        (start.x &- 0x8000 &+ step.x &* column, start.y &- 0x8000 &+ step.y &* column)
      }
      let target = patch.row(row)
      /// Sets a pixel that lies at or beyond the border, and says whether it did.
      func setAtBorder(_ column: Int) -> Bool {
        let (x, y) = position(column)
        if x >= 0, y >= 0, x < maxX, y < maxY { return false }
        let isBeyond = x < -0x8000 || y < -0x8000 || x > maxX + 0x8000 || y > maxY + 0x8000
        let (nearX, nearY) = (min(max(x, 0), maxX), min(max(y, 0), maxY))
        target[column] =
          (isBeyond ? outside : nil) ?? source.row((nearY &+ 0x8000) >> 16)[(nearX &+ 0x8000) >> 16]
        return true
      }
      var (first, end) = (0, patch.width)
      while first < end, setAtBorder(first) { first += 1 }
      while first < end, setAtBorder(end - 1) { end -= 1 }
      guard samplesInside else { continue }
      let (x, y) = position(first)
      ckernels_sample_line(source.base, source.stride, x, y, step.x, step.y, target + first, end - first)
    }
  }
}
