import BarcodeModel

/// Leaves finding a symbol in a straightened patch to zxing-cpp.
final class LibraryReader {
  /// A second reading is from a patch this much finer, so that it makes other mistakes than the first.
  private static let secondPitch: Float = 1.2

  private let cutter: PatchCutter = PatchCutter()

  func read(_ candidate: Candidate, as formats: FormatSet, in scene: Scene, _ treatment: Treatment)
    throws(Miss) -> Yield
  {
    var candidate = candidate
    candidate.formats.formIntersection(formats)
    if formats == .pdf417Family, candidate.kind != .stacked {
      // A symbol of many rows would have been detected as stacked, so a patch of few lines does.
      candidate.kind = .stacked
      candidate.module.y = max(candidate.module.y, candidate.extent.y / 10)
    }
    let first = try readOnce(candidate, in: scene, treatment)
    if let symbol = try? scene.verifier.verify(Read(barcode: first, evidence: .library(readings: 1))) {
      return Yield(symbols: [symbol])
    }
    var finer = treatment
    finer.pitch *= Self.secondPitch
    let agrees = (try? readOnce(candidate, in: scene, finer))?.hasSameValue(as: first) ?? false
    return Yield(symbols: [
      try scene.verifier.verify(Read(barcode: first, evidence: .library(readings: agrees ? 2 : 1)))
    ])
  }

  private func readOnce(_ candidate: Candidate, in scene: Scene, _ treatment: Treatment) throws(Miss)
    -> Barcode
  {
    let patch = try cutter.prepare(candidate, in: scene.pyramid, treatment)
    scene.observer?.prepared(patch.pixels)
    var barcode = try ZXing.read(
      patch.pixels, as: .photo, formats: candidate.formats, meter: scene.pyramid.meter)
    barcode.corners = barcode.corners.map { patch.axes[$0] }
    if barcode.format == .pdf417 { barcode.corners = Self.completed(barcode.corners, within: candidate.box) }
    return barcode
  }

  /// zxing-cpp places PDF417 by the parts that it happened to read. Where those make no likely outline,
  /// the candidate's box is the better one.
  private static func completed(_ found: Quad, within box: Quad) -> Quad {
    let top = found.topRight - found.topLeft
    let bottom = found.bottomRight - found.bottomLeft
    let left = found.bottomLeft - found.topLeft
    let right = found.bottomRight - found.topRight
    let isParallel = top.unit.dot(bottom.unit) > 0.9
    let isWhole = min(left.length, right.length) > 0.3 * max(left.length, right.length, box.down.length)
    if isParallel, isWhole { return found }
    return left.dot(box.down) < 0 ? box.turnedHalf : box
  }
}
