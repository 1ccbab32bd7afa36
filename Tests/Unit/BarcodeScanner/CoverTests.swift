import Glibc
import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

@Suite struct CoverTests {
  private typealias Look = (_ level: Float, _ place: Point) -> Float

  /// A code that has been read, and how it looked then.
  private struct Item {
    let label: Image
    let corners: Quad
    let portrait: Portrait

    init(_ symbology: String, seenAs look: @escaping Look) throws {
      label = try Image.label(symbology, "item")
      let barcode = try #require(scan(Film().shoot(label)).first)
      corners = barcode.corners
      let appearance = Self.film(label, as: look) {
        Portrait.appearance(of: barcode, in: $0, wideShot: Portrait.wideShot(of: $0))
      }
      portrait = try #require(Portrait(appearance))
    }

    func seemsCovered(whileThere: Bool, as look: @escaping Look) -> Bool {
      Self.film(whileThere ? label : nil, as: look) { portrait.isCovered(at: corners, in: $0) }
    }

    private static func film<Result>(_ label: Image?, as look: @escaping Look, _ body: (Pyramid) -> Result)
      -> Result
    {
      let film = Film()
      film.light = { level, place, _ in look(level, place) }
      return film.shoot(label).withView {
        let pyramid = Pyramid()
        pyramid.build(from: $0)
        return body(pyramid)
      }
    }
  }

  private func lit(by light: Float) -> Look { { level, _ in 8 + level * light } }

  /// Gives the desk, whose grey is 114, a grain of 30 levels either way.
  private func grained(_ level: Float, _ place: Point) -> Float {
    level == 114 ? level + 15 * (sin(place.x / 15 + place.y / 40) + sin(place.y / 12 - place.x / 50)) : level
  }

  @Test(arguments: [Float(1), 0.08]) func darknessCoversAnItemHoweverDimItsLastRead(light: Float) throws {
    let item = try Item("CODE128", seenAs: lit(by: light))
    #expect(item.seemsCovered(whileThere: true, as: lit(by: 0.02)))
    #expect(!item.seemsCovered(whileThere: false, as: lit(by: light)))
  }

  @Test func itemThatWasReadInTheDarkStaysWhileItIsDark() throws {
    let item = try Item("CODE128", seenAs: lit(by: 0.02))
    #expect(item.seemsCovered(whileThere: true, as: lit(by: 0.02)))
    #expect(!item.seemsCovered(whileThere: false, as: lit(by: 1)))
  }

  private func isInHand(_ place: Point) -> Bool { ((place - Point(320, 290)) / Point(110, 210)).length < 1 }

  private func isCovered(_ item: Item, byHandOf grey: Float) -> Bool {
    item.seemsCovered(whileThere: true) { level, place in isInHand(place) ? grey : grained(level, place) }
  }

  @Test(arguments: [Float(50), 190]) func handCoversAnItem(grey: Float) throws {
    let item = try Item("QRCODE", seenAs: grained)
    #expect(isCovered(item, byHandOf: grey))
    #expect(!item.seemsCovered(whileThere: false, as: grained))
  }

  /// Little of such a hand's outline shows, so not every one is known.
  @Test func mostHandsInAGreyOfTheDesksGrainCoverAnItem() throws {
    let item = try Item("QRCODE", seenAs: grained)
    let greys: [Float] = [84, 92, 100, 128, 136, 144]
    let known = greys.filter { isCovered(item, byHandOf: $0) }
    #expect(known.count > greys.count / 2, "\(known)")
  }

  @Test(arguments: [Float(50), 92, 136, 190]) func itemThatLeavesWithItsHandIsNotCovered(grey: Float) throws {
    let item = try Item("QRCODE") { level, place in
      level == 114 && isInHand(place) ? grey : grained(level, place)
    }
    #expect(!item.seemsCovered(whileThere: false, as: grained))
  }
}
