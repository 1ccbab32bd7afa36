import BarcodeModel
import Pixels

/// Cuts a crowded candidate, such as a sheet of labels, along the blank lanes between its symbols.
final class Splitter {
  private static let pixelsPerModule: Float = 2
  /// No symbol is smaller than this many modules.
  private static let smallestSide: Float = 6
  /// The narrowest lane in modules. Within a linear symbol a space can be four wide, while no row or
  /// column of a matrix is blank.
  private static let lanes: (besideBars: Float, other: Float) = (5, 1.2)
  /// A piece is cut again, in case its own lanes are shorter, at most this often.
  private static let deepestCut: Int = 6
  /// The share of a symbol that is ink.
  private static let inkShares: ClosedRange<Float> = 0.25...0.75
  private static let longestSide: Float = 8000
  private static let workPerPixel: Int = 6

  private let cutter: PatchCutter = PatchCutter()

  func split(_ candidate: Candidate, in pyramid: Pyramid) throws(Miss) -> [Candidate] {
    let module = Point(repeating: candidate.module.min())
    let patch = cutter.cut(
      candidate.box, from: pyramid, step: module / Self.pixelsPerModule, margin: module * 4,
      longestSide: Self.longestSide)
    pyramid.meter.charge(patch.pixels.size.area * Self.workPerPixel)
    let pitch = candidate.module.min() / patch.axes.u.length
    let hasBars = candidate.kind == .linear || candidate.kind == .stacked
    let laneAcross = Int(pitch * (hasBars ? Self.lanes.besideBars : Self.lanes.other))
    let laneDown = Int(pitch * Self.lanes.other)
    var pending = [(x: 0..<patch.pixels.width, y: 0..<patch.pixels.height, depth: 0)]
    var pieces: [Candidate] = []
    while let (x, y, depth) = pending.popLast() {
      guard Float(min(x.count, y.count)) >= Self.smallestSide * pitch else { continue }
      let (columns, rows) = Self.ink(in: patch.pixels.cropped(x: x, y: y))
      let across = Self.runs(in: columns, of: y.count, lane: laneAcross, from: x.lowerBound)
      let down = Self.runs(in: rows, of: x.count, lane: laneDown, from: y.lowerBound)
      if depth < Self.deepestCut, across != [x] || down != [y] {
        pending += down.flatMap { y in across.map { ($0, y, depth + 1) } }
      } else if Self.inkShares.contains(Float(rows.reduce(0) { $0 + Int($1) }) / Float(x.count * y.count)) {
        var piece = candidate
        piece.box = patch.axes.quad(
          from: Point(Float(x.lowerBound), Float(y.lowerBound)),
          to: Point(Float(x.upperBound), Float(y.upperBound)))
        piece.source = .piece
        piece.isCompact = false
        if piece.box.area < candidate.box.area / 2 { pieces.append(piece) }
      }
    }
    guard !pieces.isEmpty else { throw Miss(.noLanes) }
    return pieces
  }

  /// The dark pixels in each column and each row.
  private static func ink(in view: PixelView) -> (columns: [Int32], rows: [Int32]) {
    var columns = [Int32](repeating: 0, count: view.width)
    let rows = columns.withUnsafeMutableBufferPointer { columns in
      (0..<view.height).map { y in
        let row = view.row(y)
        var sum: Int32 = 0
        for x in 0..<view.width {
          let dark: Int32 = row[x] < 128 ? 1 : 0
          columns[x] &+= dark
          sum &+= dark
        }
        return sum
      }
    }
    return (columns, rows)
  }

  /// The stretches between blank lanes at least `lane` wide. A few specks leave a line blank.
  private static func runs(in ink: [Int32], of length: Int, lane: Int, from offset: Int) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    for index in ink.indices where Int(ink[index]) > length / 50 {
      let position = offset + index
      if let last = runs.last, position - last.upperBound < max(lane, 1) {
        runs[runs.count - 1] = last.lowerBound..<position + 1
      } else {
        runs.append(position..<position + 1)
      }
    }
    return runs
  }
}
