import BarcodeModel
import Pixels

/// Looks closely at a group of tiles: which way it lies, how fine it is, and whether it is only print.
final class TextureSurvey {
  struct Rejection: Error {
    let box: Quad
  }

  /// A module of this many pixels on a level is better judged on the next one.
  private static let coarsestModule: Float = 7
  /// Gradients are sampled at about this many points, whatever the group's size.
  private static let sampleCount: Int = 640
  private static let workPerSample: Int = 25

  /// What sets linear symbols apart from print and stripes. See ``EdgeCounter/Crossing``.
  private enum Bars {
    static let fewestTiles: Float = 4
    static let fewestEdges: Float = 12
    static let leastBalance: Float = 0.3
    static let leastVariety: Float = 0.18
    /// Smeared bars are at least this alike from line to line, and show a module up to this many times too large.
    static let smear: (sameness: Float, inflation: Float) = (0.95, 1.6)
    /// The steepest slope of a row of bars that is still readable.
    static let steepest: Float = 0.7
  }

  /// What sets matrix and stacked symbols apart from print and stripes.
  private enum Area {
    static let fewestEdges: Float = 4
    /// The mean of both directions. A box may take in the quiet zone, so a plain grid is allowed more paper.
    static let leastBalance: (usual: Float, plainGrid: Float, solid: Float) = (0.35, 0.28, 0.36)
    static let plainGridness: Float = 0.5
    /// Rows of bars are unbalanced down their length, and are let through above this barness.
    static let unbalancedBarness: Float = 0.5
    static let leastVariety: Float = 0.25
    static let mostBlankLines: Int = 2
    /// A compact box is no longer than this many times its width.
    static let mostAspect: Float = 1.5
    /// A ragged group must be this plain a grid.
    static let raggedGridness: Float = 0.42
  }

  /// What sets rows of bars apart from a matrix.
  private enum Rows {
    static let leastBarness: Float = 0.3
    static let leastGridness: Float = 0.38
    static let fewestEdges: Float = 18
    /// Stacked DataBar: so few rows that they cannot be counted, of 25 edges each.
    static let twoRows: (barness: Float, gridness: Float, edges: ClosedRange<Float>) = (0.42, 0.6, 8...28)
    /// A row's height in modules. Taller ones are stacked DataBar's, or plain bars joined to something else.
    static let heights: ClosedRange<Float> = 1.6...5
  }

  private let gradients: Scratch<Point> = Scratch()
  private let counter: EdgeCounter = EdgeCounter()

  func bars(_ group: TileGrouper.Group, map: TileMap, pyramid: Pyramid) throws(Rejection) -> Candidate {
    let aligned = group.reduce(Point.zero) { $0 + map.tensors[$1].alignment }
    let energy = group.reduce(0) { $0 + map.tensors[$1].energy }
    let normal = aligned.halved
    let slope = Self.slope(of: group, against: normal, map: map).clamped(to: -Bars.steepest...Bars.steepest)
    let box = enclose(
      group, map: map, u: (normal + normal.perpendicular * slope).unit, v: normal.perpendicular, margin: 0.5)
    guard box.across.length >= Bars.fewestTiles * map.span else { throw Rejection(box: box) }
    let crossing = counter.count(
      edgesAlong: box.across, box.down * 0.4, at: box.centre, level: map.level, pyramid: pyramid)
    let carriesData =
      crossing.edges >= Bars.fewestEdges && crossing.balance > Bars.leastBalance
      && crossing.variety > Bars.leastVariety
    // A smear hides the narrow bars, so that the module seems larger than it is.
    let module = crossing.module / (crossing.sameness > Bars.smear.sameness ? Bars.smear.inflation : 1)
    guard carriesData, suits(map, module: module) else { throw Rejection(box: box) }
    return Candidate(
      kind: .linear, source: .texture, box: box, module: Point(repeating: crossing.module),
      score: aligned.length / energy,
      formats: [.linear, .stacked])
  }

  /// Seen at a slant, the row of bars is not square to them. Its slope is that of the tiles' midline.
  private static func slope(of group: TileGrouper.Group, against normal: Point, map: TileMap) -> Float {
    let square = Axes(origin: map.centre(of: group[0]), u: normal, v: normal.perpendicular)
    var sum = Point.zero
    var moments = Point.zero
    for tile in group {
      let point = square.locate(map.centre(of: tile))
      sum += point
      moments += point * point.x
    }
    let spread = moments - sum * sum.x / Float(group.count)
    return spread.y / max(spread.x, 1)
  }

