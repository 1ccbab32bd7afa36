import BarcodeModel
import Pixels

/// Looks closely at a group of tiles: which way it lies, how fine it is, and whether it is only print.
final class TextureSurvey {
  private static let leastBalance: Float = 0.35
  private static let leastVariety: Float = 0.18
  /// Gradients are sampled at about this many points, whatever the group's size.
  private static let sampleCount: Int = 640
  /// How well edges must keep to two directions for a grid. Print stays below it.
  private static let leastGridness: Float = 0.3
  /// A module of this many pixels on a level is better judged on the next one.
  private static let coarsestModule: Float = 7

  private let gradients: Scratch<Point> = Scratch()
  private let map: TileMap = TileMap()
  private let counter: EdgeCounter = EdgeCounter()

  func bars(_ group: UnsafeBufferPointer<Int>, map: TileMap, pyramid: Pyramid) -> Candidate? {
    var (aligned, energy): (Point, Float) = (.zero, 0)
    for tile in group {
      aligned += map.tensors[tile].alignment
      energy += map.tensors[tile].energy
    }
    let normal = aligned.halved
    // Seen at a slant, the row of bars is not square to them. Its slope is that of the tiles' midline.
    let square = Axes(origin: map.centre(of: group[0]), u: normal, v: normal.perpendicular)
    var (sum, moments) = (Point.zero, Point.zero)
    for tile in group {
      let point = square.locate(map.centre(of: tile))
      sum += point
      moments += point * point.x
    }
    let spread = moments - sum * sum.x / Float(group.count)
    let slope = min(max(spread.y / max(spread.x, 1), -0.7), 0.7)
    let box = enclose(
      group, map: map, u: (normal + normal.perpendicular * slope).unit, v: normal.perpendicular, margin: 0.5)
    guard box.across.length >= 4 * map.span else { return nil }
    let crossing = counter.count(
      edgesAlong: box.across, box.down * 0.4, at: box.centre, level: map.level, pyramid: pyramid)
    let module = crossing.module
    guard crossing.edges >= 12, crossing.balance > 0.3, crossing.stripedLines < 5,
      crossing.sameness > 0.6 || crossing.edges > 45 || box.down.length > 6 * map.span
        || crossing.balance > 0.44, crossing.variety > Self.leastVariety,
      module < Self.coarsestModule * Float(1 << map.level)
    else { return nil }
    return Candidate(
      kind: .linear, box: box, module: Point(repeating: module), score: aligned.length / energy,
      formats: [.linear, .stacked])
  }

  /// Measures a candidate again, in a restored patch. Fails if no grid shows there either.
  func remeasure(_ candidate: inout Candidate, in pyramid: Pyramid) -> Bool {
    map.measure(pyramid.levels[0], level: 0)
    let inner = candidate.box.scaled(by: 0.8)
    let tiles = (0..<map.count).filter { map.isInterior($0) && inner.contains(map.centre(of: $0)) }
    guard !tiles.isEmpty, let found = tiles.withUnsafeBufferPointer({ area($0, map: map, pyramid: pyramid) }),
      found.kind != .mottled
    else { return false }
    (candidate.kind, candidate.box, candidate.module, candidate.score) = (
      found.kind, found.box, found.module, found.score
    )
    return true
  }

