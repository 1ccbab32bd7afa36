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
  func aGridGrownFromOneModuleFindsTheCornersWhateverTheInk(spread: Int) throws {
    let symbol = try Zint.draw("AZTEC", Self.text, module: 10)
    var label = symbol.padded(symbol.size.width / 2)
    if spread != 0 { label = try label.altered("-morphology", spread > 0 ? "Erode" : "Dilate", "Square:2") }
    let picture = try seen(label, as: ["130,40", "520,70", "640,600", "20,560"])
    let view = Homography(onto: Quad(Point(130, 40), Point(520, 70), Point(640, 600), Point(20, 560)))
    let truth = view.quad(from: Point(0.25, 0.25), to: Point(0.75, 0.75))
    let half = Float(symbol.size.width / 10 / 2)
    let reach = 5 / Float(label.size.width)
    let middle = GridFitter.Region(low: .zero, high: .one)
    let fitted = try withPyramid(of: picture) { pyramid in
      let module = view.quad(from: Point(repeating: 0.5 - reach), to: Point(repeating: 0.5 + reach))
      let flat = Quad(centre: module.centre, across: module.across, down: module.down)
      var fitter = GridFitter(flat, size: .one, seed: middle.widened(by: Point(4, 4)), in: pyramid)
      fitter.grow(within: middle.widened(by: Point(50, 50)))
      return Axes().quad(from: Point(repeating: -half), to: Point(repeating: half + 1)).map {
        fitter[$0]
      }
    }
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
