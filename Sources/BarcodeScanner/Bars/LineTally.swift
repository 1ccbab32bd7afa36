import BarcodeModel

/// Has the proposals of all the lines across one candidate verified, and gives each symbol its corners.
struct LineTally {
  struct Line {
    let line: ScanLine
    /// Pixels down the bars from the middle line.
    let offset: Float
  }

  /// One attempt redraws no more proposals than this in vain, however many lines offer them.
  private static let mostRefusals: Int = 18
  /// No lens lets a picture change by this share of its contrast within one pixel. Edges that do were rounded to
  /// whole pixels, and so are off by up to half of one.
  private static let rounding: (leastSlope: Float, slack: Float) = (0.85, 0.52)
  /// A box is up to two tiles longer than its symbol.
  private static let filledShare: Float = 0.75
  /// What is left of a box is looked at again if it could hold a low symbol: its size in modules.
  private static let smallestRemainder: Point = Point(45, 9)

  let middle: ScanLine
  let symbologies: [any LinearGrammar]
  private(set) var hasProposals: Bool = false

  private let candidate: Candidate
  private let scene: Scene
  private let examiner: BarExaminer
  private let tracer: BarTracer
  private var entries: [CrossedSymbol] = []
  private var refusals: Int = 0
  private var furthest: Miss = Miss(.noBars)

  init(_ candidate: Candidate, middle: ScanLine, scene: Scene, examiner: BarExaminer, tracer: BarTracer) {
    self.candidate = candidate
    self.middle = middle
    self.scene = scene
    self.tracer = tracer
    self.examiner = examiner
    symbologies = LinearParser.symbologies.filter { $0.formats.overlaps(candidate.formats) }
  }

  var hasRead: Bool { !entries.isEmpty }

  /// Both arguments are shares of the box's height.
  func line(at offset: Float, thickness: Float) -> Line {
    let height = candidate.extent.y
    return Line(
      line: middle.shifted(by: offset * height, thickness: thickness * height), offset: offset * height)
  }

  mutating func note(_ miss: Miss) { furthest.keepFurthest(miss) }

  mutating func weigh(_ proposals: [LinearSymbol], on line: Line) {
    for proposal in proposals {
      hasProposals = true
      let value = try? proposal.spelled()
      if let value, extendEntry(with: value, over: proposal.span, to: line.offset) { continue }
      // A line that only stumbled over a symbol that has been read is not worth correcting.
      let isStumble = value == nil && entries.contains { $0.span.overlaps(proposal.span) }
      guard !isStumble, refusals < Self.mostRefusals else { continue }
      guard !isVerified(proposal, on: line, allowing: .none, expecting: nil) else { continue }
      if hasWholePixelEdges(proposal, on: line) {
        _ = isVerified(proposal, on: line, allowing: .rounding(Self.rounding.slack), expecting: nil)
      } else if let value {
        // Only where the edges alone spell a valid symbol, since the freer drawing could otherwise make one up.
        _ = isVerified(proposal, on: line, allowing: .patchyLight, expecting: value)
      }
    }
  }

  private func hasWholePixelEdges(_ proposal: LinearSymbol, on line: Line) -> Bool {
    guard proposal.isFromPlainEdges else { return false }
    let step = examiner.sampler.profile(along: line.line, in: scene.pyramid).steepestStep(in: proposal.span)
    return step > Self.rounding.leastSlope * line.line.step.length
  }

  private mutating func isVerified(
    _ proposal: LinearSymbol, on line: Line, allowing allowance: Redrawing.Allowance,
    expecting value: Barcode?
  ) -> Bool {
    do {
      try examine(proposal, on: line, allowing: allowance, expecting: value)
      return true
    } catch {
      refusals += 1
      note(error)
      return false
    }
  }

  private mutating func examine(
    _ proposal: LinearSymbol, on line: Line, allowing allowance: Redrawing.Allowance,
    expecting value: Barcode?
  ) throws(Miss) {
    let (read, start, end) = try examiner.examine(proposal, on: line.line, allowing: allowance)
    guard value?.hasSameValue(as: read.barcode) ?? true else { throw Miss(.ambiguous) }
    if extendEntry(with: read.barcode, over: proposal.span, to: line.offset) { return }
    var symbol = try scene.verifier.verify(read)
    symbol.corners = tracer.corners(
      from: start, to: end, on: line.line, in: scene.pyramid, isUPCE: symbol.barcode.format == .upcE)
    entries.append(CrossedSymbol(symbol: symbol, span: proposal.span, heights: line.offset...line.offset))
  }

  mutating func weigh(_ dataBars: DataBarLines) {
    if dataBars.showsSegments { note(Miss(.partOfDataBar)) }
    for found in dataBars.symbols(tracer: tracer, in: scene.pyramid) {
      do {
        let symbol = try scene.verifier.verify(found.read)
        entries.append(CrossedSymbol(symbol: symbol, span: found.span, heights: found.heights))
      } catch {
        note(error)
      }
    }
  }

  /// Whether what was read on a line fills the box's length.
  func explainsBox(at offset: Float) -> Bool {
    let read = entries.filter { $0.heights.contains(offset) }.reduce(0) {
      $0 + $1.span.upperBound - $1.span.lowerBound
    }
    return read * middle.step.length > Self.filledShare * candidate.extent.x
  }

  /// Notes a line that shows the same as an earlier one.
  /// False if it is too far away to be the same symbols, and must be read.
  mutating func extendEntries(from known: Float, to offset: Float) -> Bool {
    let shown = entries.indices.filter { entries[$0].heights.contains(known) }
    guard !shown.contains(where: { isBeyondReach(offset, of: entries[$0]) }) else { return false }
    for index in shown { entries[index].extend(to: offset) }
    return true
  }

