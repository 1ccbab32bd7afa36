import Pixels
import TestSupport
import Testing

struct ConversionTests {
  private static let sizes: [PixelSize] = [(1, 1), (2, 2), (7, 5), (64, 16), (67, 19)].map(PixelSize.init)
  private static let yuvEncodings: [RawFrame.Encoding] = [.yuyv, .uyvy, .nv12, .yuv420, .yuv422, .yuv444]
  private static let colorimetries: [RawFrame.Colorimetry] = RawFrame.Colorimetry.Matrix.allCases.flatMap {
    [.init(matrix: $0, isFullRange: false), .init(matrix: $0, isFullRange: true)]
  }
  /// libyuv's coefficients have six fractional bits, which costs up to a level for each chroma term,
  /// and it rounds once more.
  private static let tolerance: Double = 3

  @Test(arguments: yuvEncodings, colorimetries)
  func yuvGivesTheStandardsColours(encoding: RawFrame.Encoding, colorimetry: RawFrame.Colorimetry) throws {
    for size in Self.sizes {
      for padding in [0, 12] {
        let frame = NoiseFrame(encoding, size: size, padding: padding)
        let (luma, rgba) = try frame.converted(colorimetry)
        var worst = 0.0
        for (x, y) in size.positions {
          let samples = frame.samples(x, y)
          try #require(luma[x, y] == [samples[0]], "\(size) at \(x), \(y)")
          let expected = Self.reference(samples, colorimetry) + [255]
          worst = zip(rgba[x, y], expected).reduce(worst) { max($0, abs(Double($1.0) - $1.1)) }
        }
        try #require(worst <= Self.tolerance, "\(size), padded by \(padding)")
      }
    }
  }

  @Test(arguments: [RawFrame.Encoding.rgb, .bgr, .rgba], sizes)
  func rgbKeepsItsColoursAndWeighsThemForLuma(encoding: RawFrame.Encoding, size: PixelSize) throws {
    for padding in [0, 12] {
      let frame = NoiseFrame(encoding, size: size, padding: padding)
      let (luma, rgba) = try frame.converted()
      for (x, y) in size.positions {
        let samples = frame.samples(x, y)
        try #require(rgba[x, y] == samples)
        let expected = zip(samples, [0.299, 0.587, 0.114]).reduce(0) { $0 + Double($1.0) * $1.1 }
        try #require(abs(Double(luma[x, y][0]) - expected) <= 1.5)
      }
    }
  }

  @Test(arguments: [false, true], sizes)
  func greyIsStretchedOnlyFromLimitedRange(isFullRange: Bool, size: PixelSize) throws {
    let frame = NoiseFrame(.gray, size: size, padding: 12)
    let (luma, rgba) = try frame.converted(.init(isFullRange: isFullRange))
    for (x, y) in size.positions {
      try #require(luma[x, y] == frame.samples(x, y))
      let expected =
        Self.reference(frame.samples(x, y) + [128, 128], .init(isFullRange: isFullRange)) + [255]
      try #require(zip(rgba[x, y], expected).allSatisfy { abs(Double($0) - $1) <= (isFullRange ? 0.01 : 1) })
    }
  }

  @Test(arguments: RawFrame.Encoding.allCases.filter { $0 != .jpeg })
  func lumaIsTheSameWithoutColour(encoding: RawFrame.Encoding) throws {
    let frame = NoiseFrame(encoding, size: PixelSize(width: 67, height: 19), padding: 12)
    let alone = try Image(size: frame.size, format: .gray) { luma in
      try frame.withRawFrame { try FrameConverter().convert($0, luma: luma, rgba: nil) }
    }
    #expect(try alone == frame.converted().luma)
  }

  @Test(arguments: RawFrame.Encoding.allCases.filter { $0 != .jpeg })
  func frameMayLackItsLastPaddingButNoPixel(encoding: RawFrame.Encoding) throws {
    var frame = NoiseFrame(encoding, size: PixelSize(width: 8, height: 4), padding: 12)
    frame.bytes.removeLast(encoding == .yuv420 || encoding == .yuv422 ? 6 : 12)
    _ = try frame.converted()
    frame.bytes.removeLast()
    #expect(throws: ImageError.damaged("the frame is cut short")) { try frame.converted() }
  }

  /// Red, green and blue by the equations of ITU-R BT.601, BT.709 and BT.2020.
  private static func reference(_ yuv: [UInt8], _ colorimetry: RawFrame.Colorimetry) -> [Double] {
    let (kr, kb) =
      switch colorimetry.matrix {
      case .bt601: (0.299, 0.114)
      case .bt709: (0.2126, 0.0722)
      case .bt2020: (0.2627, 0.0593)
      }
    let y = colorimetry.isFullRange ? Double(yuv[0]) : (Double(yuv[0]) - 16) * 255 / 219
    let scale: Double = colorimetry.isFullRange ? 1 : 255 / 224
    let blue = y + 2 * (1 - kb) * scale * (Double(yuv[1]) - 128)
    let red = y + 2 * (1 - kr) * scale * (Double(yuv[2]) - 128)
    let green = (y - kr * red - kb * blue) / (1 - kr - kb)
    return [red, green, blue].map { min(max($0, 0), 255) }
  }
}
