import BarcodeModel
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
    #expect(scan(try seen(label, as: view)).map(\.text) == [text])
  }

  @Test(arguments: ["1234", "GATE 4", "row 12 seat 7"], 0..<4)
  func aMicroQRReadsWithAnySideNearest(text: String, turns: Int) throws {
    let label = try Zint.draw("MICROQR", text, module: 10).padded(30)
    let view = Self.fromASide[turns...] + Self.fromASide[..<turns]
    #expect(scan(try seen(label, as: Array(view))).map(\.text) == [text])
  }

  /// R7x77, R11x59, R13x99 and R17x139.
  @Test(arguments: [3, 13, 21, 32], [false, true])
  func aLongRMQRReadsAsItRecedes(version: Int, isMirrored: Bool) throws {
    let label = try Zint.draw("RMQR", "TUBE 0042", module: 10, options: ["--vers=\(version)"]).padded(30)
    let nearSide = 800 * label.size.height / label.size.width
    let view = ["30,200", "670,290", "670,\(290 + nearSide * 2 / 3)", "30,\(200 + nearSide)"]
    let found = scan(try seen(label, as: isMirrored ? view.reversed() : view))
    #expect(found.map(\.text) == ["TUBE 0042"])
    #expect(found.map(\.format) == [.rMQR])
  }

  /// The modules have 10 pixels, and the ink spreads by `spread` at each edge.
  @Test(arguments: [0, 2, -2])
  func aFindersRingsGiveItsCornersWhateverTheInk(spread: Int) throws {
    let squares = zip([35 + spread, 25 - spread, 15 + spread], ["black", "white", "black"])
    let drawing = squares.map { radius, colour in
      "fill \(colour) rectangle \(70 - radius),\(70 - radius) \(69 + radius),\(69 + radius)"
    }
    let label = try Image.sheet(width: 140, height: 140, with: []).altered(
      "-draw", drawing.joined(separator: " "))
    let picture = try seen(label, as: ["60,30", "170,40", "220,220", "10,200"])
    let view = Homography(onto: Quad(Point(60, 30), Point(170, 40), Point(220, 220), Point(10, 200)))
    let truth = view.quad(from: Point(0.25, 0.25), to: Point(0.75, 0.75))
    let flat = Axes(origin: view[Point(0.5, 0.5)], u: truth.across / 7, v: truth.down / 7)
    let fitted = try #require(
      picture.withView { RingFitter(axes: flat, probe: Probe($0), meter: WorkMeter()).corners() })
    for corner in [\Quad.topLeft, \.topRight, \.bottomRight, \.bottomLeft] {
      #expect((fitted[keyPath: corner] - truth[keyPath: corner]).length < 1.5)
    }
  }

  private func seen(_ label: Image, as view: [String]) throws -> Image {
    let (width, height) = (label.size.width, label.size.height)
    let corners = ["0,0", "\(width),0", "\(width),\(height)", "0,\(height)"]
    return try label.altered(
      "-virtual-pixel", "gray", "-define", "distort:viewport=700x640+0+0", "-distort", "Perspective",
      zip(corners, view).map { "\($0) \($1)" }.joined(separator: " "))
  }
}
