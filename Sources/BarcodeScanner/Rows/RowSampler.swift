import BarcodeModel

/// Samples the ink along the rows of one stacked symbol.
struct RowSampler {
  private static let workPerSample: Int = 8
  /// A coarser level of the pyramid would add blur.
  private static let pixelsPerModule: Float = 3
  /// Where less than this share of a pattern's contrast is left, evening the light would only raise noise.
  private static let leastContrast: Float = 0.12
  /// No bar or space is wider than six modules, so this many samples each way hold both ink and paper.
  private static let envelopeReach: Int = 7
  /// The outer lines of a row stay this many deviations of the blur inside it.
  private static let rowMargin: Float = 1.5
  /// As shares of a row: the least distance at which more lines are worth sampling, and the greatest.
  private static let outerLines: ClosedRange<Float> = 0.08...0.27
  /// The share of a row that shows in the middle of the next: the least worth undoing, and the most that can be.
  private static let leaks: ClosedRange<Float> = 0.03...0.2

  let meter: WorkMeter
  /// Whether to divide out shadows and glare that are narrower than a codeword. It distorts blurred bars.
  var evensLight: Bool = false
  private let probe: Probe
  private let isInverted: Bool
  private let size: Point
  /// The grey that is taken to lie beyond the picture, which may leave the symbol no margin.
  private let paper: Float

  /// `span` is any stretch of the symbol, and is this many modules long.
  init(in pyramid: Pyramid, around span: Span, modules: Int, isInverted: Bool) {
    let probe = pyramid.probe(forStep: span.across.length / Float(modules) / Self.pixelsPerModule)
    let greys = (0..<modules).lazy.map { probe[span.left + span.across * (Float($0) + 0.5) / Float(modules)] }
    paper = (isInverted ? greys.min() : greys.max()) ?? 0
    meter = pyramid.meter
    size = Point(Float(pyramid.size.width), Float(pyramid.size.height))
    self.probe = probe
    self.isInverted = isInverted
  }

  @inline(__always)
  func grey(at point: Point) -> Float {
    point.x >= 0 && point.y >= 0 && point.x <= size.x && point.y <= size.y ? probe[point] : paper
  }

  /// The mean of parallel lines across one pattern.
  func profile(along lines: Span..., modules: Int, bulge: Float = 0) -> InkProfile {
    var samples = [Float](repeating: 0, count: InkProfile.sampleCount(modules: modules))
    for line in lines {
      add(line, modules: modules, bulge: bulge, weight: 1 / Float(lines.count), to: &samples)
    }
    return profile(of: samples)
  }

  /// Each row of a column, averaged over as much of its height as the blur leaves clean. Where it leaves
  /// none, what the rows above and below have added is taken away.
  func profiles(ofRows column: Column, optics: Optics) -> [InkProfile] {
    let height = column.pitch / column.module
    let clean = 0.5 - Self.rowMargin * optics.blur / height
    // Motion may run along the rows, and then mixes none of them.
    let leak = optics.isSmeared ? 0 : min(optics.edge(at: -height / 2), Self.leaks.upperBound)
    var lines: [(offset: Float, weight: Float)] = [(0, 1)]
    if clean > Self.outerLines.lowerBound {
      let reach = min(clean, Self.outerLines.upperBound)
      let third: Float = 1 / 3
      lines = [(-reach, third), (0, third), (reach, third)]
    } else if leak > Self.leaks.lowerBound {
      lines = [(-1, -leak), (0, 1), (1, -leak)]
    }
    return column.spans.indices.map { row in
      var samples = [Float](repeating: 0, count: InkProfile.sampleCount(modules: column.modules))
      for (offset, weight) in lines {
        add(
          column[Float(row) + offset], modules: column.modules, bulge: column.bulge, weight: weight,
          to: &samples)
      }
      return profile(of: samples)
    }
  }

  func profiles(ofLines column: Column) -> [InkProfile] {
    column.spans.map { profile(along: $0, modules: column.modules, bulge: column.bulge) }
  }

  private func add(_ line: Span, modules: Int, bulge: Float, weight: Float, to samples: inout [Float]) {
    meter.charge(samples.count * Self.workPerSample)
    let across = line.across
    let perModule = 1 / Float(modules)
    samples.withUnsafeMutableBufferPointer { samples in
      for index in samples.indices {
        let share = InkProfile.position(ofSample: index) * perModule
        samples[index] += weight * grey(at: line.left + across * (share + 4 * bulge * share * (1 - share)))
      }
    }
  }

  private func profile(of greys: consuming [Float]) -> InkProfile {
    if evensLight { Self.even(&greys) }
    if !isInverted { for index in greys.indices { greys[index].negate() } }
    return InkProfile(greys)
  }

  /// Scales the samples to lie between their morphological opening and closing. Those follow ink and paper,
  /// and keep a shadow's edge where it is.
  private static func even(_ samples: inout [Float]) {
    func upperEnvelope(_ values: [Float]) -> [Float] { dilated(dilated(values).map(-)).map(-) }
    let light = upperEnvelope(samples)
    let dark = upperEnvelope(samples.map(-)).map(-)
    let least = leastContrast * zip(light, dark).reduce(1) { max($0, $1.0 - $1.1) }
    for index in samples.indices {
      let middle = (light[index] + dark[index]) / 2
      samples[index] = 255 * (samples[index] - middle) / max(light[index] - dark[index], least)
    }
  }

  private static func dilated(_ values: [Float]) -> [Float] {
    values.indices.map { centre in
      var greatest = values[centre]
      for index in max(0, centre - envelopeReach)..<min(values.count, centre + envelopeReach + 1) {
        greatest = values[index] > greatest ? values[index] : greatest
      }
      return greatest
    }
  }
}
