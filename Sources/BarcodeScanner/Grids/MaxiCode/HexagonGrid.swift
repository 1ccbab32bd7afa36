import BarcodeModel
import Glibc

/// MaxiCode's hexagons as they lie in a picture. It starts from the bullseye's plane, and bends to follow
/// the edges between hexagons, ring by ring outwards.
struct HexagonGrid {
  static let columns: Int = 30
  static let rows: Int = 33

  private typealias Cell = (column: Int, row: Int)
  /// The terms of a cubic in two variables, lowest degree first.
  private typealias Terms = SIMD16<Float>

  private static let middle: Cell = (14, 16)
  /// In hexagons.
  private static let rowHeight: Float = 0.866
  private static let bullseyeRadius: Float = 4.9
  /// The radii of the bullseye's outermost dark ring, and of the light one inside it.
  private static let outerRings: [Float] = [4.1, 3.3]
  /// The six clusters of three that show the turn (ISO/IEC 16023, 4.2.1.2).
  private static let darkMarks: [Cell] = [
    (10, 9), (11, 9), (11, 10), (7, 15), (8, 16), (20, 16), (20, 17), (10, 22), (10, 23), (17, 22), (17, 23),
  ]
  private static let lightMarks: [Cell] = [
    (17, 9), (17, 10), (18, 10), (7, 16), (21, 16), (11, 22), (16, 23),
  ]
  /// Three degrees move a mark by a third of a hexagon.
  private static let turnSteps: Int = 120
  private static let leastMarkCorrelation: Float = 0.7
  /// A small raster rounds the rows to whole pixels, and leaves the bullseye round.
  private static let rowScales: [Float] = [1, 0.92, 1.08]
  private static let mostTurns: Int = 3
  /// The radius within which each round fits, and the terms that so much of the symbol can determine.
  private static let rounds: [(radius: Float, terms: Int)] = [
    (7.5, 3), (7.5, 3), (8.5, 6), (9.5, 6), (11, 6), (12.5, 6), (14, 6), (16, 10), (18, 10), (22, 10),
    (22, 10),
  ]
  /// How far an edge has moved, in hexagons, if the grey halfway is that of one side. It is a middling blur's.
  private static let edgeWidth: Float = 0.3
  /// Ink and paper are judged within this many hexagons.
  private static let neighbourhood: Int = 3
  private static let workPerCell: Int = 250

  /// Each hexagon outside the bullseye, with its place in hexagons from the centre.
  private static let cells: [(cell: Cell, place: Point)] = (0..<rows * columns).compactMap { index in
    let cell = (column: index % columns, row: index / columns)
    let exists = cell.row.isMultiple(of: 2) || cell.column < columns - 1
    return exists && place(of: cell).length > bullseyeRadius ? (cell, place(of: cell)) : nil
  }

  private let axes: Axes
  private let probe: Probe
  /// 1 if ink is light, and -1 if it is dark.
  private let sign: Float
  private var warp: (x: Terms, y: Terms) = (.zero, .zero)

  /// The grid at each turn, mirrored or not, at which the orientation marks show. The likeliest is first.
  static func turns(around bullseye: Bullseye, in pyramid: Pyramid) -> [HexagonGrid] {
    rowScales.lazy.map { turns(around: bullseye, rowScale: $0, in: pyramid) }.first { !$0.isEmpty } ?? []
  }

  private static func turns(around bullseye: Bullseye, rowScale: Float, in pyramid: Pyramid) -> [HexagonGrid]
  {
    let plane = bullseye.axes
    let probe = pyramid.probe(forStep: min(plane.u.length, plane.v.length) / 4)
    pyramid.meter.charge(8 * turnSteps * workPerCell)
    var peaks: [(grid: HexagonGrid, correlation: Float)] = []
    for hand in [rowScale, -rowScale] {
      let grids = (0..<turnSteps).map { step -> HexagonGrid in
        let across = Point(angle: 2 * .pi * Float(step) / Float(turnSteps))
        let axes = Axes(
          origin: plane.origin, u: plane[across] - plane.origin,
          v: plane[across.perpendicular * hand] - plane.origin)
        return HexagonGrid(axes: axes, probe: probe, sign: bullseye.isInverted ? 1 : -1)
      }
      let scores = grids.map { $0.markCorrelation() }
      for (step, score) in scores.enumerated() where score > leastMarkCorrelation {
        let isPeak =
          score >= scores[(step + 1) % turnSteps] && score > scores[(step + turnSteps - 1) % turnSteps]
        if isPeak { peaks.append((grids[step], score)) }
      }
    }
    return peaks.sorted { $0.correlation > $1.correlation }.prefix(mostTurns).map(\.grid)
  }

  var corners: Quad {
    // A hexagon's points reach two thirds of a row above and below its centre.
    let margin = Point(0.5, Self.rowHeight * 2 / 3)
    let low = Self.place(of: (0, 0)) - margin
    let high = Self.place(of: (Self.columns - 1, Self.rows - 1)) + margin
    return Quad(low, Point(high.x, low.y), high, Point(low.x, high.y)).map(position)
  }

