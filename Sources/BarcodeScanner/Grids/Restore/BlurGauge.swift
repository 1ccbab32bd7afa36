import BarcodeModel
import Pixels

/// Measures the blur of a squarish candidate from its steepest edges.
final class BlurGauge {
  /// Cameras and resampling blur every edge by about this many pixels.
  static let ordinaryBlur: Float = 1.5
  /// Blur narrower than this many modules does not stop the plain attempts.
  private static let harmlessBlur: Float = 0.3
  /// With less contrast, noise outweighs what restoring could bring back.
  private static let leastContrast: Int = 50
  /// A blur this many pixels wide is measured again with coarser samples, which steadies it against noise.
  private static let wideBlur: Float = 2.5
  /// The side of the part that is measured: in samples at most, and as a share of the box.
  private static let window: (samples: Float, share: Float) = (100, 0.7)
  /// One slope in this many is steeper than the one that counts.
  private static let outliers: Int32 = 250

  private let cutter: PatchCutter = PatchCutter()
  private let slopes: Scratch<UInt8> = Scratch()

  /// Says whether there is blur worth undoing, and how wide it is.
  func measure(_ candidate: Candidate, in pyramid: Pyramid) -> Miss {
    var width = measure(candidate, in: pyramid, step: 1)
    if width.x >= Self.wideBlur {
      width = measure(
        candidate, in: pyramid, step: max(1, min(candidate.module.min() / 5, width.x / Self.ordinaryBlur)))
    }
    // The softness of a sharp picture matters only to modules of two or three pixels.
    let isTooSoft = width.x > 0 && candidate.isFineAndSquare && candidate.kind == .matrix
    guard isTooSoft || width.x > max(Self.ordinaryBlur, Self.harmlessBlur * candidate.module.min()) else {
      return Miss(.notBlurred, measured: width.x)
    }
    return Miss(.blurred, measured: width.x, blur: width)
  }

  /// The deviation in pixels, along and across the candidate's streak.
  private func measure(_ candidate: Candidate, in pyramid: Pyramid, step: Float) -> Point {
    let side = min(candidate.extent.min(), Self.window.samples * step) * Self.window.share
    let along = candidate.streak == .zero ? Point(1, 0) : candidate.streak.unit
    let box = Quad(centre: candidate.box.centre, across: along * side, down: along.perpendicular * side)
    let cut = cutter.cut(box, from: pyramid, step: Point(step, step), margin: .zero)
    let patch = cut.pixels
    guard cut.contrast > Self.leastContrast, min(patch.width, patch.height) > 4 else { return .zero }
    let steps = slopes.view(PixelSize(width: patch.width - 2, height: patch.height - 2))
    func steepest(_ offset: Int) -> Float {
      for y in 0..<steps.height {
        let row = patch.row(y + 1) + 1
        for x in 0..<steps.width { steps.row(y)[x] = UInt8(abs(Int(row[x + offset]) - Int(row[x - offset]))) }
      }
      return max(1, Float(steps.range(tail: Self.outliers).upperBound)) / 2
        / Float(PixelView.paper - PixelView.ink)
    }
    return step / (Point(steepest(1), steepest(patch.stride)) * (2 * Float.pi).squareRoot())
  }
}
