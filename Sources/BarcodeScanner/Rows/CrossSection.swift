import BarcodeModel
import Pixels

/// The grey along one line that may cross a stacked symbol.
struct CrossSection {
  struct Edge {
    /// In samples.
    let position: Float
    /// The change in grey.
    let swing: Float
  }

  private static let samplesPerModule: Float = 2.5
  private static let mostSamples: Float = 2000
  /// Less than this is noise.
  private static let leastSwing: Float = 6
  private static let workPerSample: Int = 12

  private(set) var greys: [Float] = []
  /// Pixels from sample to sample.
  let spacing: Float
  private let start: Point
  private let step: Point

  /// It is the mean of the line and of those that lie `beside` it on each side.
  init(along line: Span, module: Float, beside: Point, in pyramid: Pyramid) {
    let length = line.across.length
    spacing = max(module / Self.samplesPerModule, length / Self.mostSamples, 0.5)
    start = line.left
    step = line.across.unit * spacing
    guard let count = Int(exactly: (length / spacing).rounded(.up)), count > 0 else { return }
    pyramid.meter.charge(count * Self.workPerSample)
    greys = sample(count: count, beside: beside, in: pyramid)
    func isVisible(_ sample: Int) -> Bool { pyramid.contains(self[Float(sample)]) }
    guard let first = greys.indices.first(where: isVisible), let last = greys.indices.last(where: isVisible)
    else { return }
    makeEdges(atEndsOf: first..<last + 1)
  }

  subscript(position: Float) -> Point { start + step * position }

  /// The samples that the steepest edge would need to go from ink to paper. No smear is longer.
  var edgeLength: Float {
    let steepest = zip(greys, greys.dropFirst()).reduce(1) { max($0, abs($1.1 - $1.0)) }
    return ((greys.max() ?? 0) - (greys.min() ?? 0)) / steepest
  }

  /// Each stretch in which the grey only rises or only falls.
  func edges() -> [Edge] {
    var edges: [Edge] = []
    var swing: Float = 0
    var weight: Float = 0
    var moment: Float = 0
    for index in greys.indices {
      let change = index + 1 < greys.count ? greys[index + 1] - greys[index] : 0
      if change * swing <= 0 {
        if abs(swing) > Self.leastSwing { edges.append(Edge(position: moment / weight, swing: swing)) }
        swing = 0
        weight = 0
        moment = 0
      }
      swing += change
      weight += change * change
      moment += change * change * (Float(index) + 0.5)
    }
    return edges
  }

  private func sample(count: Int, beside: Point, in pyramid: Pyramid) -> [Float] {
    let size = PixelSize(width: count, height: beside == .zero ? 1 : 3)
    let axes = Axes(origin: start - step / 2 - beside * Float(size.height) / 2, u: step, v: beside)
    let weight = 1 / Float(size.height)
    var means = [Float](repeating: 0, count: count)
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: size.area) { pixels in
      guard let base = pixels.baseAddress else { return }
      let lines = PixelView(base, size: size, format: .gray)
      pyramid.cut(lines, along: axes, level: pyramid.level(forStep: spacing))
      means.withUnsafeMutableBufferPointer { means in
        for y in 0..<lines.height {
          let line = lines.row(y)
          for x in means.indices { means[x] += Float(line[x]) * weight }
        }
      }
    }
    return means
  }

  /// A symbol may have no margin, so what lies beyond the picture is made to differ from its border.
  private mutating func makeEdges(atEndsOf inside: Range<Int>) {
    guard inside.count < greys.count, let darkest = greys[inside].min(), let lightest = greys[inside].max()
    else { return }
    let before = 2 * greys[inside.lowerBound] < darkest + lightest ? lightest : darkest
    let after = 2 * greys[inside.upperBound - 1] < darkest + lightest ? lightest : darkest
    for index in 0..<inside.lowerBound { greys[index] = before }
    for index in inside.upperBound..<greys.count { greys[index] = after }
  }
}
