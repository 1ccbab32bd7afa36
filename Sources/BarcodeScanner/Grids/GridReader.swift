import BarcodeModel
import Pixels
import Symbologies

/// Reads matrix symbols: it finds where their modules lie, weighs each, and corrects the errors.
final class GridReader {
  /// Most large candidates are print, which a look at this many modules in the middle shows.
  private static let probedModules: Float = 23
  /// Pixels to a module in a patch. Most texture is print, and a symbol that is followed has a known module, so
  /// both get a cheaper one.
  private static let pitch: (usual: Float, texture: Float, followed: Float) = (4, 3.5, 3)
  /// The largest symbol fits in this many pixels of a patch, which bounds the work on any one.
  private static let mostPixels: Float = 1_400_000
  /// Around the box: modules for a quiet zone, and a share by which a box may be too small.
  private static let margin: (modules: Float, share: Float) = (3.5, 0.08)
  /// A lattice this regular is a grid of modules and no chance.
  private static let plainRegularity: Float = 0.25
  /// Below this, as in most print, one decision is enough to see that there is no fixed pattern.
  private static let faintRegularity: Float = 0.14
  /// An outline whose fixed modules agree less than this is no symbol's.
  private static let leastOutlineAgreement: Float = 0.55
  /// The sides of the smallest and the largest symbol, with room for a quiet zone.
  private static let evenSides: ClosedRange<Float> = 7...200
  /// A bent grid starts from the modules within this many of its seed, whose pitch is measured in a wider window.
  private static let seedReach: (fit: Float, pitch: Float) = (4, 7)
  /// No symbol reaches farther than this from any of its modules.
  private static let widestSymbol: Float = 180
  /// A symbol that a detector has outlined is about flat.
  private static let outlineStiffness: Float = 10
  /// So many modules around an outline are sampled too, for the decisions that compare neighbours.
  private static let border: Int = 2
  private static let workPerModule: Int = 70

  private let cutter: PatchCutter = PatchCutter()
  private let lattice: Lattice = Lattice()
  private let patterns: FixedPatterns = FixedPatterns()

