import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

@Suite struct CoverTests {
  private func look<Result>(at label: Image?, light: Float, _ body: (Pyramid) -> Result) -> Result {
    let film = Film()
    film.light = { level, _, _ in 8 + level * light }
    return film.shoot(label).withView {
      let pyramid = Pyramid()
      pyramid.build(from: $0)
      return body(pyramid)
    }
  }

  @Test(arguments: [Float(1), 0.08]) func darknessCoversAnItemHoweverDimItsLastRead(light: Float) throws {
    let label = try Image.label("CODE128", "item")
    let barcode = try #require(scan(Film().shoot(label)).first)
    let appearance = look(at: label, light: light) {
      Portrait.appearance(of: barcode, in: $0, wideShot: Portrait.wideShot(of: $0))
    }
    let portrait = try #require(Portrait(appearance))
    let inDarkness = look(at: label, light: 0.02) { portrait.isCovered(at: barcode.corners, in: $0) }
    let takenAway = look(at: nil, light: light) { portrait.isCovered(at: barcode.corners, in: $0) }
    #expect(inDarkness)
    #expect(!takenAway)
  }
}