  /// Notes a further line across a symbol that is known, and says whether it is.
  private mutating func extendEntry(with value: Barcode, over span: ClosedRange<Float>, to offset: Float)
    -> Bool
  {
    let point = middle.shifted(by: offset).point(at: (span.lowerBound + span.upperBound) / 2)
    let known = entries.firstIndex { entry in
      // On a sheet of labels the same value may come again farther down.
      entry.symbol.barcode.hasSameValue(as: value) && entry.span.overlaps(span)
        && !isBeyondReach(offset, of: entry)
        && (!candidate.mayBeCrowd || entry.symbol.corners.contains(point) || showsBarsUpTo(offset, entry))
    }
    guard let known else { return false }
    entries[known].extend(to: offset)
    return true
  }

  /// Whether one symbol is never so high, and so the same bars there are another label's.
  private func isBeyondReach(_ offset: Float, of entry: CrossedSymbol) -> Bool {
    let traced = tracedHeights(of: entry)
    let height = max(offset, traced.upperBound) - min(offset, traced.lowerBound)
    return entry.symbol.barcode.isNever(asHighAs: height) && !showsBarsUpTo(offset, entry)
  }

  /// Whether an offset is so near a symbol's traced bars that only a scratch can lie between.
  private func showsBarsUpTo(_ offset: Float, _ entry: CrossedSymbol) -> Bool {
    let traced = tracedHeights(of: entry)
    let slack = 4 * candidate.module.x
    return offset > traced.lowerBound - slack && offset < traced.upperBound + slack
  }

  func finish() throws(Miss) -> Yield {
    guard hasRead else { throw furthest }
    let sound = entries.filter { !$0.isStray(among: entries, module: candidate.module.x) }
    guard !sound.isEmpty else { throw Miss(.ambiguous) }
    let symbols = sound.map { entry in
      var symbol = entry.symbol
      symbol.corners = corners(of: entry)
      if let addOn = addOn(of: entry) { symbol.attach(addOn: addOn) }
      return symbol
    }
    return Yield(symbols: symbols, candidates: remainders(beside: symbols.map(\.corners)))
  }

  private func addOn(of entry: CrossedSymbol) -> VerifiedSymbol? {
    let isStacked = entries.count { $0.span.overlaps(entry.span) } > 1
    let heights = isStacked ? entry.heights : tracedHeights(of: entry)
    return AddOnReader(examiner: examiner, verifier: scene.verifier)
      .read(beside: entry, on: middle, heights: heights, isStacked: isStacked)
  }

  private func offset(of point: Point) -> Float {
    middle.step.cross(point - middle.origin) / middle.step.cross(middle.down)
  }

  private func tracedHeights(of entry: CrossedSymbol) -> ClosedRange<Float> {
    let corners = entry.symbol.corners
    let top = offset(of: (corners.topLeft + corners.topRight) / 2)
    let bottom = offset(of: (corners.bottomLeft + corners.bottomRight) / 2)
    return min(top, bottom)...max(top, bottom)
  }

  /// The traced corners, widened to every line that showed the symbol. Stacked symbols share their start
  /// and stop patterns, so a trace can run on into a neighbour, and is stopped halfway to its nearest line.
  private func corners(of entry: CrossedSymbol) -> Quad {
    let traced = tracedHeights(of: entry)
    var low = min(traced.lowerBound, entry.heights.lowerBound)
    var high = max(traced.upperBound, entry.heights.upperBound)
    for other in entries where other.span.overlaps(entry.span) {
      if other.heights.upperBound < entry.heights.lowerBound {
        low = max(low, (other.heights.upperBound + entry.heights.lowerBound) / 2)
      } else if other.heights.lowerBound > entry.heights.upperBound {
        high = min(high, (other.heights.lowerBound + entry.heights.upperBound) / 2)
      }
    }
    var corners = entry.symbol.corners
    let isUpright = corners.down.dot(middle.down) > 0
    let topShift = middle.down * (isUpright ? low - traced.lowerBound : high - traced.upperBound)
    let bottomShift = middle.down * (isUpright ? high - traced.upperBound : low - traced.lowerBound)
    corners.topLeft += topShift
    corners.topRight += topShift
    corners.bottomLeft += bottomShift
    corners.bottomRight += bottomShift
    return corners
  }

  /// The parts of the box above, below and beside what was read, which may need more effort than it did.
  private func remainders(beside symbols: [Quad]) -> [Candidate] {
    guard candidate.source == .texture || candidate.source == .remainder,
      !candidate.mayBeCrowd || symbols.count < 3
    else {
      return []
    }
    let box = Axes(origin: candidate.box.topLeft, u: candidate.box.across, v: candidate.box.down)
    let points = symbols.flatMap(\.points).map(box.locate)
    let low = points.reduce(Point.one, pointwiseMin)
    let high = points.reduce(Point.zero, pointwiseMax)
    let parts: [(Point, Point)] = [
      (.zero, Point(1, low.y)), (Point(0, high.y), .one), (.zero, Point(low.x, 1)), (Point(high.x, 0), .one),
    ]
    return parts.compactMap { from, to in
      guard all((to - from) * candidate.extent .> Self.smallestRemainder * candidate.module.x) else {
        return nil
      }
      var remainder = candidate
      remainder.source = .remainder
      remainder.box = box.quad(from: from, to: to)
      return remainder.box.area < 0.9 * candidate.box.area ? remainder : nil
    }
  }
}
