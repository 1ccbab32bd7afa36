import BarcodeModel

/// Samples the ink along the rows of one stacked symbol.
struct RowSampler {
  private static let workPerSample: Int = 8
  /// A coarser level of the pyramid would add blur.
  private static let pixelsPerModule: Float = 3
  /// The outer lines of a row stay this many deviations of the blur inside it.
  private static let rowMargin: Float = 1.5
  /// As shares of a row: the least distance at which more lines are worth sampling, and the greatest.
  private static let outerLines: ClosedRange<Float> = 0.08...0.27

  let meter: WorkMeter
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

  /// The weighted sum of parallel lines across one pattern.
  func profile(along lines: [(span: Span, weight: Float)], modules: Int) -> InkProfile {
    var samples = [Float](repeating: 0, count: InkProfile.sampleCount(modules: modules))
    meter.charge(lines.count * samples.count * Self.workPerSample)
    let perModule = 1 / Float(modules)
    for (span, weight) in lines {
      let towardsInk = isInverted ? weight : -weight
      for index in samples.indices {
        samples[index] += towardsInk * grey(at: span[InkProfile.position(ofSample: index) * perModule])
      }
    }
    return InkProfile(samples)
  }

  /// Each row of a column, averaged over as much of its height as the blur leaves clean.
  func profiles(ofRows column: Column, optics: Optics) -> [InkProfile] {
    let height = column.pitch / column.module
    let clean = 0.5 - Self.rowMargin * optics.blur / height
    var lines: [(offset: Float, weight: Float)] = [(0, 1)]
    if clean > Self.outerLines.lowerBound {
      let reach = min(clean, Self.outerLines.upperBound)
      let third: Float = 1 / 3
      lines = [(-reach, third), (0, third), (reach, third)]
    }
    return column.spans.indices.map { row in
      profile(along: lines.map { (column[Float(row) + $0.offset], $0.weight) }, modules: column.modules)
    }
  }

  func profiles(ofLines column: Column) -> [InkProfile] {
    column.spans.map { profile(along: [($0, 1)], modules: column.modules) }
  }
}
