import BarcodeModel
import Pixels

/// Cuts a crowded candidate, such as a sheet of labels, along the blank lanes between its symbols.
final class Splitter {
  private static let pixelsPerModule: Float = 2
  /// No symbol is smaller than this many modules.
  private static let smallestSide: Float = 6

  private let cutter: PatchCutter = PatchCutter()

  /// Empty if no lane divides the candidate.
  func split(_ candidate: Candidate, in pyramid: Pyramid) -> [Candidate] {
    let module = Point(repeating: candidate.module.min())
    func cut(_ box: Quad) -> PatchCutter.Patch {
      cutter.cut(
        box, from: pyramid, step: module / Self.pixelsPerModule, margin: module * 4, longestSide: 8000)
    }
    var patch = cut(candidate.box)
    // Over a whole sheet, a fraction of a degree is enough to close a lane.
    let (rowSlope, columnSlope) = (
      Self.slope(of: patch.pixels, rows: true), Self.slope(of: patch.pixels, rows: false)
    )
    if rowSlope != 0 || columnSlope != 0 {
      let (across, down) = (candidate.box.across, candidate.box.down)
      patch = cut(
        Quad(
          centre: candidate.box.centre, across: across + down.unit * (across.length * rowSlope),
          down: down + across.unit * (down.length * columnSlope)))
    }
    let pitch = module.x / patch.axes.u.length
    // Within a linear symbol a space can be four modules wide; no row or column of a matrix is blank.
    let lanes = (
      across: Int(pitch * (candidate.kind == .linear || candidate.kind == .stacked ? 5 : 1.2)),
      down: Int(pitch * 1.2)
    )
    var pending = [(x: 0..<patch.pixels.width, y: 0..<patch.pixels.height, depth: 0)]
    var pieces: [Candidate] = []
    while let (x, y, depth) = pending.popLast() {
      guard Float(min(x.count, y.count)) >= Self.smallestSide * pitch else { continue }
      let (columns, rows) = Self.ink(in: patch.pixels.cropped(x: x, y: y))
      let across = Self.runs(in: columns, of: y.count, lane: lanes.across, from: x.lowerBound)
      let down = Self.runs(in: rows, of: x.count, lane: lanes.down, from: y.lowerBound)
      if depth < 6, across != [x] || down != [y] {
        pending += down.flatMap { y in across.map { ($0, y, depth + 1) } }
      } else if (0.25...0.75).contains(Float(rows.reduce(0, +)) / Float(x.count * y.count)) {
        var piece = candidate
        piece.box = patch.axes.quad(
          from: Point(Float(x.lowerBound), Float(y.lowerBound)),
          to: Point(Float(x.upperBound), Float(y.upperBound)))
        (piece.isPiece, piece.isCompact) = (true, false)
        pieces.append(piece)
      }
    }
    return pieces.filter { $0.box.area < 0.5 * candidate.box.area }
  }

  /// The slope, up to two degrees, at which the ink of eight bands lines up best.
  private static func slope(of view: PixelView, rows: Bool) -> Float {
    let (length, bands) = (rows ? view.width : view.height, 8)
    let profiles = (0..<bands).map { band in
      let part = band * length / bands..<(band + 1) * length / bands
      return rows
        ? ink(in: view.cropped(x: part, y: 0..<view.height)).rows
        : ink(in: view.cropped(x: 0..<view.width, y: part)).columns
    }
    func contrast(_ rise: Int) -> Int {
      var sums = [Int](repeating: 0, count: profiles[0].count)
      for (band, profile) in profiles.enumerated() {
        let shift = rise * (2 * band + 1 - bands) / (2 * bands)
        for index in sums.indices where profile.indices.contains(index + shift) {
          sums[index] += Int(profile[index + shift])
        }
      }
      return sums.reduce(0) { $0 + $1 * $1 }
    }
    let rises = (0...length / 30).flatMap { [$0, -$0] }.map { (rise: $0, contrast: contrast($0)) }
    return Float(rises.max { $0.contrast < $1.contrast }?.rise ?? 0) / Float(length)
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
