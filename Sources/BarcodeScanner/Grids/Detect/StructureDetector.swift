import BarcodeModel

/// Finds matrix symbols by their fixed patterns, which works where their texture runs into that of print,
/// of a cap's rim or of the next symbol.
final class StructureDetector {
  /// Round rings show at any slant in every direction. These lie between the four that found the pattern.
  private static let ringDirections: [Point] = [1, 3, 5, 7].map { Point(angle: $0 * .pi / 8) }
  /// The side in modules of the box around a lone pattern: a finder may be at any corner of a small symbol,
  /// while a bullseye is in the middle and tells the true size once it is sampled.
  private static let loneSides: (finder: Float, bullseye: Float) = (44, 25)
  /// MaxiCode's side, in the widths of its rings.
  private static let maxiCodeRings: Float = 39
  /// A lone pattern is seldom a symbol's, and the less so the more of them there are.
  private static let loneScore: Float = 0.55
  private static let usualLoneCount: Float = 12
  /// Finer than this many pixels, print is full of such patterns.
  private static let finestLoneModule: Float = 1.7
  /// A lone finder that is more stretched than this is nearly always a letter.
  private static let mostLoneStretch: Float = 2.2
  private static let mostLonePatterns: Int = 200

  private let image: BinaryImage = BinaryImage()
  private let table: RunTable = RunTable()

  func find(in map: TileMap, of pyramid: Pyramid, formats: FormatSet, region: Quad?) -> [Candidate] {
    guard formats.overlaps([.matrix, FormatSet(only: .maxiCode)]) else { return [] }
    let layers = image.threshold(
      pyramid.levels[map.level], by: map, region: region, meter: pyramid.meter)
    return [(layers.dark, false), (layers.light, true)].flatMap { layer, isInverted in
      table.measure(layer, meter: pyramid.meter)
      let view = View(layer: layer, isInverted: isInverted, level: map.level, pyramid: pyramid)
      return patternCandidates(in: view, formats: formats)
        + (formats.has(.dataMatrix) ? dataMatrixCandidates(in: view) : [])
    }
  }

  /// One polarity of one level.
  private struct View {
    let layer: BinaryImage.Layer
    let isInverted: Bool
    let level: Int
    let pyramid: Pyramid

    var scale: Float { Float(1 << level) }

    func candidate(outlined found: SymbolOutline, score: Float, formats: FormatSet) -> Candidate {
      var outline = found
      outline.corners = found.corners.map { $0 * scale }
      return Candidate(outline, source: .outline, score: score, formats: formats)
    }
  }

  private func dataMatrixCandidates(in view: View) -> [Candidate] {
    let border = DataMatrixBorder(
      layer: view.layer, probe: Probe(view.pyramid.levels[view.level]), isInverted: view.isInverted,
      meter: view.pyramid.meter)
    func symbols(branched: Bool) -> [(outline: SymbolOutline, score: Float)] {
      table.compactMapComponents(fewestRuns: DataMatrixBorder.fewestRuns) {
        DataMatrixBorder.isBranched($0) == branched ? border.find(in: $0) : nil
      }
    }
    table.connect()
    var found = symbols(branched: true)
    // Few modules touch the L of some small symbols. Most such components are letters, except on a sheet.
    if found.count > 1 { found += symbols(branched: false) }
    return found.map {
      view.candidate(outlined: $0.outline, score: $0.score, formats: FormatSet(only: .dataMatrix))
    }
  }

  private func patternCandidates(in view: View, formats: FormatSet) -> [Candidate] {
    let kinds: [ConcentricPattern.Kind] =
      (formats.overlaps(.qrFamily) ? [.finder] : [])
      + (formats.has(.aztec) || formats.has(.maxiCode) ? [.bullseye] : [])
    guard !kinds.isEmpty else { return [] }
    let patterns = ConcentricPattern.all(kinds, in: table, of: view.layer, meter: view.pyramid.meter)
    let finders = patterns.filter { $0.kind == .finder }
    let triples =
      formats.has(.qr)
      ? FinderTriples(finders: finders, layer: view.layer, meter: view.pyramid.meter).find() : []
    let outlined = triples.map { triple in
      let shape = SymbolShape(family: .qr, columns: triple.side, rows: triple.side)
      let outline = SymbolOutline(shape: shape, corners: triple.corners, isInverted: view.isInverted)
      let score = triple.timing > FinderTriples.clearTiming ? 1 : Self.score(among: triples.count)
      return view.candidate(outlined: outline, score: score, formats: FormatSet(only: .qr))
    }
    let placed = Set(triples.filter { $0.timing > FinderTriples.clearTiming }.flatMap(\.members))
    let lone =
      patterns.filter { $0.kind == .bullseye }
      + finders.indices.filter { !placed.contains($0) && finders[$0].stretch < Self.mostLoneStretch }.map {
        finders[$0]
      }
    return outlined
      + lone.prefix(Self.mostLonePatterns).compactMap {
        candidate(around: $0, score: Self.score(among: lone.count), in: view)
      }
  }

  private static func score(among count: Int) -> Float { loneScore * min(1, usualLoneCount / Float(count)) }

  private func candidate(around pattern: ConcentricPattern, score: Float, in view: View) -> Candidate? {
    let centre = pattern.centre * view.scale
    let rough = pattern.module * view.scale
    guard pattern.module > Self.finestLoneModule else { return nil }
    let directions = EdgeDirections(
      around: centre, radius: 4 * rough, step: max(rough / 2, 1), in: view.pyramid)
    func module(along direction: Point) -> Float? {
      ConcentricPattern.cross(
        pattern.kind, at: pattern.centre, along: direction, reach: pattern.reach, in: view.layer
      ).map { $0.width / 7 * view.scale }
    }
    // Round rings are MaxiCode's, whose reader fits them itself.
    if pattern.kind == .bullseye, directions.gridness <= EdgeDirections.leastGridness {
      guard Self.ringDirections.allSatisfy({ module(along: $0) != nil }) else { return nil }
      let side = Self.maxiCodeRings * rough
      let box = Quad(centre: centre, across: Point(side, 0), down: Point(0, side))
      return Candidate(
        kind: .mottled, source: .pattern, box: box, module: Point(rough, rough), score: score,
        formats: FormatSet(only: .maxiCode))
    }
    guard directions.gridness > EdgeDirections.leastGridness, let across = module(along: directions.u),
      let down = module(along: directions.v)
    else {
      return nil
    }
    guard
      pattern.fits(
        across: directions.u * across / view.scale, down: directions.v * down / view.scale, in: view.layer)
    else { return nil }
    let side = pattern.kind == .finder ? Self.loneSides.finder : Self.loneSides.bullseye
    let box = Quad(centre: centre, across: directions.u * across * side, down: directions.v * down * side)
    let formats = pattern.kind == .finder ? .qrFamily : FormatSet(only: .aztec)
    return Candidate(
      kind: .matrix, source: .pattern, box: box, module: Point(across, down), score: score, formats: formats)
  }
}
