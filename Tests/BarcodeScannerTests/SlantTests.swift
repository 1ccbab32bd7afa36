import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// Symbols seen from close by and at a steep slant.
struct SlantTests {
  private static let text = "https://example.org/a/parcel/seen/from/the/side"
  /// The corners of a square in two views, clockwise from its top left.
  private static let fromACorner = ["120,260", "330,110", "600,290", "330,470"]
  private static let fromASide = ["230,150", "470,150", "610,400", "90,400"]

  @Test(arguments: [
    ("QRCODE", text, fromACorner), ("DATAMATRIX", text, fromACorner), ("AZTEC", text, fromACorner),
    ("MICROQR", "12345678", fromACorner), ("QRCODE", text, fromASide), ("DATAMATRIX", text, fromASide),
  ])
  func aSteepViewReads(symbology: String, text: String, view: [String]) throws {
    let options = symbology == "DATAMATRIX" ? ["--square"] : []
    let label = try Zint.draw(symbology, text, module: 10, options: options).padded(30)
    let side = label.size.width
    let corners = ["0,0", "\(side),0", "\(side),\(side)", "0,\(side)"]
    let slanted = try label.altered(
      "-virtual-pixel", "gray", "-define", "distort:viewport=700x640+0+0", "-distort", "Perspective",
      zip(corners, view).map { "\($0) \($1)" }.joined(separator: " "))
    #expect(scan(slanted).map(\.text) == [text])
  }
}
