import BarcodeModel
import Symbologies

/// Reads PDF417 and Compact PDF417, inwards from a start or a stop pattern. Either is enough.
final class PDF417Reader {
  /// What has been read of one symbol, from one side or both.
  private struct Reading {
    let shape: PDF417.Shape
    /// Around the data columns.
    let area: Quad
    var sheet: CodewordSheet
  }

  /// Where the lines that look for guards cross the box, as shares of its height from the middle.
  private static let searchLines: [Float] = [0, -0.27, 0.27]
  /// How far those lines go beyond each end of the box: past a guard and an indicator, and a share of its length.
  private static let reach: (modules: Float, share: Float) = (38, 0.25)
  /// In modules, to each side of a line. A guard's bars are long, so this only takes out noise.
  private static let thickness: Float = 0.7
  private static let mostSightings: Int = 8
  /// Indicators are read on lines this many modules apart, so that no row is missed.
  private static let indicatorSpacing: Float = 0.7
  private static let indicatorLines: (fitted: Int, most: Int) = (14, 360)
  /// How far from the expected width the search for them goes. On a can, modules widen towards the middle.
  private static let indicatorStretches: ClosedRange<Float> = -0.2...0.3
  /// Lines that fit their nearest codewords worse than this show none, or are not as wide as was thought.
  private static let mostCodewordMisfit: Float = 0.16
  /// After so many columns in a row that cannot be found, a walk has left the symbol.
  private static let mostLostColumns: Int = 4
  /// A right row indicator that fits worse than this is not there, as in Compact PDF417.
  private static let mostIndicatorMisfit: Float = 0.3
  /// The same for a stop pattern, which the edge of a label resembles more.
  private static let mostGuardMisfit: Float = 0.08

  private let matchers: PatternMatchers
  private let finder: GuardFinder

  init(matchers: PatternMatchers = PatternMatchers()) {
    self.matchers = matchers
    finder = GuardFinder(matchers)
  }

  func read(_ candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    var miss = Miss(.noGuardPattern)
    var symbols: [VerifiedSymbol] = []
    var traced: [TracedGuard] = []
    var unread: Reading?
    for (sighting, bars) in sightings(in: candidate, of: scene.pyramid) {
      let centre = sighting.span.centre
      if symbols.contains(where: { $0.corners.contains(centre) })
        || traced.contains(where: { $0.covers(centre) })
      {
        continue
      }
      let sampler = RowSampler(
        in: scene.pyramid, around: sighting.span, modules: PatternTable.widest,
        isInverted: sighting.isInverted)
      guard let found = GuardTracer(sampler: sampler, matchers: matchers).trace(sighting, bars: bars) else {
        continue
      }
      traced.append(found)
      do {
        let barcode = try read(
          from: found, ColumnFitter(sampler: sampler, matchers: matchers), unread: &unread)
        symbols.append(try scene.verifier.verify(corrected: barcode))
      } catch {
        miss.keepFurthest(error)
      }
    }
    guard !symbols.isEmpty else { throw miss }
    return Yield(symbols: symbols)
  }

  /// The likeliest first, each with the direction of its bars.
  private func sightings(in candidate: Candidate, of pyramid: Pyramid) -> [(
    GuardSighting, Point
  )] {
    let box = candidate.box
    var found: [(GuardSighting, Point)] = []
    for (across, down, module) in candidate.rowDirections {
      let half = across * (0.5 + Self.reach.share) + across.unit * module * Self.reach.modules
      for share in Self.searchLines {
        let line = Span(left: box.centre - half, right: box.centre + half).moved(by: down * share)
        let section = CrossSection(
          along: line, module: module, beside: down.unit * module * Self.thickness, in: pyramid)
        found += finder.sightings(in: section, module: module, meter: pyramid.meter).map { ($0, down) }
      }
    }
    return Array(found.sorted { $0.0.misfit < $1.0.misfit }.prefix(Self.mostSightings))
  }

  /// `unread` is what the walk from another guard left. If that was of the same symbol, the two are pooled.
  private func read(from found: TracedGuard, _ fitter: ColumnFitter, unread: inout Reading?) throws(Miss)
    -> Barcode
  {
    let (shape, indicators) = try readIndicators(beside: found, fitter)
    var walk = ColumnWalk(from: indicators, towards: found.side.opposite, fitter: fitter)
    var sheet = CodewordSheet(rows: shape.rows, columns: shape.columns)
    var columns: [(index: Int, matches: [PatternMatcher.Match])] = []
    for count in 0..<shape.columns where walk.lostColumns < Self.mostLostColumns {
      let index = found.side == .left ? count : shape.columns - 1 - count
      columns.append((index, walk.step(choices: PatternChoice.init(codewordInRow:)).matches))
    }
    let area = Self.outline(near: indicators.column, far: walk.last.column, from: found.side)
    if let unread, unread.shape == shape, unread.area.contains(area.centre) { sheet = unread.sheet }
    for column in columns { sheet.enter(column.matches, inColumn: column.index) }
    unread = Reading(shape: shape, area: area, sheet: sheet)

    fitter.sampler.meter.charge(sheet.codewords.count * shape.checkCount * Self.workPerCheck)
    let payload = try Miss.translating { () throws(PDF417.Failure) in
      try PDF417.decode(sheet.codewords, shape: shape)
    }
    unread = nil
    let near = Self.guardColumn(
      beside: indicators.column, on: found.side, growth: found.column.module / indicators.column.module)
    let far = farEnd(after: walk, columnsLeft: shape.columns - columns.count, shape: shape)
    return Barcode(payload, corners: Self.outline(near: near, far: far, from: found.side))
  }

