import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

@Suite struct PoolingTests {
  enum Hardship: CaseIterable {
    case dark, flicker, glare
  }

  private static let cases: [(Hardship, String)] = [
    (.dark, "QRCODE"), (.flicker, "QRCODE"), (.flicker, "AZTEC"), (.glare, "CODE128"),
  ]

  private func film(_ hardship: Hardship) -> Film {
    let film = Film()
    switch hardship {
    case .dark:
      film.noise = 7
      film.light = { level, _, _ in 12 + level * 0.08 }
    case .flicker:
      film.light = { level, place, frame in
        let isOnScreen = abs(place.x - 320) < 80 && abs(place.y - 200) < 70
        return isOnScreen && (Int(place.y) + 11 * frame) % 36 < 18 ? level * 0.15 : level
      }
    case .glare:
      film.light = { level, place, frame in
        let distance = abs(place.x - 320 - 90 * Point(angle: 0.35 * Float(frame)).x)
        return distance < 40 && abs(place.y - 200) < 130 ? level + 12 * (40 - distance) : level
      }
    }
    return film
  }

  private func texts(_ results: [BarcodeScanner.Scanner.FrameResult]) -> [[String]] {
    results.map { $0.barcodes.map(\.text) }
  }

  @Test(arguments: cases) func aCodeThatNoFrameShowsIsReadUntilItLeaves(
    hardship: Hardship, symbology: String
  ) throws {
    let label = try Image.label(symbology, "ticket 1")
    let film = film(hardship)
    #expect(film.shoot(label).withView { Scanner().scanPicture($0, for: BarcodeFilter()) }.isEmpty)
    let shown = film.show(label, frames: 30)

    #expect(Set(texts(shown).joined()) == ["ticket 1"])
    // Most frames can vouch for the pooled value, unless a highlight hides a part of it.
    if hardship != .glare { #expect(texts(shown).count { $0 == ["ticket 1"] } >= shown.count / 2) }
    let last = try #require(shown.flatMap(\.barcodes).last)
    #expect((last.corners.centre - film.centre).length < 25)
    #expect(texts(film.show(nil, frames: 4)).joined().isEmpty)
  }

  @Test(arguments: cases, [2, 6, 16]) func aSwapForASimilarCodeDropsTheEvidence(
    shot: (hardship: Hardship, symbology: String), framesBefore: Int
  ) throws {
    let film = film(shot.hardship)
    film.show(try Image.label(shot.symbology, "ticket 1"), frames: framesBefore)
    let after = film.show(try Image.label(shot.symbology, "ticket 2"), frames: 30)
    #expect(Set(texts(after).joined()) == ["ticket 2"])
  }

  @Test func registrationFindsAShiftAndATurnToAFractionOfAPixel() throws {
    let label = try Image.label("QRCODE", "https://example.org/registration")
    let truth = Axes(origin: Point(4.3, -2.6), u: Point(angle: 0.01), v: Point(angle: 0.01).perpendicular)
    let pyramid = Pyramid()
    try label.withView { view in
      pyramid.build(from: view)
      let template = Image(size: label.size, format: .gray) { pyramid.cut($0, along: truth) }
      let still = Axes(origin: .zero, u: Point(1, 0), v: Point(0, 1))
      let focus = still.quad(from: Point(30, 20), to: Point(Float(view.width - 30), Float(view.height - 20)))
      let found = template.withView { Registration().fit($0, within: focus, to: pyramid, from: still) }
      let fit = try #require(found)
      for corner in focus.points { #expect((fit.axes[corner] - truth[corner]).length < 0.2) }
    }
  }
}
