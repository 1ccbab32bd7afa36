import BarcodeModel
import Pixels

/// A few rows cut across a candidate's bars, which are averaged along the bars into profiles.
final class Strip {
  static let rows: Int = 20
  private static let longest: Float = 6000

  private(set) var axes: Axes = Axes(origin: .zero, u: .zero, v: .zero)
  private(set) var width: Int = 0

  private let pixels: Scratch<UInt8> = Scratch()
  private let sums: Scratch<Float> = Scratch()
  /// How far the bars lean, in samples a row: at the middle, and the change with each sample.
  private var lean: (middle: Float, change: Float) = (0, 0)

  private var patch: PixelView { pixels.view(PixelSize(width: width, height: Self.rows)) }

  /// `reach` is how far to go beyond each end of the box, as a share of its length.
  func cut(_ candidate: Candidate, from pyramid: Pyramid, reach: Float) {
    let box = candidate.box
    let length = box.across.length * (1 + 2 * reach) + 24 * candidate.module.x
    // Blur hides narrow bars and so inflates the estimate of the module; sample finely enough for that.
    let step = max(min(candidate.module.x / 3, max(1, candidate.module.x / 5)), 0.33, length / Self.longest)
    width = max(16, Int(length / step))
    let (u, v) = (box.across.unit * step, box.down * 0.8 / Float(Self.rows))
    axes = Axes(origin: box.centre - u * Float(width) / 2 - v * Float(Self.rows) / 2, u: u, v: v)
    pyramid.cut(patch, along: axes, level: pyramid.level(forStep: step))
    lean = (0, 0)
    for _ in 0..<2 { refineLean(over: min(1, box.across.length / length)) }
  }

  /// The middle of some rows, from 0 to 1.
  static func height(of rows: Range<Int>) -> Float {
    Float(rows.lowerBound + rows.upperBound) / Float(2 * Self.rows)
  }

  /// The mean of some rows, following the bars.
  func profile(of rows: Range<Int>) -> UnsafeBufferPointer<Float> {
    let profile = sums.take(2 * width)
    average(rows, into: profile)
    return UnsafeBufferPointer(start: profile, count: width)
  }

  /// From -1 to 1, how alike the edges above the middle are to those below. In print they differ.
  func sameness(over span: Range<Int>) -> Float {
    let upper = sums.take(2 * width)
    let lower = upper + width
    average(5..<8, into: upper)
    average(12..<15, into: lower)
    var sums = SIMD3<Float>.zero
    for x in span.dropLast(2) {
      let (a, b) = (upper[x + 2] - upper[x], lower[x + 2] - lower[x])
      sums += SIMD3(a * b, a * a, b * b)
    }
    return sums.x / max((sums.y * sums.z).squareRoot(), 1)
  }

  /// Where a sample of a profile lies in the picture, at a height from 0 to 1.
  func point(at sample: Float, height: Float) -> Point {
    let row = height * Float(Self.rows)
    return axes[sample + lean(at: sample) * (row - Float(Self.rows) / 2), row]
  }

  /// The direction of the bar at a sample, in the picture.
  func barDirection(at sample: Float) -> Point { (axes.v + axes.u * lean(at: sample)).unit }

  private func lean(at sample: Float) -> Float { lean.middle + lean.change * (sample - Float(width) / 2) }

  private func average(_ rows: Range<Int>, into profile: UnsafeMutablePointer<Float>) {
    let (patch, width) = (patch, width)
    profile.update(repeating: 0, count: width)
    let weight = 1 / Float(rows.count * 256)
    for y in rows {
      let (row, offset) = (patch.row(y), Float(y) + 0.5 - Float(Self.rows) / 2)
      var position = Int(lean(at: 0) * offset * 65536)
      let (step, limit) = (Int((1 + lean.change * offset) * 65536), (width - 1) << 16 - 1)
      for x in 0..<width {
        let at = min(max(position, 0), limit)
        let (left, right) = (Int(row[at >> 16]), Int(row[at >> 16 &+ 1]))
        profile[x] += Float(left << 8 &+ (right &- left) &* (at >> 8 & 255)) * weight
        position &+= step
      }
    }
  }

  /// Perspective fans the bars out. This fits the shift between two bands as a line along the strip.
  private func refineLean(over share: Float) {
    let upper = sums.take(2 * width)
    let lower = upper + width
    let isFirst = lean == (0, 0)
    let (middle, gap) = (Self.rows / 2, isFirst ? 0 : 3)
    average(middle - gap - 2..<middle - gap, into: upper)
    average(middle + gap..<middle + gap + 2, into: lower)
    var (weights, shifts) = (SIMD3<Float>.zero, SIMD2<Float>.zero)
    let margin = max(1, Int(Float(width) * (1 - share) / 2))
    for x in margin..<max(margin, width - margin) {
      let slope = (upper[x + 1] - upper[x - 1] + lower[x + 1] - lower[x - 1]) / 4
      let along = Float(x) - Float(width) / 2
      weights += slope * slope * SIMD3(1, along, along * along)
      shifts += slope * (upper[x] - lower[x]) * SIMD2(1, along)
    }
    let determinant = (weights.x * weights.z - weights.y * weights.y) * Float(2 * gap + 2)
    guard determinant > 1 else { return }
    lean.middle += min(max((shifts.x * weights.z - shifts.y * weights.y) / determinant, -2), 2)
    lean.change += min(max((shifts.y * weights.x - shifts.x * weights.y) / determinant, -0.01), 0.01)
  }
}
