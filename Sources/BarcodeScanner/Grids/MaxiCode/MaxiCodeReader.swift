import BarcodeModel
import Pixels

/// Reads MaxiCode. zxing-cpp decodes only an upright, clean drawing, so this finds the hexagons and makes one.
final class MaxiCodeReader {
  /// Pixels to a hexagon in the drawing.
  private static let cell: Int = 4
  /// The shades above which a hexagon is ink. Blur fades lone dark ones, and spreading ink lone light ones.
  private static let thresholds: [Float] = [0, -0.2, 0.2]

  private let pixels: Scratch<UInt8> = Scratch()

  func read(_ candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    let pyramid = scene.pyramid
    guard
      let bullseye = Bullseye.find(in: candidate.box, isCentred: candidate.source == .pattern, of: pyramid)
    else { throw Miss(.noBullseye) }
    var miss = Miss(.noBullseye)
    for var grid in HexagonGrid.turns(around: bullseye, in: pyramid) {
      grid.fit(meter: pyramid.meter)
      let shades = grid.shades()
      for threshold in Self.thresholds {
        let drawing = draw(shades.map { $0 > threshold })
        guard let payload = ZXing.maxiCode(in: drawing, meter: pyramid.meter) else {
          miss = Miss(.errorCorrection)
          continue
        }
        let barcode = Barcode(payload, corners: grid.corners)
        return Yield(symbols: [try scene.verifier.verify(Read(barcode: barcode, evidence: .library))])
      }
    }
    throw miss
  }

  /// Each hexagon is a square, and every other row is shifted by half of one.
  private func draw(_ isInk: [Bool]) -> PixelView {
    let drawing = pixels.view(
      PixelSize(width: HexagonGrid.columns * Self.cell, height: HexagonGrid.rows * Self.cell))
    drawing.fill(255)
    for index in isInk.indices where isInk[index] {
      let (row, column) = index.quotientAndRemainder(dividingBy: HexagonGrid.columns)
      let left = column * Self.cell + row % 2 * Self.cell / 2
      let top = row * Self.cell
      drawing.cropped(x: left..<min(left + Self.cell, drawing.width), y: top..<top + Self.cell).fill(0)
    }
    // zxing-cpp takes the box around the ink for the outline.
    drawing.row(0)[0] = 0
    drawing.row(drawing.height - 1)[drawing.width - 1] = 0
    return drawing
  }
}
