import BarcodeModel
import Pixels

/// What one search looks for, and where.
struct ScanRequest {
  var formats: FormatSet
  /// Whether a four-digit ITF may be reported.
  let allowsShortITF: Bool
  /// Whether linear symbols are given their 2D components. The search itself reports no component.
  let joinsComposites: Bool
  /// Where the lengths of ITF are named, the greatest. A symbol that long has not lost its end.
  let longestITF: Int?
  /// A symbol's centre must lie in here. Nil is the whole picture.
  var region: Quad?

  init(_ filter: BarcodeFilter, in size: PixelSize) {
    formats = FormatSet(of: filter.scannedFormats)
    joinsComposites = formats.remove(FormatSet(only: .gs1Composite)) != nil
    allowsShortITF = filter.asksForShortITF
    longestITF = filter.lengths[.itf]?.subtracting([BarcodeFilter.shortITFLength]).max()
    region = filter.window.map { window in
      let picture = Axes(origin: .zero, u: Point(Float(size.width), 0), v: Point(0, Float(size.height)))
      let low = Point(Float(window.left), Float(window.top))
      let high = Point(Float(window.right), Float(window.bottom))
      return picture.quad(from: low, to: high)
    }
  }

  /// Whether something in this box may be wanted.
  func reaches(_ box: Quad) -> Bool { region?.intersects(box) ?? true }
}
