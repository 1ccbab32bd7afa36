import BarcodeModel

/// Reads the linear symbols in a candidate from lines across it, restoring them if they are blurred.
final class BarReader {
  /// A band across the box: its middle and its thickness, as shares of the box's height.
  private typealias Band = (offset: Float, thickness: Float)

  /// Lines lie about this many modules apart, so that even a low symbol in a stack gets one.
  private static let lineSpacing: Float = 3.5
  private static let zbarLineSpacing: Float = 1.5
  private static let lineCounts: ClosedRange<Int> = 5...24
  /// A box is a little taller than its bars.
  private static let usedHeight: Float = 0.86
  /// Print shows no bars on the first lines, and is given up after these.
  private static let probingLines: Int = 3
  private static let thickBand: Band = (0, 0.48)
  /// Blur needs thick bands against the noise, and bent bars thin ones. The first mostly measures the module.
  private static let restoredBands: [Band] = [
    thickBand, thickBand, (-0.2, 0.24), (0.2, 0.24), (0, 0.24), (-0.3, 0.12), (0.3, 0.12), (0, 0.03),
    (-0.15, 0.03), (0.15, 0.03),
  ]
  /// The least swing that makes an edge, as a share of the contrast. Lines take turns: the first finds
  /// faint narrow bars, and the second ignores more noise.
  static let swings: [Float] = [0.09, 0.15]
  /// Two lines across bars are at least this alike.
  private static let leastCorrelation: Float = 0.7
  /// A low box below this is a line of print.
  private static let printCorrelation: Float = 0.68
  /// Two symbols that differ in only two characters are less alike than this.
  private static let sameCorrelation: Float = 0.95
  /// In modules.
  private static let tallBox: Float = 16
  /// Interlacing shows all over the bars, so this many pixels from their middle are enough to tell.
  private static let combSample: SIMD2<Int> = [256, 32]

  private let sampler: LineSampler = LineSampler()
  private let tracer: BarTracer = BarTracer()
  private let zbar: ZBar = ZBar()

  func read(_ candidate: Candidate, in scene: Scene, _ treatment: BarTreatment) throws(Miss) -> Yield {
    guard treatment != .oneField || Self.isCombed(candidate.box, in: scene.pyramid) else {
      throw Miss(.noBars)
    }
    let middle = sampler.middleLine(of: candidate, treatment, in: scene.pyramid)
    let examiner = BarExaminer(sampler: sampler, pyramid: scene.pyramid, zbar: zbar)
    var tally = LineTally(candidate, middle: middle, scene: scene, examiner: examiner, tracer: tracer)
    switch treatment {
    case .plain, .oneField: readSharp(candidate, into: &tally, in: scene)
    case .restored: readRestored(candidate, into: &tally, in: scene)
    case .byZBar: readWithZBar(candidate, into: &tally, in: scene)
    case .dataBarRows: tally.weigh(DataBarLines(across: candidate, from: middle, sampler, in: scene.pyramid))
    }
    return try tally.finish()
  }

  /// Whether each row of pixels is less like the next than like the one after that.
  private static func isCombed(_ box: Quad, in pyramid: Pyramid) -> Bool {
    let luma = pyramid.levels[0]
    let (columns, rows) = luma.span(of: box.scaled(by: 0.5))
    let corner = SIMD2(columns.lowerBound, rows.lowerBound)
    let size = pointwiseMin(SIMD2(columns.count, rows.count - 2), combSample)
    let differences = [1, 2].map {
      Comparison(luma, at: corner, luma, at: corner &+ [0, $0], size: size).difference
    }
    return differences[0] > differences[1]
  }

