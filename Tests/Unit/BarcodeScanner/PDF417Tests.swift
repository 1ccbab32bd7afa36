import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

struct PDF417Tests {
  private static let text = "Twenty-one pallets for dock 12, to be kept below 8 degrees"

  private static func draw(_ symbology: String = "PDF417", module: Int = 3) throws -> Image {
    try Zint.draw(
      symbology, text, module: module,
      options: ["--cols=4"] + (symbology == "MICROPDF417" ? [] : ["--secure=3"]))
  }

  /// What a reader makes of a box around the middle of the picture, with no detector's help.
  private func read(_ image: Image, module: Float = 3) -> Result<
    [Barcode], Miss
  > {
    image.withView { view in
      let pyramid = Pyramid()
      pyramid.build(from: view)
      let size = Point(Float(view.width), Float(view.height))
      let box = Quad(centre: size / 2, across: Point(size.x * 0.6, 0), down: Point(0, size.y * 0.4))
      let candidate = Candidate(
        kind: .stacked, source: .texture, box: box, module: Point(module, module), score: 1,
        formats: .pdf417Family)
      let verifier = Verifier(
        ScanRequest(BarcodeFilter(formats: BarcodeFormat.standard), in: view.size), expected: nil)
      let scene = Scene(pyramid: pyramid, verifier: verifier, observer: nil)
      return Result { () throws(Miss) in
        try PDF417Reader().read(candidate, in: scene).symbols.map(\.barcode)
      }
    }
  }

  @Test(
    arguments: ["PDF417", "PDF417COMP", "MICROPDF417"],
    [["-rotate", "0"], ["-rotate", "90"], ["-rotate", "203"], ["-flop"], ["-negate"], ["-resize", "60%"]])
  func readsHoweverItLies(symbology: String, operations: [String]) throws {
    let padded = try Self.draw(symbology).padded()
    let found = scan(
      try operations.count == 1 ? padded.altered(operations[0]) : padded.altered(operations[0], operations[1])
    )
    #expect(found.map(\.text) == [Self.text])
    #expect(found.first?.format == (symbology == "MICROPDF417" ? .microPDF417 : .pdf417))
  }

  @Test(arguments: ["PDF417", "PDF417COMP", "MICROPDF417"])
  func theCornersAreTheSymbolsOwn(symbology: String) throws {
    let symbol = try Self.draw(symbology)
    let size = Point(Float(symbol.size.width), Float(symbol.size.height))
    let upright = Quad(.zero, Point(size.x, 0), size, Point(0, size.y)).map { $0 + 60 }
    let corners = try #require(scan(symbol.padded().altered("-rotate", "180")).first).corners
    let turned = [upright.bottomRight, upright.bottomLeft, upright.topLeft, upright.topRight]
    #expect(zip(corners.points, turned).allSatisfy { ($0 - $1).length < 3 })
  }

  @Test(arguments: ["PDF417", "PDF417COMP"])
  func readsAtOnePixelAModuleWithNoMargin(symbology: String) throws {
    #expect(scan(try Self.draw(symbology, module: 1)).map(\.text) == [Self.text])
  }

  @Test func readsThroughBlurOfThreeQuartersOfAModule() throws {
    #expect(try read(Self.draw().padded().altered("-blur", "0x2.25")).get().map(\.text) == [Self.text])
  }

  @Test(arguments: [
    // A smear of three modules, and a second image more than a module away.
    "9x1: 1,1,1,1,1,1,1,1,1", "5x1: 3,0,0,0,2",
  ]) func readsThroughMotion(kernel: String) throws {
    let moved = try Self.draw().padded().altered(
      "-define", "convolve:scale=!", "-morphology", "Convolve", kernel)
    #expect(scan(moved).map(\.text) == [Self.text])
  }

  /// A shadow tends to black, and glare to white.
  @Test(arguments: [Float(0), 255]) func readsAcrossTheEdgeOfAShadowOrOfGlare(veil: Float) throws {
    var picture = try Self.draw().padded()
    picture.withMutableView { view in
      for y in 0..<view.height {
        for x in 0..<view.width {

          let shade = (Float(x + y - 330) / 6).clamped(to: 0...1)
          view.row(y)[x] = UInt8(
            (40 + 0.7 * Float(view.row(y)[x])) * (1 - 0.78 * shade) + veil * 0.78 * shade)
        }
      }
    }
    #expect(try read(picture).get().map(\.text) == [Self.text])
  }

  @Test func followsRowsThatCurveAndConverge() throws {
    let padded = try Self.draw().padded()
    let keystone = try padded.altered(
      "-virtual-pixel", "white", "-distort", "Perspective",
      "0,0 0,0  500,0 440,50  500,250 440,200  0,250 0,250")
    #expect(try read(keystone).get().map(\.text) == [Self.text])
    #expect(try read(padded.altered("-wave", "9x600")).get().map(\.text) == [Self.text])
  }

  @Test(arguments: ["West", "East"])
  func eitherGuardIsEnough(side: String) throws {
    let cut = try Self.draw().altered("-gravity", side, "-chop", "60x0").padded()
    #expect(try read(cut).get().map(\.text) == [Self.text])
  }

  @Test func aWipedColumnIsCrossedAndErased() throws {
    let wiped = try Self.draw().altered("-fill", "white", "-draw", "rectangle 155,0 200,999").padded()
    #expect(try read(wiped).get().map(\.text) == [Self.text])
  }

  @Test func tooMuchDamageIsAMissWithItsReason() throws {
    let wiped = try Self.draw().altered("-fill", "white", "-draw", "rectangle 155,0 250,999").padded()
    #expect(throws: Miss(.errorCorrection)) { try read(wiped).get() }
  }

  @Test func plainBarsAreNoPDF417() throws {
    #expect(throws: Miss(.noGuardPattern)) { try read(Sample.of(.code128).draw(module: 3).padded()).get() }
  }

  /// Modes 1 to 3 are CC-A, CC-B and CC-C.
  @Test(arguments: 1...3)
  func theUpperPartOfACompositeIsNeverReported(mode: Int) throws {
    let options = ["--mode=\(mode)", "--primary=[01]04001234567891"]
    let composite = try Zint.draw(
      "GS1_128_CC", "[10]LOT42[17]271231[21]A1B2C3D4E5F6G7H8", module: 3, options: options)
    #expect(scan(composite.padded(), [.pdf417, .microPDF417]).isEmpty)
    #expect(scan(composite.padded()).map(\.text) == ["0104001234567891"])
  }
}
