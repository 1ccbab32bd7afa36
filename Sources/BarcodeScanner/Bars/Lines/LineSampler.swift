import BarcodeModel
import Pixels

/// Lays scan lines across a candidate and reads their profiles.
final class LineSampler {
  /// The most samples in a line, which bounds the work on one.
  private static let longestLine: Float = 6000
  /// Modules beyond each end of the box, for the quiet zones.
  private static let quietModules: Float = 12
  /// More rows than this no longer lower the noise enough to pay.
  private static let mostRows: Int = 10
  private static let workPerSample: Int = 40
  private static let workPerProbe: Int = 10
  /// Two lines that are less alike do not cross the same bars, and say nothing about their lean.
  private static let leastCorrelation: Float = 0.3
  /// Lean is measured between lines this many modules from the middle: first near, where even a steep lean
  /// shifts the bars by less than a module, and then far, for precision.
  private static let leanDistances: [Float] = [1.5, 6]

  private let row: Scratch<UInt8> = Scratch()

  /// The line through the middle of a candidate.
  func middleLine(of candidate: Candidate, _ treatment: BarTreatment, in pyramid: Pyramid) -> ScanLine {
    let box = candidate.box
    let module = candidate.module.x
    let length =
      box.across.length * (1 + 2 * Self.reach(of: treatment, beyond: candidate)) + 2 * Self.quietModules
      * module
    // Three samples a module, but more where the module is large: blur hides narrow bars and inflates it.
    let ours = min(module / 3, max(1, module / 5))
    let wanted = treatment == .byZBar ? ZBar.stride(forModule: module) : ours
    let stride = max(wanted, 1.0 / 3, length / Self.longestLine)
    let count = max(16, Int(length / stride))
    let step = (treatment == .dataBarRows ? -box.down.unit.perpendicular : box.across.unit) * stride
    let line = ScanLine(
      origin: box.centre - step * Float(count) / 2, step: step, count: count, down: box.down.unit,
      thickness: module, isOneField: treatment == .oneField)
    let span = line.middleSpan(of: box.across.length)
    return aligned(line, over: span, module: module, within: box.down.length / 4, in: pyramid)
  }

  /// How far to look beyond each end of the box, as a share of its length.
  private static func reach(of treatment: BarTreatment, beyond candidate: Candidate) -> Float {
    switch treatment {
    case .plain, .restored, .oneField: 0.2
    case .byZBar: 0.5
    // The box may hold only one end of a row, which has 48 modules.
    case .dataBarRows: max(0.3, 48 * candidate.module.x / candidate.extent.x - 1)
    }
  }

  func profile(along line: ScanLine, in pyramid: Pyramid) -> Profile {
    let level = pyramid.level(forStep: line.step.length)
    let rows = Int(min(line.thickness / Float(1 << level), Float(Self.mostRows))).clamped(
      to: 1...Self.mostRows)
    let pixels = row.view(PixelSize(width: line.count, height: 1))
    var levels = [Float](repeating: 0, count: line.count)
    levels.withUnsafeMutableBufferPointer { sums in
      let weight = 1 / Float(rows)
      for index in 0..<rows {
        let shifted = line.shifted(by: line.thickness * ((Float(index) + 0.5) / Float(rows) - 0.5))
        sample(shifted, into: pixels, from: pyramid, level: level)
        for sample in sums.indices { sums[sample] += Float(pixels.base[sample]) * weight }
      }
    }
    pyramid.meter.charge(line.count * Self.workPerSample)

    func isVisible(_ sample: Int) -> Bool { pyramid.contains(line.point(at: Float(sample) + 0.5)) }
    guard let first = levels.indices.first(where: isVisible), let last = levels.indices.last(where: isVisible)
    else {
      return Profile(levels: levels.map { _ in 0 }, visible: 0..<0)
    }
    // A symbol with no margin runs to the border, and needs an edge there.
    if first > 0 || last < line.count - 1, let lightest = levels[first...last].max() {
      for sample in levels.indices where sample < first || sample > last { levels[sample] = lightest }
    }
    return Profile(levels: levels, visible: first..<last + 1)
  }

  private func sample(_ line: ScanLine, into pixels: PixelView, from pyramid: Pyramid, level: Int) {
    guard line.isOneField else {
      return pyramid.cut(pixels, along: Axes(origin: line.origin, u: line.step, v: .zero), level: level)
    }
    pyramid.meter.charge(line.count * Self.workPerProbe)
    let probe = pyramid.probe(forStep: 1)
    for index in 0..<line.count {
      let point = line.point(at: Float(index) + 0.5)
      let row = (point.y / 2).rounded(.down) * 2 + 0.5
      pixels.base[index] = UInt8(
        probe[point + line.down * (row - point.y) / line.down.y].clamped(to: 0...255))
    }
  }

  /// Fits the line's bar direction to the bars in `span`, looking no farther than `within` pixels along them.
  func aligned(
    _ line: ScanLine, over span: Range<Int>, module: Float, within reach: Float, in pyramid: Pyramid
  )
    -> ScanLine
  {
    var line = line
    for modules in Self.leanDistances {
      let distance = max(min(modules * module, reach), 1)
      let upper = profile(along: line.shifted(by: -distance, thickness: min(module, 3)), in: pyramid)
      let lower = profile(along: line.shifted(by: distance, thickness: min(module, 3)), in: pyramid)
      guard upper.correlation(with: lower, over: span) > Self.leastCorrelation else { break }
      let middle = Float(line.count) / 2
      let shift =
        Self.shift(from: upper.levels, to: lower.levels, over: span, middle: middle) / (2 * distance)
      line.down += line.step * (shift.x - shift.y * middle)
      line.fan += line.step * shift.y
    }
    return line
  }

  /// By the Lucas-Kanade method: the shift in samples at `middle`, and its change with each sample.
  private static func shift(from upper: [Float], to lower: [Float], over span: Range<Int>, middle: Float)
    -> Point
  {
    var moments = SIMD3<Float>.zero
    var errors = Point.zero
    for x in span.clamped(to: 1..<upper.count - 1) {
      let slope = (upper[x + 1] - upper[x - 1] + lower[x + 1] - lower[x - 1]) / 4
      let along = Float(x) - middle
      moments += slope * slope * SIMD3(1, along, along * along)
      errors += slope * (upper[x] - lower[x]) * Point(1, along)
    }
    let determinant = moments.x * moments.z - moments.y * moments.y
    guard determinant > 1 else { return .zero }
    let shift = Point(
      errors.x * moments.z - errors.y * moments.y, errors.y * moments.x - errors.x * moments.y)
    // The method is linear only within about a module, so a larger answer is noise.
    let limit = Point(4, 0.02)
    return (shift / determinant).clamped(lowerBound: -limit, upperBound: limit)
  }
}