  /// Follows the lattice over a patch, and looks for symbols on it.
  func read(_ candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    var pitch = candidate.source == .track ? Self.pitch.followed : Self.pitch.usual
    if candidate.source == .texture {
      pitch = Self.pitch.texture
      try probe(candidate, in: scene.pyramid, pitch: pitch)
    }
    let step = candidate.module / pitch
    let margin = candidate.module * Self.margin.modules + candidate.extent * Self.margin.share
    let size = (candidate.extent + 2 * margin) / step
    guard size.x * size.y < Self.mostPixels else { throw Miss(.tooLarge) }
    let patch = cutter.cut(candidate.box, from: scene.pyramid, step: step, margin: margin)
    let isInverted = candidate.outline?.isInverted ?? false
    if isInverted { patch.pixels.invert() }
    scene.observer?.prepared(patch.pixels)
    let mesh = try lattice.fit(
      patch.pixels, expected: candidate.module.x / patch.axes.u.length, meter: scene.pyramid.meter)
    let field = ModuleField(shades: mesh.shades(in: patch.pixels), isInverted: isInverted) {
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
    let field = ModuleField(size: size, step: 1, in: scene.pyramid) { axes[$0] }
    return try read(field, of: candidate, in: scene, miss: Miss(.faintGrid))
  }

  /// `miss` is what to say if no fixed pattern shows.
  private func read(_ field: ModuleField, of candidate: Candidate, in scene: Scene, miss: Miss) throws(Miss)
    -> Yield
  {
    var miss = miss
    var symbols: [VerifiedSymbol] = []
    // The guess at the polarity is sometimes wrong, so the last try goes against it.
    let trials = Decision.all.map { ($0, field) } + [(Decision.all[0], field.inverted)]
    let quickTrials = miss.measured ?? 1 < Self.faintRegularity ? 1 : 2
    for (index, (decision, field)) in trials.enumerated()
    where index < quickTrials || miss.evidence >= .texture {
      scene.pyramid.meter.charge(field.shades.values.count * Self.workPerModule)
      let confidences = decision.confidences(from: field.shades)
      for placement in PatternSearch(in: confidences, patterns: patterns).placements(of: candidate.formats) {
        let centre = field.position(placement.corners.centre)
        guard !symbols.contains(where: { $0.corners.contains(centre) }) else { continue }
        do throws(Miss) {
          symbols.append(try read(placement, in: confidences, of: field, scene: scene))
        } catch {
          if placement.isConvincing { miss.keepFurthest(error) }
        }
      }
      if !symbols.isEmpty { return Yield(symbols: symbols) }
    }
    throw miss
  }

  /// Samples the modules inside the candidate's outline.
  func readOutline(of candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    guard let outline = candidate.outline else { throw Miss(.noGrid) }
    let size = outline.shape.size
    let flat = Homography(onto: outline.corners)
    for stencil in [ModuleField.area, ModuleField.halftone] {
      if let yield = try? read(outline, by: stencil, in: scene, position: { flat[$0 / size] }) {
        return yield
      }
    }
    let whole = GridFitter.Region(low: .zero, high: size).widened(by: .one)
    // Three finder patterns say nothing about the fourth corner, so the fit starts opposite to it.
    let isPlacedByFinders = outline.shape.family == .qr && candidate.source == .outline
    let seed = isPlacedByFinders ? GridFitter.Region(low: whole.low, high: Point(10, 10)) : whole
    var fitter = GridFitter(outline.corners, size: size, seed: seed, in: scene.pyramid)
    fitter.stiffness = Self.outlineStiffness
    if isPlacedByFinders { fitter.anchors = [Point(size.x - 3.5, 3.5), Point(3.5, size.y - 3.5)] }
    fitter.grow(within: whole)
    return try read(outline, by: ModuleField.area, in: scene) { fitter[$0] }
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
    let field = ModuleField(size: region.size, step: candidate.module.min() / 3, in: scene.pyramid) {
      fitter[region.low + $0]
    }
    let shades = field.shades
    // The fit ends in the quiet zone, which has the paper's shade.
    let rim = (0..<shades.columns).reduce(0) { $0 + shades[$1, 1] + shades[$1, shades.rows - 2] }
    let isPlain = isGrid && region.size.min() > 16
    return try read(
      rim > 0 ? field.inverted : field, of: candidate, in: scene,
      miss: Miss(isPlain ? .noFixedPattern : .faintGrid))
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
    let pitch = Self.pitch.usual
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

  /// `position` takes a point from the symbol's modules into the picture.
  private func read(
    _ outline: SymbolOutline, by stencil: ModuleField.Stencil, in scene: Scene,
    position: @escaping (Point) -> Point
  ) throws(Miss) -> Yield {
    let border = Float(Self.border)
    let field = ModuleField(
      size: outline.shape.size + 2 * border, by: stencil, step: outline.module.min() / 4,
      isInverted: outline.isInverted, in: scene.pyramid
    ) { position($0 - border) }
    let confidences = Decision(crosstalk: 0.6, isLocal: true).confidences(from: field.shades)
    let placement = Placement(
      origin: [Self.border, Self.border], across: [1, 0], down: [0, 1], shape: outline.shape)
    let agreement = patterns.agreement(of: placement) { PatternSearch.decide(confidences[$0.x, $0.y]) }
    guard agreement > Self.leastOutlineAgreement else { throw Miss(.noGrid) }
    return Yield(symbols: [try read(placement, in: confidences, of: field, scene: scene)])
  }

  private func read(_ placement: Placement, in confidences: Plane<Float>, of field: ModuleField, scene: Scene)
    throws(Miss) -> VerifiedSymbol
  {
    let (payload, turned) = try GridDecoder.decode(placement, in: confidences, meter: scene.pyramid.meter)
    let corners = turned.corners.map(field.position)
    let outline = SymbolOutline(shape: turned.shape, corners: corners, isInverted: field.isInverted)
    return try scene.verifier.verify(corrected: Barcode(payload, corners: corners), outline: outline)
  }
}
