import BarcodeModel
import CKernels
import Pixels

/// The means, variances and covariance of the levels in two rectangles of one size.
struct Comparison {
  /// A variance of this much is noise, which keeps two blank places from being alike.
  private static let noise: Float = 0.05
  /// Bars keep this share of their contrast along their length. What has less may be their ghost in blank paper.
  private static let leastGain: Float = 0.447

  private(set) var means: Point = .zero
  private(set) var variances: Point = .zero
  private(set) var covariance: Float = 0

  /// The rectangles are given by their top left corners. Columns beyond a multiple of eight are left out.
  init(_ ours: PixelView, at first: SIMD2<Int>, _ theirs: PixelView, at second: SIMD2<Int>, size: SIMD2<Int>)
  {
    let width = size.x & ~7
    guard width > 0, size.y > 0 else { return }
    let sums = ckernels_moments(
      ours.row(first.y) + first.x, ours.stride, theirs.row(second.y) + second.x, theirs.stride, width, size.y)
    let count = width &* size.y
    let scale = 1 / Float(count)
    func central(_ products: UInt32, _ one: UInt32, _ other: UInt32) -> Float {
      Float(Int(products) &* count &- Int(one) &* Int(other)) * scale * scale
    }
    means = Point(Float(sums.ours), Float(sums.theirs)) * scale
    variances = Point(
      central(sums.our_squares, sums.ours, sums.ours), central(sums.their_squares, sums.theirs, sums.theirs))
    covariance = central(sums.products, sums.ours, sums.theirs)
  }

  var correlation: Float {
    covariance / ((variances.x + Self.noise) * (variances.y + Self.noise)).squareRoot()
  }
  /// Lowered where the second rectangle has far less contrast than the first.
  var strictCorrelation: Float { correlation * min(gain / Self.leastGain, 1) }

  /// The second rectangle's contrast, as a share of the first's.
  var gain: Float { (variances.y / (variances.x + Self.noise)).squareRoot() }
  /// The variance of their difference.
  var difference: Float { variances.x + variances.y - 2 * covariance }
}

/// The shift within `reach` that scores best. Stripes fit equally well all along their length, so each pixel of it
/// costs `penalty`.
func bestShift(within reach: Int, penalty: Float, score: (SIMD2<Int>) -> Float) -> SIMD2<Int> {
  var best = (shift: SIMD2<Int>.zero, score: -Float.infinity)
  for y in -reach...reach {
    for x in -reach...reach {
      let score = score(SIMD2(x, y)) - penalty * Point(Float(x), Float(y)).length
      if score > best.score { best = (SIMD2(x, y), score) }
    }
  }
  return best.shift
}
