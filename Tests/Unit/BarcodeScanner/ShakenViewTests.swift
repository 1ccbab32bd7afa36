import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// A camera in a hand, over a mottled desk with patches that look like symbols and are none.
@Suite final class ShakenViewTests {
  private static let size = PixelSize(width: 960, height: 540)

  private let scanner = Scanner()
  private let clutter: [(image: Image, x: Int, y: Int)]
  private var frame = 0

  init() {
    var random = SeededGenerator(seed: 3)
    func cells(_ size: PixelSize, side: Int, levels: [UInt8]) -> Image {
      Image(size: size, format: .gray) { view in
        for y in stride(from: 0, to: size.height, by: side) {
          for x in stride(from: 0, to: size.width, by: side) {
            view.cropped(x: x..<x + side, y: y..<y + side).fill(levels.randomElement(using: &random) ?? 0)
          }
        }
      }
    }
    let desk = cells(Self.size, side: 60, levels: [110, 130, 150, 170])
    let patch = PixelSize(width: 120, height: 120)
    clutter = [(desk, 0, 0)] + [60, 240, 420].map { (cells(patch, side: 4, levels: [30, 220]), $0, 60) }
  }

  /// What each frame reads, and the work of them all.
  @discardableResult
  private func show(_ label: Image?, frames: Int) -> (texts: [[String]], work: Int) {
    let labels = label.map { [(image: $0, x: 380, y: 250)] } ?? []
    let scene = Image.sheet(width: Self.size.width, height: Self.size.height, with: clutter + labels)
    let before = scanner.work
    let texts = scene.withView { scene in
      let pyramid = Pyramid()
      pyramid.build(from: scene)
      return (0..<frames).map { _ in
        frame += 1
        let shake = Axes(origin: Point(angle: 0.7 * Float(frame)) * 7)
        return Image(size: Self.size, format: .gray) { pyramid.cut($0, along: shake) }.withView {
          scanner.scanFrame($0, timestamp: frame * 33_333, for: BarcodeFilter()).barcodes.map(\.text)
        }
      }
    }
    return (texts, scanner.work - before)
  }

  @Test func shakeIsNoChangeAndALabelIs() throws {
    show(nil, frames: 35)
    #expect(scanner.changes.isCameraMoving && scanner.changes.isIdle)
    show(try Image.label("QRCODE", "new"), frames: 1)
    #expect(scanner.changes.quietFrames == 0)
  }

  @Test func itsClutterIsGivenUp() {
    let first = show(nil, frames: 30).work
    show(nil, frames: 60)
    #expect(show(nil, frames: 30).work < first / 2)
  }

  @Test(arguments: ["QRCODE", "CODE128", "PDF417"]) func aCodeThatComesLateIsReadAtOnce(symbology: String)
    throws
  {
    show(nil, frames: 60)
    #expect(show(try Image.label(symbology, "late", module: 3), frames: 4).texts.last == ["late"])
  }
}
