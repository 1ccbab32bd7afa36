import BarcodeModel
import Pixels
import Symbologies

/// Reads matrix symbols: it finds where their modules lie, weighs each, and corrects the errors.
final class GridReader {
  /// Most large candidates are print, which a look at this many modules in the middle shows.
  private static let probedModules: Float = 23
  /// A lattice this regular is a grid of modules and no chance.
  private static let plainRegularity: Float = 0.25
  /// Below this, as in most print, one decision is enough to see that there is no fixed pattern.
  private static let faintRegularity: Float = 0.14
  /// Decisions beyond these are tried only on a plain grid or a placed symbol.
  private static let quickDecisions: Int = 2
  /// An outline whose fixed modules agree less than this is no symbol's.
  private static let leastOutlineAgreement: Float = 0.55
  /// Rounds of equalising, at most, and fewer for a large symbol: this many modules in all.
  private static let equalisingRounds: Int = 6
  private static let equalisedModules: Int = 36_000
  /// A drawing that leaves more than this of the picture unexplained after two rounds is of no symbol.
  private static let hopelessMisfit: Float = 0.55
  /// The sides of the smallest and the largest symbol, with room for a quiet zone.
  private static let evenSides: ClosedRange<Float> = 7...200
  /// A bent grid starts from the modules within this many of its seed, whose pitch is measured in a wider window.
  private static let seedReach: (fit: Float, pitch: Float) = (4, 7)
  /// No symbol reaches farther than this from any of its modules.
  private static let widestSymbol: Float = 180
  /// A symbol that a detector has outlined is about flat.
  private static let outlineStiffness: Float = 10
  /// The share of the picture around a halftone dot that a lens blurs into it.
  private static let halftoneLeak: Float = 0.4
  private static let workPerModule: Int = 70

  private let cutter: PatchCutter = PatchCutter()
  private let lattice: Lattice = Lattice()
  private let patterns: FixedPatterns = FixedPatterns()
  private let storage: Scratch<Float> = Scratch()

  /// Follows the lattice over a patch, and looks for symbols on it.
  func read(_ candidate: Candidate, in scene: Scene, _ treatment: Treatment) throws(Miss) -> Yield {
    if treatment.probesFirst { try probe(candidate, in: scene.pyramid, pitch: treatment.pitch) }
    let patch = try cutter.prepare(candidate, in: scene.pyramid, treatment)
    scene.observer?.prepared(patch.pixels)
    let mesh = try lattice.fit(
      patch.pixels, expected: candidate.module.x / patch.axes.u.length, meter: scene.pyramid.meter)
    let field = ModuleField(shades: mesh.shades(in: patch.pixels), isInverted: patch.isInverted) {
      patch.axes[mesh.position(of: $0)]
    }
    let isPlain = mesh.regularity > Self.plainRegularity
    let miss = Miss(isPlain ? .noFixedPattern : .faintGrid, measured: mesh.regularity)
    do {
      return try read(field, of: candidate, in: scene, miss: miss)
    } catch {
      guard isPlain, let closed = field.withoutGaps else { throw error }
      return try read(closed, of: candidate, in: scene, miss: error)
    }
  }

  /// Takes the candidate's box and module to be exact, as they are in a generated file.
  func readEvenGrid(of candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    let size = (candidate.extent / candidate.module).rounded(.toNearestOrEven)
    guard size.min() >= Self.evenSides.lowerBound, size.max() <= Self.evenSides.upperBound else {
      throw Miss(.noGrid)
    }
    let axes = Axes(
      origin: candidate.box.topLeft, u: candidate.box.across / size.x, v: candidate.box.down / size.y)
    let probe = scene.pyramid.probe(forStep: 1)
    let levels = Plane<Float>(columns: Int(size.x), rows: Int(size.y)) { x, y in
      probe[axes[Float(x) + 0.5, Float(y) + 0.5]]
    }
    let field = ModuleField(shades: levels.shades(isInverted: false), isInverted: false) { axes[$0] }
    return try read(field, of: candidate, in: scene, miss: Miss(.faintGrid))
  }

