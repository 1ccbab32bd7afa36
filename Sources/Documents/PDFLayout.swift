import Pixels

/// How large a PDF's page is drawn.
package struct PDFLayout {
  /// 300 dpi, at which modules of 0.13 mm read. Printed codes have 0.17 mm and more.
  private static let pixelsPerPoint: Double = 300 / 72
  /// Seventy times the largest page that the standard allows, and small enough for any arithmetic.
  private static let mostPoints: Double = 1e6

  /// At 300 dpi. Corners are given in these pixels.
  package let nominalSize: PixelSize
  /// The same, unless that is more than a picture may have.
  package let drawnSize: PixelSize
  /// Drawn pixels to a point.
  let scale: Double

  /// The sides are in points.
  package init(width: Double, height: Double, maxPixels: Int) throws(ImageError) {
    guard [width, height].allSatisfy({ $0 > 0 && $0 <= Self.mostPoints }) else {
      throw .damaged("PDF: the page measures \(width) by \(height) points")
    }
    func size(at scale: Double, _ rule: FloatingPointRoundingRule) -> PixelSize {
      PixelSize(
        width: max(1, Int((width * scale).rounded(rule))), height: max(1, Int((height * scale).rounded(rule)))
      )
    }
    nominalSize = size(at: Self.pixelsPerPoint, .toNearestOrAwayFromZero)
    if nominalSize.area <= maxPixels, max(nominalSize.width, nominalSize.height) <= Cairo.maxSide {
      scale = Self.pixelsPerPoint
      drawnSize = nominalSize
    } else {
      let fittingArea = (Double(maxPixels) / (width * height)).squareRoot()
      let fittingSides = Double(Cairo.maxSide) / max(width, height)
      scale = min(Self.pixelsPerPoint, fittingArea, fittingSides)
      drawnSize = size(at: scale, .down)
    }
  }
}
