import BarcodeModel
import Pixels

/// Reads matrix and stacked symbols from a straightened patch, in one of several ways.
final class AreaReader {
  /// How to prepare a patch.
  struct Treatment {
    /// Pixels to a module in the patch.
    var pitch: Float = 4
    var sharpening: Float = 0
    var isDenoised: Bool = false
    var isEvened: Bool = false
    /// Goes against the guess at which of dark and light is the ink.
    var isContrary: Bool = false
    /// Checks the middle for a grid before cutting all of a large candidate.
    var looksFirst: Bool = false
  }

  private let cutter: PatchCutter = PatchCutter()
  private let grid: GridReader = GridReader()
  private let smoothing: (Scratch<UInt8>, Scratch<UInt8>) = (Scratch(), Scratch())

  /// Whether the last call to `sampleGrid` saw a grid of modules at all.
  var sawGrid: Bool { grid.sawGrid }

  /// Finds the modules itself. On success the candidate learns their true size.
  func sampleGrid(_ candidate: inout Candidate, in pyramid: Pyramid, _ treatment: Treatment) -> Barcode? {
    // Most large candidates are print, which a look at the middle shows at a fraction of the cost.
    let (box, window) = (candidate.box, candidate.module * 23)
    if box.area > 2 * window.x * window.y, treatment.looksFirst {
      let middle = Quad(
        centre: box.centre, across: box.across.unit * min(window.x, box.across.length),
        down: box.down.unit * min(window.y, box.down.length))
      let probe = cutter.cut(middle, from: pyramid, step: candidate.module / treatment.pitch, margin: .zero)
      guard grid.showsGrid(probe.pixels, pitch: treatment.pitch) else { return nil }
    }
    let patch = prepare(candidate, in: pyramid, treatment)
    let barcode = grid.read(
      patch.pixels, pitch: candidate.module.x / patch.axes.u.length, formats: candidate.formats)
    if barcode != nil { candidate.module = grid.pitch * Point(patch.axes.u.length, patch.axes.v.length) }
    return barcode?.placed(by: patch.axes)
  }

  /// Leaves finding the symbol in the patch to zxing-cpp.
  func askLibrary(_ candidate: Candidate, in pyramid: Pyramid, _ treatment: Treatment) -> Barcode? {
    let patch = prepare(candidate, in: pyramid, treatment)
    let formats = candidate.formats.subtracting(FormatSet(only: .maxiCode))
    guard
      var barcode = ZXing.read(
        patch.pixels, as: .photo, formats: formats, turning: candidate.kind != .stacked)?.placed(
          by: patch.axes)
    else { return nil }
    if candidate.kind == .stacked { barcode.corners = Self.completed(barcode, within: candidate.box) }
    return barcode
  }

  private func prepare(_ candidate: Candidate, in pyramid: Pyramid, _ treatment: Treatment)
    -> PatchCutter.Patch
  {
    let isStacked = candidate.kind == .stacked
    // A row of a stacked symbol is some three modules high, and needs fewer pixels than that.
    let module =
      isStacked
      ? Point(candidate.module.x, max(2 * candidate.module.x, candidate.module.y / 3)) : candidate.module
    // The wide bars at PDF417's ends are too plain to count as texture, so the box may lack them.
    let margin =
      module * (isStacked ? Point(26, 2) : Point(3.5, 3.5)) + Point(
        candidate.box.across.length, candidate.box.down.length) * 0.08
    let patch = cutter.cut(
      candidate.box, from: pyramid, step: module / treatment.pitch,
      margin: candidate.isPiece ? module * 1.5 : margin,
      isContrary: treatment.isContrary,
      inkSpan: treatment.isEvened ? Int(treatment.pitch * (isStacked ? 10 : 5.5)) : nil)
    let (soft, spare) = (smoothing.0.view(patch.pixels.size), smoothing.1.view(patch.pixels.size))
    if treatment.isDenoised { patch.pixels.soften(reach: 1, spare: spare) }
    if treatment.sharpening > 0 {
      patch.pixels.copy(to: soft)
      for reach in 1...(treatment.pitch < 4.5 ? 2 : 3) { soft.soften(reach: reach, spare: spare) }
      patch.pixels.sharpen(against: soft, amount: treatment.sharpening)
    }
    return patch
  }

  /// zxing-cpp places a stacked symbol by the parts that it happened to read. For DataBar, and where
  /// those parts make no likely outline, the candidate's box is the better one.
  private static func completed(_ barcode: Barcode, within box: Quad) -> Quad {
    let found = barcode.corners
    let (top, bottom) = (found.topRight - found.topLeft, found.bottomRight - found.bottomLeft)
    let (left, right) = (found.bottomLeft - found.topLeft, found.bottomRight - found.topRight)
    if barcode.format == .pdf417, top.unit.dot(bottom.unit) > 0.9,
      min(left.length, right.length) > 0.3 * max(left.length, right.length, box.down.length)
    {
      return found
    }
    let isBackwards = barcode.format == .pdf417 ? left.dot(box.down) < 0 : top.dot(box.across) < 0
    return isBackwards ? Quad(box.bottomRight, box.bottomLeft, box.topLeft, box.topRight) : box
  }
}

extension Barcode {
  /// With its corners moved from a patch into the picture.
  func placed(by axes: Axes) -> Barcode {
    var placed = self
    placed.corners = corners.map { axes[$0] }
    return placed
  }
}
