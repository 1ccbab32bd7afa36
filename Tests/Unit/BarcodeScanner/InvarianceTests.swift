import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// A result does not depend on the crop, the scale or a quarter turn.
struct InvarianceTests {
  @Test(arguments: Sample.all.indices)
  func aSymbolReadsTheSameInAnyCropScaleAndQuarterTurn(index: Int) throws {
    let sample = Sample.all[index]
    var random = SeededGenerator(seed: UInt64(index))
    let label = try sample.draw(module: Shot.fine)
    // A MaxiCode is drawn at a size of its own, whose hexagons are about as large.
    let smallest: Float = FormatSet.matrix.has(sample.format) || sample.format == .maxiCode ? 4 : 2.2
    for turns in 0..<4 {
      let shot = Shot(
        module: smallest * .random(in: 1...1.8, using: &random),
        degrees: 90 * Float(turns) + .random(in: -3...3, using: &random), seed: random.next())
      let whole = shot.take(label)
      // The shot leaves 15 modules around the symbol, and the longest quiet zone has 11.
      let cuts = (0..<4).map { _ in Int(shot.module * .random(in: 0...4, using: &random)) }
      let size = PixelSize(
        width: whole.size.width - cuts[0] - cuts[1], height: whole.size.height - cuts[2] - cuts[3])
      let cropped = Image(size: size, format: .gray) { target in
        whole.withView {
          $0.cropped(x: cuts[0]..<cuts[0] + size.width, y: cuts[2]..<cuts[2] + size.height).copy(to: target)
        }
      }
      let found = scan(cropped, [sample.format])
      #expect(found.map(\.text) == [sample.text], "\(sample) in \(shot), less \(cuts)")
    }
  }
}
