import BarcodeModel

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
  private static let workPerSample: Int = 25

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
    guard let count = Int(exactly: (length / spacing).rounded(.up)) else { return }
    pyramid.meter.charge(count * Self.workPerSample)
    let probe = pyramid.probe(forStep: spacing)
    let size = Point(Float(pyramid.size.width), Float(pyramid.size.height))
    var inside = count..<count
    greys.reserveCapacity(count)
    for index in 0..<count {
      let point = self[Float(index)]
      if point.x >= 0, point.y >= 0, point.x <= size.x, point.y <= size.y {
        inside = min(inside.lowerBound, index)..<index + 1
      }
      greys.append((probe[point - beside] + probe[point] + probe[point + beside]) / 3)
    }
    makeEdges(atEndsOf: inside)
  }

  subscript(position: Float) -> Point { start + step * position }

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
