import BarcodeModel
import Pixels

/// Gives a candidate that has failed a second search, in a picture of its own: upright, at four pixels a module,
/// and redrawn by the restorer. What is found there no longer depends on the symbol's size, slant or surroundings.
final class Rescanner {
  /// Of the places that the detector finds in a patch, so many are tried.
  private static let mostPlaces: Int = 3
  /// A candidate's own directions and modules are trusted above this score, and below this streak.
  private static let plainScore: Float = 0.5
  private static let mostStreak: Float = 0.3
  /// A symbol's sides are looked for this far from its middle, with gradients so wide that its modules merge.
  /// Both are shares of its box.
  private static let sideReach: Float = 0.6
  private static let sideStep: Float = 0.2
  /// The true module, as a share of what the texture of a blurred symbol suggests.
  private static let blurredShare: Float = 0.8

  private let reader: GridReader
  private let restorer: Restorer = Restorer()
  private let tiles: TileMap = TileMap()
  private let structure: StructureDetector = StructureDetector()

  init(reader: GridReader) { self.reader = reader }

  /// Asks the restorer whether the candidate is a grid, and in what pose.
  func measurePose(of candidate: Candidate, in scene: Scene) -> Miss {
    let box = candidate.box
    var pose = GridPose(of: candidate)
    if candidate.score < Self.plainScore || candidate.streak.length > Self.mostStreak {
      // Blur has merged modules and hidden their directions, but not those of the symbol's sides.
      let sides = EdgeDirections(
        around: box.centre, radius: Self.sideReach * candidate.extent.max(),
        step: Self.sideStep * candidate.extent.min(), in: scene.pyramid)
      let down = sides.v * candidate.module.min() * Self.blurredShare
      pose = GridPose(across: -down.perpendicular, down: down)
    }
    let mayBePrint = candidate.source == .texture && !candidate.isConvincing
    return restorer.measure(at: box.centre, from: pose, mayBePrint: mayBePrint, in: scene.pyramid)
  }

  func readRestored(_ candidate: Candidate, in pose: GridPose, scene outer: Scene) throws(Miss) -> Yield {
    // A symbol that is being followed may have become sharp.
    if candidate.source == .track, let yield = try? reader.readOutline(of: candidate, in: outer) {
      return yield
    }
    let (patch, axes) = try restorer.restore(candidate.box, pose: pose, in: outer.pyramid)
    outer.observer?.prepared(patch)
    let scene = Scene(pyramid: Pyramid(meter: outer.pyramid.meter), verifier: outer.verifier, observer: nil)
    scene.pyramid.build(from: patch)
    tiles.measure(patch, level: 0)
    let formats = candidate.formats.intersection(.matrix)
    let found = structure.find(in: tiles, of: scene.pyramid, formats: formats, region: nil)
    let places = found.filter { $0.kind == .matrix }.sorted { $0.score > $1.score }.prefix(Self.mostPlaces)
    let bounds = candidate.box.map(axes.locate).bounds
    let whole = Candidate(
      kind: .matrix, source: .remainder, box: Axes().quad(from: bounds.low, to: bounds.high),
      module: Point(repeating: Restorer.pitch), score: 1, formats: formats)
    let known = candidate.outline == nil ? [] : [candidate.placed(by: axes.inverse)]
    var miss = Miss(.noGrid)
    for place in known + [whole] + places {
      do {
        return Yield(symbols: try read(place, in: scene).symbols.map { $0.placed(by: axes) })
      } catch {
        miss.keepFurthest(error)
      }
    }
    // The restorer may have shown where a symbol lies, which the picture's own pixels then read better.
    guard candidate.outline == nil, let best = places.first, best.source != candidate.source else {
      throw miss
    }
    return Yield(candidates: [best.placed(by: axes)])
  }

  private func read(_ place: Candidate, in scene: Scene) throws(Miss) -> Yield {
    if place.outline != nil { return try reader.readOutline(of: place, in: scene) }
    if place.source != .pattern, let yield = try? reader.read(place, in: scene) { return yield }
    return try reader.readBent(place, from: .zero, in: scene)
  }
}
