import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// Guards against losing what whole-frame readers miss. The benchmarks measure how much that is.
@Suite struct AccuracyTests {
  private static let common: [BarcodeFormat] = [.qr, .dataMatrix, .aztec, .ean13, .code128]

  private func expectRead(_ format: BarcodeFormat, _ picture: Image) {
    #expect(scan(picture).map(\.text) == [Sample.of(format).text])
  }

  @Test(arguments: common) func aDimNoisyLabelIsRead(format: BarcodeFormat) throws {
    var picture = try Sample.of(format).draw(module: 6).padded(120).altered("-rotate", "8", "-blur", "0x0.8")
    var random = SeededGenerator(seed: 3)
    picture.withMutableView { view in
      for index in 0..<view.size.area {
        view.base[index] = 8 + view.base[index] / 8 + .random(in: 0...16, using: &random)
      }
    }
    expectRead(format, picture)
  }

  @Test(arguments: common) func aLabelHalfInShadowIsRead(format: BarcodeFormat) throws {
    let label = try Sample.of(format).draw(module: 6).padded()
    expectRead(
      format,
      try label.altered("+level", "15%,85%", "-fx", "u * (0.65 + 0.35 * tanh((i + j - (w + h) / 2) / 20))"))
  }

  @Test(arguments: common) func aLabelSeenAtASlantIsRead(format: BarcodeFormat) throws {
    let label = try Sample.of(format).draw(module: 6).padded()
    let (w, h) = (label.size.width, label.size.height)
    let corners = "0,0 0,0  \(w),0 \(w * 3 / 4),\(h / 8)  \(w),\(h) \(w * 3 / 4),\(h * 9 / 10)  0,\(h) 0,\(h)"
    expectRead(format, try label.altered("-virtual-pixel", "white", "-distort", "Perspective", corners))
  }

  @Test(arguments: [BarcodeFormat.ean13, .upcA, .code128, .code39]) func barsOutOfFocusAreRead(
    format: BarcodeFormat
  ) throws {
    expectRead(format, try Sample.of(format).draw().padded().altered("-rotate", "5", "-blur", "0x2.6"))
  }
}