  /// `miss` is what to say if no fixed pattern shows.
  private func read(_ field: ModuleField, of candidate: Candidate, in scene: Scene, miss: Miss) throws(Miss)
    -> Yield
  {
    var miss = miss
    var unread: (placement: Placement, isInverted: Bool)?
    var symbols: [VerifiedSymbol] = []
    // The guess at the polarity is sometimes wrong, so the last try goes against it.
    let trials =
      Decision.all.map { (decision: $0, isFlipped: false) } + [(decision: Decision.all[0], isFlipped: true)]
    for (index, trial) in trials.enumerated() {
      let isFaintest = miss.measured ?? 1 < Self.faintRegularity
      guard index < (isFaintest ? 1 : Self.quickDecisions) || miss.evidence >= .texture else { break }
      scene.pyramid.meter.charge(field.shades.values.count * Self.workPerModule)
      let confidences = trial.decision.confidences(from: trial.isFlipped ? field.shades.map(-) : field.shades)
      let isInverted = field.isInverted != trial.isFlipped
      for placement in PatternSearch(in: confidences, patterns: patterns).placements(of: candidate.formats) {
        let centre = field.position(placement.corners.centre)
        guard !symbols.contains(where: { $0.corners.contains(centre) }) else { continue }
        do throws(Miss) {
          symbols.append(
            try read(
              placement, in: confidences, isInverted: isInverted, scene: scene, position: field.position))
        } catch {
          guard placement.isConvincing else { continue }
          miss.keepFurthest(error)
          let sized = (try? sized(placement, in: confidences)) ?? placement
          if sized.agreement > unread?.placement.agreement ?? 0 { unread = (sized, isInverted) }
        }
      }
      if !symbols.isEmpty { return Yield(symbols: symbols) }
    }
    guard let (placement, isInverted) = unread, miss.evidence != .unwanted else { throw miss }
    if let larger = enlarged(candidate, toHold: placement, isInverted: isInverted, on: field) {
      return Yield(candidates: [larger])
    }
    let map = ModuleMap(placement.shape, isInverted: isInverted) { field.position(placement.onGrid($0)) }
    return Yield(symbols: [try equalise(map, in: scene)])
  }

  /// Samples the modules inside the candidate's outline.
  func readOutline(of candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    guard let outline = candidate.outline else { throw Miss(.noGrid) }
    let flat = ModuleMap(outline)
    if let symbol = (try? readPlainly(flat, in: scene)) ?? (try? readMiddles(of: flat, in: scene)) {
      return Yield(symbols: [symbol])
    }
    let size = outline.shape.size
    let whole = GridFitter.Region(low: .zero, high: size).widened(by: .one)
    // Three finder patterns say nothing about the fourth corner, so the fit starts opposite to it.
    let isPlacedByFinders = outline.shape.family == .qr && candidate.source == .outline
    let seed = isPlacedByFinders ? GridFitter.Region(low: whole.low, high: Point(10, 10)) : whole
    var fitter = GridFitter(outline.corners, size: size, seed: seed, in: scene.pyramid)
    fitter.stiffness = Self.outlineStiffness
    if isPlacedByFinders { fitter.anchors = [Point(size.x - 3.5, 3.5), Point(3.5, size.y - 3.5)] }
    fitter.grow(within: whole)
    let fitted = ModuleMap(outline.shape, isInverted: outline.isInverted) { fitter[$0] }
    var miss = Miss(.noGrid)
    // Blur or a logo can mislead the fit, and then the detector's own outline is the better one.
    for map in [fitted, flat] {
      do { return Yield(symbols: [try readPlainly(map, in: scene)]) } catch {
        miss.keepFurthest(error)
        guard error.showsSymbol else { continue }
      }
      if let symbol = try? equalise(map, in: scene) { return Yield(symbols: [symbol]) }
    }
    throw miss
  }

