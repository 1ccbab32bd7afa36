import BarcodeModel
import Symbologies

/// Has the proposals of all the lines across one candidate verified, and gives each symbol its corners.
struct LineTally {
  struct Line {
    let line: ScanLine
    /// Pixels down the bars from the middle line.
    let offset: Float
  }

  private struct Entry {
    var symbol: VerifiedSymbol
    let span: ClosedRange<Float>
    /// The offsets of the lines that showed it.
    var heights: ClosedRange<Float>

    mutating func extend(to offset: Float) {
      heights = min(heights.lowerBound, offset)...max(heights.upperBound, offset)
    }
  }

  /// One attempt redraws no more proposals than this in vain, however many lines offer them.
  private static let mostRefusals: Int = 18
  /// A box is up to two tiles longer than its symbol.
  private static let filledShare: Float = 0.75
  /// What is left of a box is looked at again if it could hold a low symbol: its size in modules.
  private static let smallestRemainder: Point = Point(45, 9)
  /// Where to look for an add-on, as shares of the symbol's height. Its digits are printed above it, so its
  /// bars start lower than the symbol's.
  private static let addOnHeights: (alone: [Float], stacked: [Float]) = ([0.6, 0.45, 0.78], [0.25, 0.8])

  /// In modules. A value that only so thin a strip shows, this near to another value in the same bars, is a
  /// blemish in those bars rather than a symbol stacked on them.
  private static let stray: (thickness: Float, distance: Float) = (5, 12)

  let middle: ScanLine
  let symbologies: [any LinearSymbology]
  private(set) var hasProposals: Bool = false

  private let candidate: Candidate
  private let scene: Scene
  private let examiner: BarExaminer
  private let tracer: BarTracer
  private var entries: [Entry] = []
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
      // Uneven light is allowed for only where the edges alone spell a valid symbol: the freer drawing
      // could otherwise make one up.
      for isPatchy in value == nil ? [false] : [false, true] {
        do {
          try examine(proposal, on: line, isPatchy: isPatchy, expecting: isPatchy ? value : nil)
          break
        } catch {
          refusals += 1
          note(error)
        }
      }
    }
  }

  private mutating func examine(
    _ proposal: LinearSymbol, on line: Line, isPatchy: Bool, expecting value: Barcode?
  ) throws(Miss) {
    let (read, start, end) = try examiner.examine(proposal, on: line.line, isPatchy: isPatchy)
    guard value?.hasSameValue(as: read.barcode) ?? true else { throw Miss(.ambiguous) }
    if extendEntry(with: read.barcode, over: proposal.span, to: line.offset) { return }
    var symbol = try scene.verifier.verify(read)
    symbol.corners = tracer.corners(
      from: start, to: end, on: line.line, in: scene.pyramid, isUPCE: symbol.barcode.format == .upcE)
    entries.append(Entry(symbol: symbol, span: proposal.span, heights: line.offset...line.offset))
  }

  mutating func weigh(_ dataBars: DataBarLines) {
    if dataBars.showsSegments { note(Miss(.partOfDataBar)) }
    for found in dataBars.symbols(tracer: tracer, in: scene.pyramid) {
      do {
        entries.append(
          Entry(symbol: try scene.verifier.verify(found.read), span: found.span, heights: found.heights))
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
  private func isBeyondReach(_ offset: Float, of entry: Entry) -> Bool {
    let traced = tracedHeights(of: entry)
    let height = max(offset, traced.upperBound) - min(offset, traced.lowerBound)
    return entry.symbol.barcode.isNever(asHighAs: height) && !showsBarsUpTo(offset, entry)
  }

  /// Whether an offset is so near a symbol's traced bars that only a scratch can lie between.
  private func showsBarsUpTo(_ offset: Float, _ entry: Entry) -> Bool {
    let traced = tracedHeights(of: entry)
    let slack = 4 * candidate.module.x
    return offset > traced.lowerBound - slack && offset < traced.upperBound + slack
  }

  func finish() throws(Miss) -> Yield {
    guard hasRead else { throw furthest }
    let sound = entries.filter { !isStray($0) }
    guard !sound.isEmpty else { throw Miss(.ambiguous) }
    let symbols = sound.map { entry in
      var symbol = entry.symbol
      symbol.corners = corners(of: entry)
      if let addOn = addOn(of: entry) { symbol.attach(addOn: addOn) }
      return symbol
    }
    return Yield(symbols: symbols, candidates: remainders(beside: symbols.map(\.corners)))
  }

  private func isStray(_ entry: Entry) -> Bool {
    let module = candidate.module.x
    guard entry.heights.upperBound - entry.heights.lowerBound < Self.stray.thickness * module else {
      return false
    }
    let reach = Self.stray.distance * module
    let nearby = (entry.heights.lowerBound - reach)...(entry.heights.upperBound + reach)
    let value = entry.symbol.barcode
    return entries.contains { other in
      other.symbol.barcode.format == value.format && !other.symbol.barcode.hasSameValue(as: value)
        && other.span.overlaps(entry.span) && other.heights.overlaps(nearby)
    }
  }

  private func addOn(of entry: Entry) -> VerifiedSymbol? {
    let isStacked = entries.count { $0.span.overlaps(entry.span) } > 1
    let heights = isStacked ? entry.heights : tracedHeights(of: entry)
    let height = heights.upperBound - heights.lowerBound
    let isBackwards = entry.symbol.corners.across.dot(middle.step) < 0
    let isUpright = entry.symbol.corners.down.dot(middle.down) > 0
    let lines = (isStacked ? Self.addOnHeights.stacked : Self.addOnHeights.alone).map { share in
      let offset = isUpright ? heights.lowerBound + share * height : heights.upperBound - share * height
      return middle.shifted(by: offset, thickness: max(height / 8, candidate.module.x))
    }
    let (start, end) =
      isBackwards
      ? (entry.span.upperBound, entry.span.lowerBound) : (entry.span.lowerBound, entry.span.upperBound)
    return AddOnReader(examiner: examiner, verifier: scene.verifier)
      .read(beside: entry.symbol.barcode.format, from: start, to: end, on: lines, isStacked: isStacked)
  }

  private func offset(of point: Point) -> Float {
    middle.step.cross(point - middle.origin) / middle.step.cross(middle.down)
  }

  private func tracedHeights(of entry: Entry) -> ClosedRange<Float> {
    let corners = entry.symbol.corners
    let top = offset(of: (corners.topLeft + corners.topRight) / 2)
    let bottom = offset(of: (corners.bottomLeft + corners.bottomRight) / 2)
    return min(top, bottom)...max(top, bottom)
  }

  /// The traced corners, widened to every line that showed the symbol. Stacked symbols share their start
  /// and stop patterns, so a trace can run on into a neighbour, and is stopped halfway to its nearest line.
  private func corners(of entry: Entry) -> Quad {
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
