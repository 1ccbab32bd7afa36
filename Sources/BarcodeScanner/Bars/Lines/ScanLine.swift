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

  func point(at sample: Float) -> Point { origin + step * sample }

  func barDirection(at sample: Float) -> Point { down + fan * sample }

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
      fan: fan * stride,
      thickness: thickness)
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

  /// With an unsharp mask of this deviation, in samples.
  func sharpened(blur: Float) -> Profile {
    let soft = BlurKernel(bell: blur).applied(to: levels)
    var sharp = self
    for index in levels.indices.dropFirst(BlurKernel.radius).dropLast(BlurKernel.radius) {
      sharp.levels[index] += 1.5 * (levels[index] - soft[index])
    }
    return sharp
  }

  /// From -1 to 1, how alike two profiles' edges are. Across bars they are the same, and in print they differ.
  func likeness(to other: Profile, over span: Range<Int>, shiftedBy shift: Int = 0) -> Float {
    var sums = SIMD3<Float>.zero
    let shared = levels.indices.dropFirst(max(-shift, 0)).dropLast(max(shift, 0))
    for index in span.clamped(to: shared).dropLast(2) {
      let ours = levels[index + 2] - levels[index]
      let theirs = other.levels[index + shift + 2] - other.levels[index + shift]
      sums += SIMD3(ours * theirs, ours * ours, theirs * theirs)
    }
    return sums.x / max((sums.y * sums.z).squareRoot(), 1)
  }

  /// The best likeness, where the other's bars may lie up to `drift` samples aside.
  func likeness(to other: Profile, over span: Range<Int>, driftingBy drift: Int) -> Float {
    (-drift...drift).map { likeness(to: other, over: span, shiftedBy: $0) }.max() ?? 0
  }
}