  /// Grows a grid from one place, for slants and bends at which no lattice holds, and looks for symbols on it.
  func readBent(_ candidate: Candidate, from seed: Point, in scene: Scene) throws(Miss) -> Yield {
    let module = try module(of: candidate, at: seed, in: scene.pyramid)
    let first = GridFitter.Region(low: .zero, high: .one)
    var fitter = GridFitter(
      module, size: .one, seed: first.widened(by: .one * Self.seedReach.fit), in: scene.pyramid)
    let isGrid = fitter.grow(within: first.widened(by: .one * Self.widestSymbol))
    let region = fitter.region.widened(by: .one)
    guard region.size.max() > 2 * Self.seedReach.fit + 5 || isGrid else { throw Miss(.noGrid) }
    let probe = scene.pyramid.probe(forStep: candidate.module.min() / 3)
    let levels = Plane<Float>(columns: Int(region.size.x), rows: Int(region.size.y)) { x, y in
      probe[fitter[region.low + Point(Float(x), Float(y)) + 0.5]]
    }
    let shades = levels.shades(isInverted: false)
    // The fit ends in the quiet zone, which has the paper's shade.
    let rim = (0..<shades.columns).reduce(0) { $0 + shades[$1, 1] + shades[$1, shades.rows - 2] }
    let field = ModuleField(shades: rim > 0 ? shades.map(-) : shades, isInverted: rim > 0) {
      fitter[region.low + $0]
    }
    let isPlain = isGrid && region.size.min() > 16
    return try read(field, of: candidate, in: scene, miss: Miss(isPlain ? .noFixedPattern : .faintGrid))
  }

  /// The corners of the module at a seed. A pattern's detector has measured them already.
  private func module(of candidate: Candidate, at seed: Point, in pyramid: Pyramid) throws(Miss) -> Quad {
    let box = candidate.box
    let centre = box.centre + box.across * seed.x + box.down * seed.y
    if candidate.source == .pattern {
      return Quad(
        centre: centre, across: box.across.unit * candidate.module.x, down: box.down.unit * candidate.module.y
      )
    }
    let rough = candidate.module.sum() / 2
    let directions = EdgeDirections(around: centre, radius: 5 * rough, step: max(rough / 3, 1), in: pyramid)
    let isTurned = abs(directions.u.dot(box.across.unit)) < abs(directions.u.dot(box.down.unit))
    let expected = isTurned ? Point(candidate.module.y, candidate.module.x) : candidate.module
    let side = 2 * Self.seedReach.pitch * expected
    let window = Quad(centre: centre, across: directions.u * side.x, down: directions.v * side.y)
    let pitch = Treatment().pitch
    let patch = cutter.cut(window, from: pyramid, step: expected / pitch, margin: .zero)
    let mesh = try lattice.fit(patch.pixels, expected: pitch, meter: pyramid.meter)
    let corner = mesh.nodes[mesh.nodes.columns / 2, mesh.nodes.rows / 2]
    return patch.axes.quad(from: corner, to: corner + mesh.pitch)
  }

  private func probe(_ candidate: Candidate, in pyramid: Pyramid, pitch: Float) throws(Miss) {
    let box = candidate.box
    let window = pointwiseMin(candidate.module * Self.probedModules, candidate.extent)
    guard box.area > 2 * window.x * window.y else { return }
    let middle = Quad(centre: box.centre, across: box.across.unit * window.x, down: box.down.unit * window.y)
    let patch = cutter.cut(middle, from: pyramid, step: candidate.module / pitch, margin: .zero)
    _ = try lattice.measure(patch.pixels, expected: pitch, meter: pyramid.meter)
  }

  private func readPlainly(_ map: ModuleMap, in scene: Scene) throws(Miss) -> VerifiedSymbol {
    let shades = map.levels(in: scene.pyramid).shades(isInverted: false)
    return try read(map, from: Decision(crosstalk: 0.6, isLocal: true).confidences(from: shades), in: scene)
  }

