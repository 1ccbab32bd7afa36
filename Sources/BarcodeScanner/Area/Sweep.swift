import BarcodeModel
import Pixels

/// Lets zxing-cpp search a whole pyramid level, so that what the locator misses is not lost for good.
final class Sweep {
  /// Each further symbol costs another pass over the level.
  private static let mostPasses: Int = 12

  private let storage: Scratch<UInt8> = Scratch()

  func search(_ pyramid: Pyramid, level: Int, formats: FormatSet, findings: inout Findings) {
    let picture = storage.view(pyramid.levels[level].size)
    let scale = Float(1 << level)
    pyramid.levels[level].copy(to: picture)
    for known in findings.barcodes { erase(known.corners.map { $0 / scale }, from: picture) }
    for _ in 0..<Self.mostPasses {
      guard let barcode = ZXing.read(picture, as: .photo, formats: formats) else { return }
      erase(barcode.corners, from: picture)
      guard findings.add(barcode.placed(by: Axes(origin: .zero, u: Point(scale, 0), v: Point(0, scale))))
      else { return }
    }
  }

  private func erase(_ quad: Quad, from picture: PixelView) {
    let points = quad.scaled(by: 1.03).points
    for y in 0..<picture.height {
      var (left, right): (Float, Float) = (Float(picture.width), 0)
      for side in 0..<4 {
        let (from, to) = (points[side], points[(side + 1) % 4])
        guard (from.y <= Float(y)) != (to.y <= Float(y)) else { continue }
        let x = from.x + (to.x - from.x) * (Float(y) - from.y) / (to.y - from.y)
        (left, right) = (min(left, max(x, 0)), max(right, min(x, Float(picture.width))))
      }
      if left < right {
        (picture.row(y) + Int(left)).update(repeating: PixelView.paper, count: Int(right) - Int(left))
      }
    }
  }
}
