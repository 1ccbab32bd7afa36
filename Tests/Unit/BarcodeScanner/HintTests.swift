import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

@Suite struct HintTests {
  private let film = Film()

  private func reasons(_ label: Image?, frames: Int) -> [[ScanHint.Reason]] {
    film.show(label, frames: frames).map { $0.hints.map(\.reason) }
  }

  /// Its finders are whole, and too much of its data is noise.
  private func ruinedQR() throws -> Image {
    var label = try Image.label("QRCODE", "https://example.org/a/ticket/that/is/past/saving", module: 6)
    var random = SeededGenerator(seed: 1)
    label.withMutableView { view in
      for y in stride(from: view.height * 2 / 5, to: view.height * 3 / 4, by: 6) {
        for x in stride(from: view.width * 2 / 5, to: view.width * 3 / 4, by: 6) {
          view.cropped(x: x..<x + 6, y: y..<y + 6).fill(Bool.random(using: &random) ? 0 : 255)
        }
      }
    }
    return label
  }

  @Test func aHintComesAfterSeveralFramesHoldsSteadyAndLeavesWithItsCode() throws {
    let shown = reasons(try ruinedQR(), frames: 40)
    #expect(shown.prefix(5).joined().isEmpty)
    #expect(shown.suffix(25).allSatisfy { $0 == [.damaged] })
    #expect(reasons(nil, frames: 2).joined().isEmpty)
  }

  @Test func aHintEndsWhenItsPlaceReads() throws {
    try #require(reasons(try ruinedQR(), frames: 15).last == [.damaged])
    let last = try #require(film.show(try Image.label("QRCODE", "whole", module: 6), frames: 3).last)
    #expect(last.barcodes.map(\.text) == ["whole"])
    #expect(last.hints.isEmpty)
  }

  @Test(arguments: [Float(500), 540, 570, 600]) func barsThatRunOutOfTheViewAreCutOff(middle: Float) throws {
    film.centre.x = middle
    let shown = reasons(try Image.label("CODE128", "a parcel's number"), frames: 20)
    #expect(shown.suffix(10).allSatisfy { $0 == [.cutOff] })
  }

  @Test func aHighlightThatStaysIsGlare() throws {
    film.light = { level, place, _ in (place - Point(335, 215)).length < 36 ? 300 : level }
    #expect(reasons(try ruinedQR(), frames: 20).last == [.glare])
  }

  @Test func poorLightIsDark() throws {
    film.light = { level, _, _ in level * 0.25 }
    #expect(reasons(try ruinedQR(), frames: 20).last == [.dark])
  }

  @Test func aCodeThatReadsAndPlainStripesGetNone() throws {
    #expect(reasons(try Image.label("QRCODE", "whole"), frames: 15).joined().isEmpty)
    let stripes = Image(size: PixelSize(width: 400, height: 200), format: .gray) { view in
      for x in 0..<view.width { view.cropped(x: x..<x + 1, y: 0..<view.height).fill(x % 12 < 6 ? 0 : 255) }
    }
    #expect(reasons(stripes, frames: 20).joined().isEmpty)
  }
}