  /// In a halftone symbol only the middle ninth of a module is data, and the rest shows a picture.
  private func readMiddles(of map: ModuleMap, in scene: Scene) throws(Miss) -> VerifiedSymbol {
    let probe = scene.pyramid.probe(forStep: map.module / 8)
    scene.pyramid.meter.charge(map.centres.values.count * Self.workPerModule)
    let levels = Plane<Float>(columns: map.centres.columns, rows: map.centres.rows) { x, y in
      let (across, down) = map.steps(x: x, y: y)
      let centre = map.centres[x, y]
      let around = [across, -across, down, -down].reduce(0) { $0 + probe[centre + $1 / 3] } / 4
      return probe[centre] - Self.halftoneLeak * around
    }
    return try read(map, from: levels.shades(isInverted: map.isInverted), in: scene)
  }

  private func read(_ map: ModuleMap, from confidences: Plane<Float>, in scene: Scene) throws(Miss)
    -> VerifiedSymbol
  {
    var placement = map.placement
    placement.agreement = PatternSearch.agreement(of: placement, with: confidences, patterns: patterns)
    guard placement.agreement > Self.leastOutlineAgreement else { throw Miss(.noGrid) }
    return try read(
      placement, in: confidences, isInverted: map.isInverted, scene: scene, position: map.position)
  }

  private func equalise(_ map: ModuleMap, in scene: Scene) throws(Miss) -> VerifiedSymbol {
    var equaliser = GridEqualiser(
      map, in: scene.unrestored ?? scene.pyramid, patterns: patterns, storage: storage)
    if scene.unrestored != nil {
      equaliser.confidences = map.levels(in: scene.pyramid).shades(isInverted: false)
    }
    var miss = Miss(.formatInformation)
    let rounds = (Self.equalisedModules / map.centres.values.count).clamped(to: 1...Self.equalisingRounds)
    for round in 1...rounds {
      equaliser.refine()
      do {
        return try read(
          map.placement, in: equaliser.confidences, isInverted: map.isInverted, scene: scene,
          position: map.position)
      } catch {
        miss.keepFurthest(error)
      }
      if round >= 2, equaliser.misfit > Self.hopelessMisfit { break }
    }
    throw miss
  }

  /// `position` takes a point from the grid's modules into the picture.
  private func read(
    _ placement: Placement, in confidences: Plane<Float>, isInverted: Bool, scene: Scene,
    position: (Point) -> Point
  ) throws(Miss) -> VerifiedSymbol {
    let (payload, turned) = try GridDecoder.decode(placement, in: confidences, meter: scene.pyramid.meter)
    let corners = turned.corners.map(position)
    let outline = SymbolOutline(shape: turned.shape, corners: corners, isInverted: isInverted)
    return try scene.verifier.verify(
      Read(barcode: Barcode(payload, corners: corners), evidence: .errorCorrection, outline: outline))
  }

  /// An Aztec is placed by its core, until its mode message has told its size.
  private func sized(_ placement: Placement, in confidences: Plane<Float>) throws(Miss) -> Placement {
    guard placement.shape.family == .aztec else { return placement }
    var whole = try GridDecoder.aztecPlacement(placement, in: confidences)
    whole.agreement = 2
    return whole
  }

  /// A candidate for the whole of a symbol that reaches beyond the patch, unless this is one already.
  private func enlarged(
    _ candidate: Candidate, toHold placement: Placement, isInverted: Bool, on field: ModuleField
  )
    -> Candidate?
  {
    let bounds = placement.corners.bounds
    let size = Point(Float(field.shades.columns), Float(field.shades.rows))
    let room = pointwiseMin(bounds.low, size - bounds.high).min()
    guard candidate.source == .pattern || (candidate.source == .texture && room < 0) else { return nil }
    let outline = SymbolOutline(
      shape: placement.shape, corners: placement.corners.map(field.position), isInverted: isInverted)
    return Candidate(outline, source: .remainder, score: 1, formats: candidate.formats)
  }
}
