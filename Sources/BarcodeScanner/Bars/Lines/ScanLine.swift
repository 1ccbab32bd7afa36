import BarcodeModel
import Glibc

/// A band across bars, whose pixels are averaged along the bars into a profile.
struct ScanLine {
  /// Sample `i` lies at `origin + step * (i + 0.5)`.
  var origin: Point
  var step: Point
  var count: Int
  /// One pixel along the bar at the origin, and how that changes with each sample: perspective fans bars out.
  var down: Point
  var fan: Point = .zero
  /// In pixels along the bars.
  var thickness: Float
  /// Whether it takes only the even rows, which in interlaced video were exposed together.
  var isOneField: Bool = false

  func point(at sample: Float) -> Point { origin + step * sample }

  func barDirection(at sample: Float) -> Point { down + fan * sample }

  /// The samples in so many pixels around its middle.
  func middleSpan(of length: Float) -> Range<Int> {
    let half = Int(min(length / step.length, Float(count)) / 2)
    return count / 2 - half..<count / 2 + half
  }

  /// The line that crosses the same bars at the same samples, `offset` pixels farther down them.
  func shifted(by offset: Float, thickness: Float? = nil) -> ScanLine {
    var line = self
    line.origin += down * offset
    line.step += fan * offset
    line.thickness = thickness ?? self.thickness
    return line
  }

  /// A line that starts at this one's sample `start`, and takes steps of `stride` samples, backwards if negative.
  func resampled(from start: Float, stride: Float, count: Int) -> ScanLine {
    ScanLine(
      origin: point(at: start), step: step * stride, count: count, down: barDirection(at: start),
      fan: fan * stride, thickness: thickness, isOneField: isOneField)
  }
}

/// The brightness along a scan line.
struct Profile {
  var levels: [Float]
  /// The samples that lie inside the picture. The others are filled with the lightest of these.
  let visible: Range<Int>

  var inverted: Profile { Profile(levels: levels.map { 255 - $0 }, visible: visible) }

  /// On this scale bars have the same contrast in a shadow as beside it. The offset keeps noise in the dark down.
  var logarithmic: Profile { Profile(levels: levels.map { 60 * log($0 + 12) }, visible: visible) }

  /// The largest step from one sample to the next in `span`, as a share of the contrast there.
  func steepestStep(in span: ClosedRange<Float>) -> Float {
    let bars = levels[(Int(span.lowerBound)..<Int(span.upperBound)).clamped(to: levels.indices)]
    let steepest = zip(bars, bars.dropFirst()).reduce(0) { max($0, abs($1.0 - $1.1)) }
    return steepest / max((bars.max() ?? 0) - (bars.min() ?? 0), 1)
  }

  /// From -1 to 1, how alike two profiles' edges are. Across bars they are the same, and in print they differ.
  func correlation(with other: Profile, over span: Range<Int>, shiftedBy shift: Int = 0) -> Float {
    var sums = SIMD3<Float>.zero
    let shared = levels.indices.dropFirst(max(-shift, 0)).dropLast(max(shift, 0))
    for index in span.clamped(to: shared).dropLast(2) {
      let ours = levels[index + 2] - levels[index]
      let theirs = other.levels[index + shift + 2] - other.levels[index + shift]
      sums += SIMD3(ours * theirs, ours * ours, theirs * theirs)
    }
    return sums.x / max((sums.y * sums.z).squareRoot(), 1)
  }

  /// The best correlation, where the other's bars may lie up to `drift` samples aside.
  func correlation(with other: Profile, over span: Range<Int>, drift: Int) -> Float {
    (-drift...drift).map { correlation(with: other, over: span, shiftedBy: $0) }.max() ?? 0
  }
}
