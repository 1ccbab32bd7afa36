import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

@Suite struct FormatTests {
  @Test func theSamplesCoverEveryStandardFormat() {
    #expect(Set(Sample.all.map(\.format)) == BarcodeFormat.standard)
  }

  @Test(arguments: Sample.all, [0, 35, 90, 180, 250])
  func eachFormatIsReadAtAnyAngleWithItsOwnCorners(sample: Sample, degrees: Int) throws {
    let symbol = try sample.draw()
    let picture = try symbol.padded().altered("-rotate", "\(degrees)")
    let found = scan(picture)
    try #require(found.map(\.text) == [sample.text])
    #expect(found[0].format == sample.format)
    #expect(found[0].bytes == Array(sample.text.utf8))
    #expect(abs((found[0].angle - degrees + 540) % 360 - 180) <= 3)

    let dark = symbol.pixels.indices.filter { symbol.pixels[$0] < 128 }
    let inked = dark.map { Point(Float($0 % symbol.size.width), Float($0 / symbol.size.width)) }
    let (low, high) = (inked.reduce(inked[0], pointwiseMin), inked.reduce(inked[0], pointwiseMax) + 1)
    let u = Point(angle: Float(degrees) * .pi / 180)
    let turned = Axes(
      origin: Point(Float(picture.size.width), Float(picture.size.height)) / 2, u: u, v: u.perpendicular)
    let middle = Point(Float(symbol.size.width), Float(symbol.size.height)) / 2
    for (got, wanted) in zip(
      found[0].corners.points, turned.quad(from: low - middle, to: high - middle).points)
    {
      #expect((got - wanted).length < 0.08 * (high - low).length)
    }
  }

  @Test func everyFormatIsReadFromOneFrame() throws {
    let placed = try Sample.all.enumerated().map {
      (try $1.draw(module: 2), 40 + $0 % 3 * 720, 40 + $0 / 3 * 400)
    }
    let found = scan(.sheet(width: 2400, height: 2900, with: placed))
    #expect(found.map(\.text).sorted() == Sample.all.map(\.text).sorted())
  }

  @Test(arguments: Sample.all) func aFormatThatIsNotAskedForIsNotReported(sample: Sample) throws {
    let picture = try sample.draw().padded()
    // The scanner's own results, before any filter.
    func formats(_ wanted: Set<BarcodeFormat>) -> [BarcodeFormat] {
      picture.withView { Scanner().scanPicture($0, for: BarcodeFilter(formats: wanted)) }.map(\.format)
    }
    #expect(formats([sample.format]) == [sample.format])
    #expect(formats(BarcodeFormat.standard.subtracting([sample.format, .ean13])).isEmpty)
  }

  @Test func picturesOfAnySizeAndContentGiveNothingAndNoTrap() throws {
    var random = SeededGenerator(seed: 5)
    for (width, height) in [
      (1, 1), (1, 500), (700, 1), (2, 2), (9, 9), (17, 900), (64, 64), (333, 211), (640, 480),
    ] {
      let size = PixelSize(width: width, height: height)
      for pixels in [random.bytes(size.area), random.bytes(size.area).map { $0 > 127 ? 255 : 0 }] {
        #expect(scan(try Image(size: size, format: .gray, pixels: pixels)).isEmpty)
      }
    }
  }
}