  /// `depth` is how many tiles were peeled off the group's outside.
  func area(_ group: UnsafeBufferPointer<Int>, depth: Int = 1, map: TileMap, pyramid: Pyramid) -> Candidate? {
    let samples = sample(group, map: map, from: pyramid.levels[map.level])
    var (twofold, fourfold, weight): (Point, Point, Float) = (.zero, .zero, 1e-6)
    for doubled in samples {
      let strength = doubled.length
      twofold += doubled
      fourfold += doubled.doubled / max(strength, 1e-6)
      weight += strength
    }
    // The grid's two directions, each found on its own, since a slanted view shears them.
    var (first, second) = (Point.zero, Point.zero)
    var axis = fourfold.halved
    for _ in 0..<2 {
      (first, second) = (.zero, .zero)
      for doubled in samples {
        let lean = doubled.unit.dot(axis)
        if lean > 0 { first += doubled * lean * lean } else { second += doubled * lean * lean }
      }
      axis = (first.unit - second.unit).unit
    }
    if second.length > first.length { swap(&first, &second) }
    let (barness, gridness) = (twofold.length / weight, fourfold.length / weight)
    let v = first.halved.perpendicular
    var u = gridness > Self.leastGridness && barness < 0.85 ? second.halved.perpendicular : first.halved
    if abs(u.cross(v)) < 0.6 { u = first.halved }
    let box = enclose(group, map: map, u: u.cross(v) > 0 ? u : -u, v: v, margin: Float(depth) + 0.5)

    let across = counter.count(
      edgesAlong: box.across, box.down * 0.7, at: box.centre, level: map.level, pyramid: pyramid)
    guard across.edges >= 4, across.module < Self.coarsestModule * Float(1 << map.level) else { return nil }
    let down = counter.count(
      edgesAlong: box.down, box.across * 0.7, at: box.centre, level: map.level, pyramid: pyramid)
    let module = Point(across.module, down.module)
    // A box may take in the quiet zone, so a plain grid is allowed more paper.
    guard
      across.balance + down.balance > 2 * Self.leastBalance - (gridness > 0.5 ? 0.14 : 0) || barness > 0.5,
      across.blankLines <= 2, across.stripedLines < 2, down.stripedLines < 2,
      across.variety > 1.4 * Self.leastVariety
    else { return nil }
    let streak = twofold.halved.perpendicular * barness
    let core = Point(box.across.length, box.down.length) / map.span - Float(2 * depth)
    let isSolid = across.balance + down.balance > 0.72 && Float(group.count) > 0.5 * core.x * core.y
    let isCompact =
      isSolid && box.across.length < 1.5 * box.down.length
      && box.down.length < 1.5 * box.across.length
    func candidate(_ kind: Candidate.Kind, _ formats: FormatSet) -> Candidate {
      Candidate(
        kind: kind, box: box, module: module, score: gridness, streak: streak, isCompact: isCompact,
        formats: formats)
    }
    if gridness < Self.leastGridness {
      return isCompact && min(across.edges, down.edges) >= 4
        ? candidate(.mottled, [.matrix, FormatSet(only: .maxiCode)]) : nil
    }
    guard down.edges >= 1.5 else { return nil }
    if barness > 0.3, gridness > 0.38, across.edges >= 18, down.module > 1.6 * across.module {
      // Rows this tall are stacked DataBar's, or plain bars that the search for those joined to something else.
      return down.module > 5 * across.module
        ? candidate(.linear, [.linear, .stacked]) : candidate(.stacked, .stacked)
    }
    return (isSolid || gridness > 0.42) && min(across.edges, down.edges) >= 3
      && down.module < 3 * across.module
      ? candidate(.matrix, [.matrix, .stacked]) : nil
  }

  /// Doubled gradients, spread over the group, with the length of the gradient itself.
  private func sample(_ group: UnsafeBufferPointer<Int>, map: TileMap, from luma: PixelView)
    -> UnsafeBufferPointer<Point>
  {
    let count = min(Self.sampleCount, group.count * 64)
    let samples = gradients.take(count)
    for index in 0..<count {
      let tile = group[index * group.count / count]
      // 37 and 64 share no factor, so the offsets visit every pixel of a tile.
      let offset = index &* 37 & 63
      let x = (tile % map.columns - 2) * TileMap.side + offset & 7
      let y = (tile / map.columns - 2) * TileMap.side + offset >> 3
      let (above, here, below) = (luma.row(y - 1) + x, luma.row(y) + x, luma.row(y + 1) + x)
      func step(_ to: UInt8, _ from: UInt8) -> Float { Float(Int(to) &- Int(from)) }
      // Scharr's weights keep the direction true for fine detail.
      let gradient = Point(
        3 * (step(above[1], above[-1]) + step(below[1], below[-1])) + 10 * step(here[1], here[-1]),
        3 * (step(below[-1], above[-1]) + step(below[1], above[1])) + 10 * step(below[0], above[0]))
      samples[index] = gradient.doubled / 256
    }
    return UnsafeBufferPointer(start: samples, count: count)
  }

  private func enclose(_ group: UnsafeBufferPointer<Int>, map: TileMap, u: Point, v: Point, margin: Float)
    -> Quad
  {
    let axes = Axes(origin: map.centre(of: group[0]), u: u, v: v)
    var (low, high) = (Point.zero, Point.zero)
    for tile in group {
      let point = axes.locate(map.centre(of: tile))
      (low, high) = (pointwiseMin(low, point), pointwiseMax(high, point))
    }
    return axes.quad(from: low - margin * map.span, to: high + margin * map.span)
  }

}