  mutating func fit(meter: WorkMeter) {
    for round in Self.rounds {
      meter.charge(Self.cells.count * Self.workPerCell)
      refine(within: round.radius, terms: round.terms)
    }
  }

  /// Each hexagon row by row, from about -1 for paper to 1 for ink. Those that do not exist are 0.
  func shades() -> [Float] { levelled(inks(within: .infinity)) }

  private static func place(of cell: Cell) -> Point {
    Point(
      Float(cell.column - middle.column) + Float(cell.row % 2) / 2, Float(cell.row - middle.row) * rowHeight)
  }

  private static func terms(at place: Point) -> Terms {
    let x = place.x / Float(middle.column)
    let y = place.y / Float(middle.column)
    return Terms(1, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y, 0, 0, 0, 0, 0, 0)
  }

  private func position(of place: Point) -> Point {
    let terms = Self.terms(at: place)
    return axes[place + Point((terms * warp.x).sum(), (terms * warp.y).sum())]
  }

  private func markCorrelation() -> Float {
    let dark = Self.darkMarks.map(relativeInk)
    let light = Self.lightMarks.map(relativeInk)
    let expected = InkProfile(dark.map { _ in 1 } + light.map { _ in 0 })
    return 1 - InkProfile(dark + light).misfit(to: expected)
  }

  /// Divided by the grey of the nearest rings, so that a shadow over half of the marks does not hide them.
  private func relativeInk(at cell: Cell) -> Float {
    let place = Self.place(of: cell)
    let light = Self.outerRings.reduce(1) { $0 + probe[axes[place.unit * $1]] }
    return sign * probe[axes[place]] / light
  }

  /// Row by row. It is not a number where there is no hexagon within the radius.
  private func inks(within radius: Float) -> [Float] {
    var inks = [Float](repeating: .nan, count: Self.rows * Self.columns)
    for (cell, place) in Self.cells where place.length < radius {
      inks[cell.row * Self.columns + cell.column] = sign * probe[position(of: place)]
    }
    return inks
  }

  /// Each ink between the least and the most around it.
  private func levelled(_ inks: [Float]) -> [Float] {
    /// The least and the most of the values within the neighbourhood along one direction.
    func widened(_ ranges: [Point], step: Int, length: Int) -> [Point] {
      ranges.indices.map { index in
        let place = index / step % length
        var range = Point(.infinity, -.infinity)
        for offset in max(-place, -Self.neighbourhood)...min(length - 1 - place, Self.neighbourhood) {
          let other = ranges[index + offset * step]
          if other.x < range.x { range.x = other.x }
          if other.y > range.y { range.y = other.y }
        }
        return range
      }
    }
    let alongRows = widened(inks.map { Point($0, $0) }, step: 1, length: Self.columns)
    let ranges = widened(alongRows, step: Self.columns, length: Self.rows)
    return zip(inks, ranges).map { ink, range in
      ink.isNaN ? 0 : (2 * ink - range.sum()) / (range.y - range.x + 1)
    }
  }

  /// Halfway between a dark and a light hexagon the grey should be their mean. Where it is not, the grid is off.
  private mutating func refine(within radius: Float, terms count: Int) {
    let inks = inks(within: radius)
    let shades = levelled(inks)
    var equations = NormalEquations(count: count)
    var pull: (x: Terms, y: Terms) = (.zero, .zero)
    var products = [Terms](repeating: .zero, count: count)
    for (cell, place) in Self.cells where place.length < radius {
      let index = cell.row * Self.columns + cell.column
      let shift = cell.row % 2
      for other in [
        (cell.column + 1, cell.row), (cell.column + shift - 1, cell.row + 1),
        (cell.column + shift, cell.row + 1),
      ] {
        guard (0..<Self.columns).contains(other.0), other.1 < Self.rows else { continue }
        let otherIndex = other.1 * Self.columns + other.0
        let step = abs(shades[index] - shades[otherIndex])
        guard shades[index] * shades[otherIndex] < 0, step > 0.5 else { continue }
        let way = Self.place(of: other) - place
        let halfway = place + way / 2
        let excess = 2 * sign * probe[position(of: halfway)] - inks[index] - inks[otherIndex]
        let share = (excess / (inks[index] - inks[otherIndex])).clamped(to: -1...1)
        guard share.isFinite else { continue }
        // An edge shows only the part of a move that is across it, which is a half on average.
        let move = way * (2 * Self.edgeWidth * share)
        let terms = Self.terms(at: halfway)
        pull.x += terms * move.x * step
        pull.y += terms * move.y * step
        for row in 0..<count { products[row] += terms * (terms[row] * step) }
      }
    }
    for row in 0..<count {
      for column in row..<count { equations[row, column] = products[row][column] }
      // Keeps the terms still that the edges so far say little about.
      equations[row, row] += 0.3
    }
    func solved(_ pull: Terms) -> Terms {
      var system = equations
      system.rightSide = (0..<count).map { pull[$0] }
      return Terms(system.solved() + [Float](repeating: 0, count: Terms.scalarCount - count))
    }
    warp.x += solved(pull.x)
    warp.y += solved(pull.y)
  }
}
