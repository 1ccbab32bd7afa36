import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

struct MaxiCodeTests {
  private let sample = Sample.of(.maxiCode)

  @Test(arguments: ["17", "60", "135", "270"])
  func readsAtAnyTurn(degrees: String) throws {
    let found = scan(try sample.draw().padded().altered("-rotate", degrees, "-resize", "60%"))
    #expect(found.map(\.text) == [sample.text])
    #expect(abs(try #require(found.first).corners.angle - (try #require(Int(degrees)))) <= 2)
  }

  @Test(arguments: ["-flop", "-negate"])
  func readsMirroredAndInverted(operation: String) throws {
    #expect(scan(try sample.draw().padded().altered(operation)).map(\.text) == [sample.text])
  }

  @Test func readsOnALabelSeenAtASlant() throws {
    let symbol = try sample.draw().altered("-resize", "210x")
    let bars = try Sample.of(.code128).draw(module: 2)
    let label = Image.sheet(
      width: 640, height: 480, with: [(symbol, 100, 100), (bars, 320, 120), (bars, 100, 312)])
    let slanted = try label.altered(
      "-virtual-pixel", "white", "-distort", "Perspective",
      "0,0 60,20  640,0 560,110  640,480 600,400  0,480 10,470")
    #expect(scan(slanted, [.maxiCode]).map(\.text) == [sample.text])
  }

  @Test func readsUnderAShadowAcrossItsBullseye() throws {
    let shaded = try sample.draw().padded().altered(
      "-fx", "i > w / 2 ? u * 0.4 : u", "-blur", "0x1", "-rotate", "20")
    #expect(scan(shaded).map(\.text) == [sample.text])
  }

  @Test func aBullseyeWithoutItsDataGivesNothing() throws {
    let wiped = try sample.draw().altered(
      "-fill", "white", "-draw", "rectangle 0,0 999,75 rectangle 0,220 999,999")
    #expect(scan(wiped.padded()).isEmpty)
  }
}
