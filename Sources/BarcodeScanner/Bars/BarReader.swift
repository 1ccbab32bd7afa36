import BarcodeModel
import Symbologies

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
  /// Blur needs thick bands against the noise.
  private static let thickBands: [Band] = [
    (0, 0.48), (-0.2, 0.24), (0.2, 0.24), (0, 0.24), (-0.3, 0.12), (0.3, 0.12),
  ]
  /// The least swing that makes an edge, as a share of the contrast. Lines take turns: the first finds
  /// faint narrow bars, and the second ignores more noise.
  private static let swings: [Float] = [0.09, 0.15]
  /// Two lines across bars are at least this alike.
  private static let leastLikeness: Float = 0.7
  /// A low box below this is a line of print.
  private static let printLikeness: Float = 0.68
  /// Two symbols that differ in only two characters are less alike than this.
  private static let sameLikeness: Float = 0.95
  /// In modules.
  private static let tallBox: Float = 16

  private let sampler: LineSampler = LineSampler()
  private let deblur: LineDeblur = LineDeblur()
  private let desmear: LineDesmear = LineDesmear()
  private let tracer: BarTracer = BarTracer()
  private let zbar: ZBar = ZBar()

  func read(_ candidate: Candidate, in scene: Scene, _ treatment: BarTreatment) throws(Miss) -> Yield {
    let middle = sampler.middleLine(of: candidate, treatment, in: scene.pyramid)
    let examiner = BarExaminer(sampler: sampler, pyramid: scene.pyramid, zbar: zbar)
    var tally = LineTally(candidate, middle: middle, scene: scene, examiner: examiner, tracer: tracer)
    if treatment.asksZBar {
      readWithZBar(candidate, into: &tally, in: scene)
    } else if treatment.isDesmeared {
      readSmeared(candidate, into: &tally, in: scene)
    } else if treatment.isRestored {
      readBlurred(candidate, into: &tally, in: scene)
    } else {
      readSharp(candidate, into: &tally, in: scene)
    }
    return try tally.finish()
  }

  private func readSharp(_ candidate: Candidate, into tally: inout LineTally, in scene: Scene) {
    var dataBars = DataBarLines(middle: tally.middle, formats: candidate.formats)
    var widest: BarRun?
    let bands = Self.bands(across: candidate)
    // A followed symbol mostly reads on its first line.
    let probes = bands.prefix(candidate.source == .track ? 0 : Self.probingLines).map {
      sampler.profile(along: tally.line(at: $0.offset, thickness: $0.thickness).line, in: scene.pyramid)
    }
    let likeness = Self.likeness(of: probes, across: candidate, on: tally.middle)
    if likeness < Self.printLikeness, candidate.mayBePrint { return }
    // A line that read, and the lines after it that show the same, which need not be read again.
    var known: (profile: Profile, offset: Float)?
    for (index, band) in bands.enumerated() {
      if index == Self.probingLines, widest == nil || candidate.mayBePrint, !tally.hasProposals,
        !dataBars.showsSegments
      {
        break
      }
      let line = tally.line(at: band.offset, thickness: band.thickness)
      let profile =
        index < probes.count ? probes[index] : sampler.profile(along: line.line, in: scene.pyramid)
      if let known,
        known.profile.likeness(to: profile, over: Self.span(of: candidate, on: tally.middle))
          > Self.sameLikeness,
        tally.extendEntries(from: known.offset, to: line.offset)
      {
        continue
      }
      let edges = Edges(
        in: index % 3 == 2 ? profile.logarithmic : profile, share: Self.swings[index % Self.swings.count])
      if !tally.hasRead, let run = BarRun.around(Float(line.line.count) / 2, in: edges),
        run.edges > widest?.edges ?? 0
      {
        widest = run
      }
      tally.weigh(LinearParser.proposals(in: edges, of: tally.symbologies), on: line)
      if !tally.hasRead || candidate.source != .track { dataBars.add(edges, offset: line.offset) }
      if candidate.source == .track, tally.hasRead { return }
      if tally.explainsBox(at: line.offset) { known = (profile, line.offset) }
    }
    tally.weigh(dataBars)
    guard let widest else { return }
    tally.note(
      Miss(likeness > Self.leastLikeness ? .noStartPattern : .unevenBars, measured: Float(widest.edges)))
  }

  /// A line of print is too low for its halves to be alike, while a tall box may hold a stack of symbols.
  private static func likeness(of probes: [Profile], across candidate: Candidate, on line: ScanLine) -> Float
  {
    guard probes.count == probingLines else { return 1 }
    let span = span(of: candidate, on: line)
    let pairs = candidate.extent.y > tallBox * candidate.module.x ? [(1, 2), (0, 1), (0, 2)] : [(1, 2)]
    return pairs.map { probes[$0].likeness(to: probes[$1], over: span) }.max() ?? 0
  }

  /// The samples of a line that lie in the box.
  private static func span(of candidate: Candidate, on line: ScanLine) -> Range<Int> {
    let half = Int(min(candidate.extent.x / line.step.length, Float(line.count)) / 2)
    return line.count / 2 - half..<line.count / 2 + half
  }

  /// Thin lines, the first spread over the box and the later between them, and one thick line against noise.
  private static func bands(across candidate: Candidate) -> [Band] {
    let modules = candidate.extent.y / candidate.module.x
    let count = Int(min(modules / lineSpacing, 100)).clamped(to: lineCounts) | 1
    let spacing = usedHeight / Float(count)
    let quarter = max(count / 5, 1)
    let steps = [0, -quarter, quarter] + (1...count / 2).filter { $0 != quarter }.flatMap { [-$0, $0] }
    var bands: [Band] = steps.map { (Float($0) * spacing, min(spacing, lineSpacing / modules) * 0.8) }
    bands.insert(thickBands[0], at: probingLines)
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

  private func readBlurred(_ candidate: Candidate, into tally: inout LineTally, in scene: Scene) {
    let centre = Float(tally.middle.count) / 2
    var lines: [(line: LineTally.Line, profile: Profile, run: BarRun)] = []
    for (index, band) in Self.thickBands.enumerated() where index < Self.probingLines || tally.hasProposals {
      let line = tally.line(at: band.offset, thickness: band.thickness)
      let profile = sampler.profile(along: line.line, in: scene.pyramid)
      let edges = Edges(in: profile, share: Self.swings[0])
      guard let run = BarRun.around(centre, in: edges, trimmedToDarkBars: true) ?? lines.first?.run else {
        continue
      }
      lines.append((line, profile, run))
      for bounds in Self.likelyBounds(of: run, in: profile)
        + (index == 0 || tally.hasProposals ? run.longerPart(in: edges) : [])
      {
        let proposals = RetailMatcher.proposals(
          for: bounds, in: profile, formats: candidate.formats, meter: scene.pyramid.meter)
        tally.weigh(proposals, on: line)
        if tally.hasRead { return }
      }
    }
    guard let span = lines.map(\.run).max(by: { $0.edges < $1.edges })?.span(within: tally.middle.count)
    else { return }
    tally.note(Miss(.noStartPattern))
    for guess in LineDeblur.guesses {
      var dataBars = DataBarLines(middle: tally.middle, formats: candidate.formats)
      for (line, profile, _) in lines.prefix(Self.probingLines) {
        guard
          let (edges, blur) = deblur.restore(profile, over: span, guess: guess, meter: scene.pyramid.meter)
        else { return }
        var proposals = LinearParser.proposals(in: edges, of: tally.symbologies)
        for index in proposals.indices {
          proposals[index].isFromPlainEdges = false
          proposals[index].blur =
            blur / proposals[index].samplesPerModule
        }
        tally.weigh(proposals, on: line)
        if tally.hasRead { return }
        let showsDataBar = dataBars.add(edges, offset: line.offset)
        if proposals.isEmpty, !showsDataBar { break }
      }
      tally.weigh(dataBars)
      if tally.hasRead { return }
    }
  }

  private func readSmeared(_ candidate: Candidate, into tally: inout LineTally, in scene: Scene) {
    let span = Self.span(of: candidate, on: tally.middle)
    let spacing = tally.middle.step.length
    let meter = scene.pyramid.meter
    let box = tally.middle.resampled(from: Float(span.lowerBound), stride: 1, count: span.count)
    let sides = Self.thickBands[1...2].map { band in
      let side = box.shifted(by: band.offset * candidate.extent.y, thickness: candidate.module.x / 2)
      return sampler.profile(along: side, in: scene.pyramid)
    }
    guard sides[0].likeness(to: sides[1], over: 0..<span.count) > Self.leastLikeness else { return }
    for (index, band) in Self.thickBands.prefix(Self.probingLines).enumerated() {
      guard index == 0 || tally.hasProposals else { return }
      let line = tally.line(at: band.offset, thickness: band.thickness)
      let profile = sampler.profile(along: line.line, in: scene.pyramid)
      for length in LineDesmear.lengths(in: profile, over: span, spacing: spacing, meter: meter) {
        guard
          let (edges, smear) = desmear.restore(
            profile, over: span, length: length, spacing: spacing, meter: meter)
        else { continue }
        var proposals = LinearParser.proposals(in: edges, of: tally.symbologies)
        for index in proposals.indices {
          proposals[index].isFromPlainEdges = false
          proposals[index].smear = smear / proposals[index].samplesPerModule
        }
        tally.weigh(proposals, on: line)
        if tally.hasRead { return }
      }
    }
  }

  /// The run's ends by its edges and, where that differs by more than a module, by its quiet zones.
  private static func likelyBounds(of run: BarRun, in profile: Profile) -> [BarRun] {
    guard let other = run.reachingQuietZones(in: profile.levels),
      abs(other.start - run.start) + abs(other.end - run.end) > run.length / 80
    else { return [run] }
    return [run, other]
  }
}
