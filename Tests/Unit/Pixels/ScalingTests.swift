import Pixels
import TestSupport
import Testing

struct ScalingTests {
  private static let rawEncodings: [RawFrame.Encoding] = RawFrame.Encoding.allCases.filter { $0 != .jpeg }

  /// The colours of a frame at full size and at `size`, from one conversion.
  private func colors(of frame: RawFrame, size: PixelSize) throws -> (full: Image, small: Image) {
    var luma = Image.sheet(width: frame.size.width, height: frame.size.height)
    var small = Image(size: size, format: .rgba) { $0.fill(0) }
    let full = try Image(size: frame.size, format: .rgba) { full in
      try small.withMutableView { small in
        try luma.withMutableView { try FrameConverter().convert(frame, luma: $0, colors: [full, small]) }
      }
    }
    return (full, small)
  }

  private func worstDifference(_ one: Image, _ other: Image) -> Int {
    zip(one.pixels, other.pixels).reduce(0) { max($0, abs(Int($1.0) - Int($1.1))) }
  }

  @Test func fittedSizeKeepsTheShapeAndNeverGrows() {
    let size = PixelSize(width: 1920, height: 1080)
    #expect(size.fitted(maxWidth: 960, maxHeight: 960).description == "960x540")
    #expect(size.fitted(maxWidth: nil, maxHeight: 100).description == "178x100")
    #expect(size.fitted(maxWidth: 1, maxHeight: nil).description == "1x1")
    #expect(size.fitted(maxWidth: 4000, maxHeight: 4000) == size)
  }

  @Test(arguments: rawEncodings, [PixelSize(width: 64, height: 16), PixelSize(width: 67, height: 19)])
  func aSecondViewLeavesTheFullOneAsItWas(encoding: RawFrame.Encoding, size: PixelSize) throws {
    let frame = NoiseFrame(encoding, size: size, padding: 12)
    let both = try frame.withRawFrame { try colors(of: $0, size: PixelSize(width: 9, height: 3)) }
    #expect(try both.full == frame.converted().rgba)
  }

  @Test(arguments: rawEncodings)
  func storedFrameGivesWhatItsSourceGave(encoding: RawFrame.Encoding) throws {
    let frame = NoiseFrame(encoding, size: PixelSize(width: 67, height: 19), padding: 12)
    let stored = frame.withRawFrame { StoredFrame($0) }
    #expect(try stored.image(turned: .upright, size: frame.size) == frame.converted().rgba)
  }

  @Test(arguments: ["1x1", "2x1", "2x2", "1x2", "4x1"], [48, 47])
  func jpegOfAnySamplingKeepsItsColoursAtBothSizes(sampling: String, width: Int) throws {
    let picture = Image.pattern(width: width, height: 40)
    let file = try Program.output(
      of: [
        "convert", "png:-", "-type", "TrueColor", "-quality", "95", "-sampling-factor", sampling, "jpeg:-",
      ],
      input: PNG.encode(picture))
    let size = PixelSize(width: 24, height: 20)
    let both = try file.withUnsafeBytes {
      try colors(of: RawFrame(.jpeg, size: picture.size, bytes: $0), size: size)
    }
    let expected = Image(size: size, format: .rgba) { small in picture.withView { $0.shrink(into: small) } }
    // What quality 95 and thinned chroma may lose on a smooth picture.
    #expect(worstDifference(both.full, picture) <= 12 && worstDifference(both.small, expected) <= 12)
  }

  @Test func jpegThatIsCutShortIsRefusedHoweverItIsDecoded() throws {
    let picture = Image.pattern(width: 64, height: 48)
    let file = try picture.jpeg()
    for count in stride(from: 0, to: file.count - 4, by: 7) {
      Array(file[..<count]).withUnsafeBytes { bytes in
        let frame = RawFrame(.jpeg, size: picture.size, bytes: bytes)
        #expect(throws: ImageError.self) { try colors(of: frame, size: PixelSize(width: 8, height: 6)) }
        #expect(throws: ImageError.self) { try FrameConverter().thumbnail(of: frame) }
      }
    }
  }

  @Test(arguments: [(64, 48), (67, 43), (8, 8)])
  func jpegsThumbnailIsThatOfItsPixels(width: Int, height: Int) throws {
    let file = try Image.pattern(width: width, height: height).jpeg()
    let luma = try Image(decoding: file)
    let quick = try file.withUnsafeBytes {
      try FrameConverter().thumbnail(of: RawFrame(.jpeg, size: luma.size, bytes: $0))
    }
    #expect(quick.difference(from: luma.withView(Thumbnail.init)) <= 2)
    #expect(quick.difference(from: Image.sheet(width: width, height: height).withView(Thumbnail.init)) > 100)
  }

  @Test(arguments: [(40_000, 2), (2, 40_000), (600, 600)])
  func extremeShapesShrink(width: Int, height: Int) {
    let sheet = Image.sheet(width: width, height: height)
    let size = sheet.size.fitted(maxWidth: 2, maxHeight: 2)
    let small = Image(size: size, format: .gray) { small in sheet.withView { $0.shrink(into: small) } }
    #expect(small.pixels.allSatisfy { $0 >= 250 })
  }
}