  /// `depth` is how many tiles were peeled off the group's outside.
  func area(_ group: TileGrouper.Group, depth: Int, map: TileMap, pyramid: Pyramid) throws(Rejection)
    -> Candidate
  {
    let samples = sample(group, map: map, from: pyramid.levels[map.level])
    pyramid.meter.charge(samples.count * Self.workPerSample)
    let directions = EdgeDirections(doubledGradients: samples)
    let box = enclose(group, map: map, u: directions.u, v: directions.v, margin: Float(depth) + 0.5)

    let across = counter.count(
      edgesAlong: box.across, box.down * 0.7, at: box.centre, level: map.level, pyramid: pyramid)
    guard across.edges >= Area.fewestEdges, suits(map, module: across.module),
      across.blankLines <= Area.mostBlankLines,
      across.variety > Area.leastVariety
    else { throw Rejection(box: box) }
    if directions.barness > Rows.twoRows.barness, directions.gridness > Rows.twoRows.gridness,
      Rows.twoRows.edges.contains(across.edges), across.balance > Bars.leastBalance
    {
      return Candidate(
        kind: .linear, source: .texture, box: box, module: Point(repeating: across.module),
        score: directions.gridness, formats: [.linear, .stacked])
    }
    let down = counter.count(
      edgesAlong: box.down, box.across * 0.7, at: box.centre, level: map.level, pyramid: pyramid)
    let balance = (across.balance + down.balance) / 2
    let leastBalance =
      directions.gridness > Area.plainGridness ? Area.leastBalance.plainGrid : Area.leastBalance.usual
    guard balance > leastBalance || directions.barness > Area.unbalancedBarness,
      down.edges >= 1.5
    else { throw Rejection(box: box) }

    var candidate = Candidate(
      kind: .matrix, source: .texture, box: box, module: Point(across.module, down.module),
      score: directions.gridness,
      formats: [.matrix, .stacked, FormatSet(only: .maxiCode)], streak: directions.streak)
    let core = candidate.extent / map.span - Float(2 * depth)
    let isSolid = balance > Area.leastBalance.solid && Float(group.count) > core.x * core.y / 2
    candidate.isCompact = isSolid && candidate.extent.max() < Area.mostAspect * candidate.extent.min()
    let rowHeight = down.module / across.module

    if directions.gridness < EdgeDirections.leastGridness {
      guard candidate.isCompact, down.edges >= Area.fewestEdges else { throw Rejection(box: box) }
      candidate.kind = .mottled
    } else if directions.barness > Rows.leastBarness, directions.gridness > Rows.leastGridness,
      across.edges >= Rows.fewestEdges,
      rowHeight > Rows.heights.lowerBound
    {
      candidate.kind = Rows.heights.contains(rowHeight) ? .stacked : .linear
      candidate.formats = [.linear, .stacked]
    } else {
      let isGrid = isSolid || directions.gridness > Area.raggedGridness
      guard isGrid, down.edges >= Area.fewestEdges - 1, rowHeight < 3 else { throw Rejection(box: box) }
    }
    return candidate
  }

  private func suits(_ map: TileMap, module: Float) -> Bool {
    module < Self.coarsestModule * Float(1 << map.level)
  }

  /// Doubled gradients, spread over the group.
  private func sample(_ group: TileGrouper.Group, map: TileMap, from luma: PixelView) -> UnsafeBufferPointer<
    Point
  > {
    let count = min(Self.sampleCount, group.count * 64)
    let samples = gradients.take(count)
    // In fixed point, which saves a division for each sample.
    let tilesPerSample = (group.count << 32) / count + 1
    for index in 0..<count {
      let place = map.place(of: group[(index &* tilesPerSample) >> 32])
      // 37 and 64 share no factor, so the offsets visit every pixel of a tile.
      let offset = index &* 37 & 63
      let x = (place.x &- TileMap.border) &* TileMap.side &+ offset & 7
      let y = (place.y &- TileMap.border) &* TileMap.side &+ offset >> 3
      let above = luma.row(y - 1) + x
      let here = luma.row(y) + x
      let below = luma.row(y + 1) + x
      func step(_ to: UInt8, _ from: UInt8) -> Int32 { Int32(to) &- Int32(from) }
      // Scharr's weights keep the direction true for fine detail.
      let gradient = Point(
        Float(3 &* (step(above[1], above[-1]) &+ step(below[1], below[-1])) &+ 10 &* step(here[1], here[-1])),
        Float(3 &* (step(below[-1], above[-1]) &+ step(below[1], above[1])) &+ 10 &* step(below[0], above[0]))
      )
      samples[index] = gradient.doubled / 256
    }
    return UnsafeBufferPointer(start: samples, count: count)
  }

  /// `margin` is in tiles.
  private func enclose(_ group: TileGrouper.Group, map: TileMap, u: Point, v: Point, margin: Float) -> Quad {
    let axes = Axes(origin: map.centre(of: group[0]), u: u, v: v)
    var low = Point.zero
    var high = Point.zero
    for tile in group {
      let point = axes.locate(map.centre(of: tile))
      low = Point(min(low.x, point.x), min(low.y, point.y))
      high = Point(max(high.x, point.x), max(high.y, point.y))
    }
    return axes.quad(from: low - margin * map.span, to: high + margin * map.span)
  }
}