  private static let workPerCheck: Int = 12

  /// The symbol's shape, and the indicators' column with a line in the middle of each row.
  private func readIndicators(beside found: TracedGuard, _ fitter: ColumnFitter) throws(Miss) -> (
    PDF417.Shape, FittedColumn
  ) {
    let aligner = RowAligner(sampler: fitter.sampler)
    let beside = found.column.neighbour(
      on: found.side.opposite, modules: PatternTable.widest, growth: found.growth)
    guard let slanted = aligner.slanted(beside, about: found.side, contrast: found.contrast) else {
      throw Miss(.noGuardPattern)
    }

    let any = PatternChoice(anyOf: .codewords)
    let sparse = slanted.resampled(count: Self.indicatorLines.fitted)
    var miss = Miss(.noRowIndicators)
    // The indicators are nearly always as wide as the guard, and the search for another width is dear.
    for searchesWidth in [false, true] {
      let start =
        searchesWidth
        ? fitter.searched(
          sparse, free: found.side.opposite, growths: Self.indicatorStretches, optics: found.optics
        ) { _ in any } : sparse
      let fitted = fitter.fit(start, optics: found.optics, isByRows: false) { _ in any }
      guard fitted.misfit < Self.mostCodewordMisfit else { continue }
      let height = slanted.pitch * Float(slanted.spans.count - 1) / slanted.module
      let count = Int(min(height / Self.indicatorSpacing, Float(Self.indicatorLines.most))) + 2
      let dense = fitted.column.resampled(count: count)
      let matches = fitter.sampler.profiles(ofLines: dense).map {
        fitter.match($0, any, optics: fitted.optics)
      }
      guard let numbering = RowNumbering(matches, row: RowIndicators.row),
        let shape = RowIndicators.shape(from: numbering.runs, on: found.side)
      else { continue }
      let rows = aligner.centred(
        dense.resampled(at: numbering.lines(ofRows: 0..<shape.rows)), trusting: found.side)
      let indicators = fitter.fit(rows, optics: fitted.optics, isByRows: true) {
        RowIndicators.choice(inRow: $0, on: found.side, of: shape)
      }
      if indicators.misfit < Self.mostIndicatorMisfit { return (shape, indicators) }
      miss = Miss(.noRowIndicators, measured: indicators.misfit)
    }
    throw miss
  }

  /// The outermost column on the side that a walk was heading for.
  private func farEnd(after walk: ColumnWalk, columnsLeft: Int, shape: PDF417.Shape) -> Column {
    let side = walk.direction
    var data = walk.last.column
    for _ in 0..<columnsLeft { data = data.neighbour(on: side, modules: data.modules) }
    var walk = walk
    let indicators = walk.step { RowIndicators.choice(inRow: $0, on: side, of: shape) }
    if indicators.misfit < Self.mostIndicatorMisfit {
      return Self.guardColumn(
        beside: indicators.column, on: side, growth: indicators.column.module / data.module)
    }
    let end = PatternChoice(only: side == .left ? 0 : 1, of: .guards)
    let hasGuard = walk.step { _ in end }.misfit < Self.mostGuardMisfit
    if side == .right, !hasGuard { return data.neighbour(on: side, modules: 1) }
    return Self.guardColumn(beside: data.neighbour(on: side, modules: data.modules), on: side)
  }

  private static func guardColumn(beside indicators: Column, on side: Side, growth: Float = 1) -> Column {
    indicators.neighbour(on: side, modules: PatternTable.widest + (side == .right ? 1 : 0), growth: growth)
  }

  private static func outline(near: Column, far: Column, from side: Side) -> Quad {
    side == .left ? Quad(leftmost: near, rightmost: far) : Quad(leftmost: far, rightmost: near)
  }
}

extension Candidate {
  /// The ways in which rows may run, with the module along them. A grid's box does not say which is right.
  var rowDirections: [(across: Point, down: Point, module: Float)] {
    let along = (across: box.across, down: box.down, module: module.x)
    return kind == .matrix || kind == .mottled ? [along, (box.down, box.across, module.y)] : [along]
  }
}

extension Miss {
  /// Runs one of PDF417's decoders, and gives its failure as a miss.
  static func translating(_ decode: () throws(PDF417.Failure) -> Payload) throws(Miss) -> Payload {
    do {
      return try decode()
    } catch {
      switch error {
      case .errorCorrection: throw Miss(.errorCorrection)
      case .payload: throw Miss(.payload)
      case .linkedPart: throw Miss(.partOfLargerSymbol)
      }
    }
  }
}