  private func readSharp(_ candidate: Candidate, into tally: inout LineTally, in scene: Scene) {
    var dataBars = DataBarLines(middle: tally.middle, formats: candidate.formats)
    var mostEdges = 0
    let span = tally.middle.middleSpan(of: candidate.extent.x)
    let bands = Self.bands(across: candidate)
    // A followed symbol mostly reads on its first line.
    let probes = bands.prefix(candidate.source == .track ? 0 : Self.probingLines).map {
      sampler.profile(along: tally.line(at: $0.offset, thickness: $0.thickness).line, in: scene.pyramid)
    }
    let correlation = Self.correlation(of: probes, across: candidate, over: span)
    if correlation < Self.printCorrelation, candidate.mayBePrint { return }
    // A line that read, and the lines after it that show the same, which need not be read again.
    var known: (profile: Profile, offset: Float)?
    for (index, band) in bands.enumerated() {
      if index == Self.probingLines, mostEdges == 0 || candidate.mayBePrint, !tally.hasProposals,
        !dataBars.showsSegments
      {
        break
      }
      let line = tally.line(at: band.offset, thickness: band.thickness)
      let profile =
        index < probes.count ? probes[index] : sampler.profile(along: line.line, in: scene.pyramid)
      if let known,
        known.profile.correlation(with: profile, over: span)
          > Self.sameCorrelation,
        tally.extendEntries(from: known.offset, to: line.offset)
      {
        continue
      }
      let edges = Edges(
        in: index % 3 == 2 ? profile.logarithmic : profile, share: Self.swings[index % Self.swings.count])
      if !tally.hasRead { mostEdges = max(mostEdges, edges.run(around: Float(line.line.count) / 2).count) }
      tally.weigh(LinearParser.proposals(in: edges, of: tally.symbologies), on: line)
      if !tally.hasRead || candidate.source != .track { dataBars.add(edges, offset: line.offset) }
      if candidate.source == .track, tally.hasRead { return }
      if tally.explainsBox(at: line.offset) { known = (profile, line.offset) }
    }
    tally.weigh(dataBars)
    guard mostEdges > 0 else { return }
    tally.note(
      Miss(correlation > Self.leastCorrelation ? .noStartPattern : .unevenBars, measured: Float(mostEdges)))
  }

  /// A line of print is too low for its halves to be alike, while a tall box may hold a stack of symbols.
  private static func correlation(of probes: [Profile], across candidate: Candidate, over span: Range<Int>)
    -> Float
  {
    guard probes.count == probingLines else { return 1 }
    let pairs = candidate.extent.y > tallBox * candidate.module.x ? [(1, 2), (0, 1), (0, 2)] : [(1, 2)]
    return pairs.map { probes[$0].correlation(with: probes[$1], over: span) }.max() ?? 0
  }

  /// Thin lines, the first spread over the box and the later between them, and one thick line against noise.
  private static func bands(across candidate: Candidate) -> [Band] {
    let modules = candidate.extent.y / candidate.module.x
    let count = Int(min(modules / lineSpacing, 100)).clamped(to: lineCounts) | 1
    let spacing = usedHeight / Float(count)
    let quarter = max(count / 5, 1)
    let steps = [0, -quarter, quarter] + (1...count / 2).filter { $0 != quarter }.flatMap { [-$0, $0] }
    var bands: [Band] = steps.map { (Float($0) * spacing, min(spacing, lineSpacing / modules) * 0.8) }
    bands.insert(thickBand, at: probingLines)
    return bands
  }

  /// ZBar finds edges in its own way, and often reads a spoilt symbol on one line of many.
  private func readWithZBar(_ candidate: Candidate, into tally: inout LineTally, in scene: Scene) {
    let modules = candidate.extent.y / candidate.module.x
    let count = Int(min(modules / Self.zbarLineSpacing, 100)).clamped(to: Self.lineCounts)
    zbar.beginSymbol()
    for index in 0..<count where !tally.hasRead {
      // From the middle outwards, on each side in turn.
      let steps = index.isMultiple(of: 2) ? index / 2 : -(index + 1) / 2
      let line = tally.line(at: Float(steps) * Self.usedHeight / Float(count), thickness: 1 / modules)
      let profile = sampler.profile(along: line.line, in: scene.pyramid)
      let (readings, edges) = zbar.read(profile, meter: scene.pyramid.meter)
      for reading in readings {
        tally.weigh(LinearParser.proposals(for: reading, in: edges, of: tally.symbologies), on: line)
      }
    }
  }

  private func readRestored(_ candidate: Candidate, into tally: inout LineTally, in scene: Scene) {
    var restorer = LineRestorer(for: candidate, along: tally.middle, sampler: sampler, pyramid: scene.pyramid)
    func read(_ band: Band) {
      let line = tally.line(at: band.offset, thickness: band.thickness)
      tally.weigh(restorer.proposals(on: line.line, of: tally.symbologies), on: line)
    }
    tally.note(Miss(.noStartPattern))
    for (index, band) in Self.restoredBands.enumerated() {
      read(band)
      guard !tally.hasRead, index == 0 || restorer.runLength != nil || tally.hasProposals else { return }
    }
    guard candidate.formats.overlaps(.retail) else { return }
    restorer.assumeEAN13()
    read(Self.thickBand)
  }
}
