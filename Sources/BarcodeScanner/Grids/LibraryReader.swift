import BarcodeModel

/// Leaves finding a symbol in a straightened patch to zxing-cpp.
final class LibraryReader {
  private let cutter: PatchCutter = PatchCutter()

  func read(_ candidate: Candidate, as formats: FormatSet, in scene: Scene, _ treatment: Treatment)
    throws(Miss) -> Yield
  {
    let patch = try cutter.prepare(candidate, in: scene.pyramid, treatment)
    scene.observer?.prepared(patch.pixels)
    var barcode = try ZXing.read(
      patch.pixels, as: .photo, formats: candidate.formats.intersection(formats), meter: scene.pyramid.meter)
    barcode.corners = barcode.corners.map { patch.axes[$0] }
    return Yield(symbols: [try scene.verifier.verify(Read(barcode: barcode, evidence: .library))])
  }
}
