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

  /// A bare symbol at one pixel a module is too small to locate, so it is enlarged and given a margin.
  func searchTiny(_ pyramid: Pyramid, formats: FormatSet, findings: inout Findings) {
    let (size, scale, margin) = (pyramid.size, 3, 6)
    guard min(size.width, size.height) < 64, size.area < 20_000 else { return }
    let picture = storage.view(
      PixelSize(width: (size.width + 2 * margin) * scale, height: (size.height + 2 * margin) * scale))
    picture.fill(255)
    for y in 0..<size.height * scale {
      for x in 0..<size.width * scale {
        picture.row(y + margin * scale)[x + margin * scale] = pyramid.levels[0].row(y / scale)[x / scale]
      }
    }
    let axes = Axes(
      origin: Point(repeating: -Float(margin)), u: Point(1 / Float(scale), 0), v: Point(0, 1 / Float(scale)))
    if let barcode = ZXing.read(picture, as: .photo, formats: formats) {
      findings.add(barcode.placed(by: axes))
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
