import BarcodeModel

/// Proposes the places where a row of like symbols would go on, as on a tray or a sheet of labels.
/// A symbol whose own border is scratched or crowded is then still tried, at its neighbours' size.
enum SiblingDetector {
  /// In a grid, these are a symbol's neighbours along its row and its column.
  private static let neighbours: Int = 4
  /// Neighbours lie no more than this many of their own sides apart.
  private static let farthest: Float = 5
  /// Symbols are read roughly in order, so only this many before and after one are compared with it.
  private static let searchWindow: Int = 128
  /// Perspective shifts the next place a little, so its box is larger than a symbol.
  private static let boxScale: Float = 1.2
  private static let score: Float = 0.7

  static func find(beside known: Findings, in pyramid: Pyramid) -> [Candidate] {
    let outlines = known.all.compactMap(\.outline)
    var proposed = SpatialIndex()
    var found: [Candidate] = []
    for (index, outline) in outlines.enumerated() {
      let centre = outline.corners.centre
      let side = outline.corners.area.squareRoot()
      let others = outlines[(index - searchWindow..<index + searchWindow).clamped(to: outlines.indices)]
      let steps = others.filter { $0.shape == outline.shape }.map { centre - $0.corners.centre }
      for step in steps.filter({ (side / 2...farthest * side).contains($0.length) }).sorted(by: {
        $0.length < $1.length
      }).prefix(neighbours) {
        let place = centre + step
        guard pyramid.contains(place), !known.covers(place),
          !proposed.items(near: place).contains(where: { found[$0].box.contains(place) }),
          let candidate = candidate(like: outline, at: place, in: pyramid)
        else { continue }
        proposed.insert(found.count, at: place)
        found.append(candidate)
      }
    }
    return found
  }

  /// A cap in a rack is turned its own way, so the directions are measured afresh.
  private static func candidate(like outline: SymbolOutline, at centre: Point, in pyramid: Pyramid)
    -> Candidate?
  {
    let module = outline.module.sum() / 2
    let size = outline.shape.size * module
    let directions = EdgeDirections(
      around: centre, radius: size.min() * 0.35, step: max(module / 2, 1), in: pyramid)
    guard directions.gridness > EdgeDirections.leastGridness, directions.barness < 0.5 else { return nil }
    let side = size.max() * boxScale
    return Candidate(
      kind: .matrix, source: .sibling,
      box: Quad(centre: centre, across: directions.u * side, down: directions.v * side),
      module: Point(repeating: module), score: score, formats: .matrix, isCompact: true)
  }
}
