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
  private static let equalising: (rounds: Int, modules: Int) = (6, 36_000)
  /// A drawing that leaves more than this of the picture unexplained after two rounds is of no symbol.
  private static let hopelessMisfit: Float = 0.55
  /// The sides of the smallest and the largest symbol, with room for a quiet zone.
  private static let evenSides: ClosedRange<Float> = 7...200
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
    return try read(
      field, of: candidate, in: scene,
      miss: Miss(isPlain ? .noFixedPattern : .faintGrid, measured: mesh.regularity))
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

  /// A grid of modules on which symbols may lie anywhere.
  private struct ModuleField {
    let shades: Plane<Float>
    let isInverted: Bool
    /// From the grid's modules to the picture.
    let position: (Point) -> Point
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
    if let larger = enlarged(candidate, toHold: placement, on: field) { return Yield(candidates: [larger]) }
    let map = ModuleMap(placement.shape, isInverted: isInverted) { field.position(placement.onGrid($0)) }
    return Yield(symbols: [try equalise(map, in: scene)])
  }

  /// Samples the modules inside the candidate's outline.
  func readOutline(of candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    guard var outline = candidate.outline else { throw Miss(.noGrid) }
    if let symbol = try? readPlainly(ModuleMap(outline), in: scene) { return Yield(symbols: [symbol]) }
    let fitter = OutlineFitter(for: outline, fixed: patterns[outline.shape], in: scene.pyramid)
    if outline.shape.family == .qr, candidate.source == .outline {
      outline.corners = fitter.withFreeCorner(outline.corners)
    }
    outline.corners = fitter.fitted(outline.corners)
    return try read(fitted: ModuleMap(outline), in: scene)
  }

  /// Fits the perspective from a lone bullseye or finder outwards, for slants at which no lattice holds.
  /// Print can pass for either pattern, so a failure to size the symbol is no sign of one.
  func readOutwards(from candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    let grower = OutlineGrower(around: candidate, patterns: patterns, in: scene.pyramid)
    guard candidate.formats.has(.aztec) else {
      return try readFromFinder(of: candidate, with: grower, in: scene)
    }
    let core = grower.aztecCore()
    let map = ModuleMap(core)
    guard let whole = try? GridDecoder.aztecPlacement(map.placement, in: confidences(of: map, in: scene))
    else {
      throw Miss(.noGrid)
    }
    return try read(fitted: ModuleMap(grower.grown(core, to: whole.shape.columns)), in: scene)
  }

  private func readFromFinder(of candidate: Candidate, with grower: OutlineGrower, in scene: Scene)
    throws(Miss) -> Yield
  {
    let finder = grower.loneFinder
    if candidate.formats.has(.rMQR), let yield = try? readRMQR(from: finder, in: scene) { return yield }
    guard candidate.formats.has(.microQR), let smallest = finder.smallestMicroQR else { throw Miss(.noGrid) }
    return try readMicroQR(from: smallest, with: grower, in: scene)
  }

  private func readRMQR(from finder: LoneFinder, in scene: Scene) throws(Miss) -> Yield {
    for head in finder.rectangularHeads {
      let map = ModuleMap(head)
      let modules = map.placement.cut(from: confidences(of: map, in: scene))
      guard let size = QRCode.rectangularSize(head: modules) else { continue }
      let shape = SymbolShape(family: .qr, columns: size.columns, rows: size.rows)
      let follower = RMQRFollower(shape: shape, patterns: patterns, pyramid: scene.pyramid)
      return try read(fitted: follower.modules(from: head), in: scene)
    }
    throw Miss(.noGrid)
  }

  private func readMicroQR(from smallest: SymbolOutline, with grower: OutlineGrower, in scene: Scene)
    throws(Miss) -> Yield
  {
    var outline = grower.fitted(smallest)
    for side in SymbolShape.microQRSides {
      outline = grower.grown(outline, to: side)
      do {
        return Yield(symbols: [try readPlainly(ModuleMap(outline), in: scene)])
      } catch {
        guard error.showsSymbol else { break }
      }
    }
    throw Miss(.noGrid)
  }

  private func read(fitted map: ModuleMap, in scene: Scene) throws(Miss) -> Yield {
    do {
      return Yield(symbols: [try readPlainly(map, in: scene)])
    } catch {
      guard error.showsSymbol else { throw error }
      return Yield(symbols: [try equalise(map, in: scene)])
    }
  }

  private func probe(_ candidate: Candidate, in pyramid: Pyramid, pitch: Float) throws(Miss) {
    let box = candidate.box
    let window = pointwiseMin(candidate.module * Self.probedModules, candidate.extent)
    guard box.area > 2 * window.x * window.y else { return }
    let middle = Quad(centre: box.centre, across: box.across.unit * window.x, down: box.down.unit * window.y)
    let patch = cutter.cut(middle, from: pyramid, step: candidate.module / pitch, margin: .zero)
    _ = try lattice.measure(patch.pixels, expected: pitch, meter: pyramid.meter)
  }

  private func confidences(of map: ModuleMap, in scene: Scene) -> Plane<Float> {
    let shades = GridEqualiser.sample(map, in: scene.pyramid).levels.shades(isInverted: false)
    return Decision(crosstalk: 0.6, isLocal: true).confidences(from: shades)
  }

  private func readPlainly(_ map: ModuleMap, in scene: Scene) throws(Miss) -> VerifiedSymbol {
    let confidences = confidences(of: map, in: scene)
    var placement = map.placement
    placement.agreement = PatternSearch.agreement(of: placement, with: confidences, patterns: patterns)
    guard placement.agreement > Self.leastOutlineAgreement else { throw Miss(.noGrid) }
    return try read(
      placement, in: confidences, isInverted: map.isInverted, scene: scene, position: map.position)
  }

  private func equalise(_ map: ModuleMap, in scene: Scene) throws(Miss) -> VerifiedSymbol {
    var equaliser = GridEqualiser(map, in: scene.pyramid, patterns: patterns, storage: storage)
    var miss = Miss(.formatInformation)
    let rounds = (Self.equalising.modules / map.centres.values.count).clamped(to: 1...Self.equalising.rounds)
    for round in 1...rounds {
      equaliser.refine()
      do {
        return try read(
          map.placement, in: equaliser.confidences, isInverted: map.isInverted, scene: scene,
          position: equaliser.map.position)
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
  private func enlarged(_ candidate: Candidate, toHold placement: Placement, on field: ModuleField)
    -> Candidate?
  {
    let bounds = placement.corners.bounds
    let size = Point(Float(field.shades.columns), Float(field.shades.rows))
    let room = pointwiseMin(bounds.low, size - bounds.high).min()
    guard candidate.source == .pattern || (candidate.source == .texture && room < 0) else { return nil }
    let corners = Axes(origin: .zero, u: Point(1, 0), v: Point(0, 1)).quad(from: bounds.low, to: bounds.high)
      .map(field.position)
    let box = Quad(centre: corners.centre, across: corners.across, down: corners.down)
    let module = Point(box.across.length, box.down.length) / (bounds.high - bounds.low)
    return Candidate(
      kind: .matrix, source: .remainder, box: box, module: module, score: 1, formats: candidate.formats)
  }
}
