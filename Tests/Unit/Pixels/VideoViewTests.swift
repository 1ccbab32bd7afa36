import Pixels
import TestSupport
import Testing

struct VideoViewTests {
  private static let rawEncodings: [RawFrame.Encoding] = RawFrame.Encoding.allCases.filter { $0 != .jpeg }
  private static let colorimetries: [RawFrame.Colorimetry] = [
    .init(), .init(isFullRange: true), .init(matrix: .bt709),
  ]

  /// The colours that a player shows of a video of `size`, which is a multiple of 8 wide.
  private func played(_ frame: RawFrame, size: PixelSize) throws -> Image {
    var bytes = [UInt8](repeating: 0, count: VideoView.byteCount(for: size))
    try bytes.withUnsafeMutableBufferPointer { memory in
      let video = VideoView(try #require(memory.baseAddress), size: size).letterboxed(for: frame.size)
      try FrameConverter().convert(frame, luma: nil, colors: [], videos: [video])
    }
    return try bytes.withUnsafeBytes {
      try FrameConverter().images(of: RawFrame(.yuv420, size: size, bytes: $0)).rgba
    }
  }

  @Test(arguments: rawEncodings, colorimetries)
  func videoHasThePreviewsColoursAtAnySize(encoding: RawFrame.Encoding, colorimetry: RawFrame.Colorimetry)
    throws
  {
    var frame = NoiseFrame(encoding, size: PixelSize(width: 49, height: 25), padding: 0)
    // One colour all over, whose channels differ in every encoding.
    let periods: [RawFrame.Encoding: Int] = [.rgb: 3, .bgr: 3, .yuyv: 2, .uyvy: 2, .rgba: 4]
    let period = periods[encoding, default: 1]
    frame.bytes = frame.bytes.indices.map { [150, 110, 90, 255][$0 % period] }
    let expected = try frame.converted(colorimetry).rgba[0, 0]
    for width in [16, 48, 96] {
      let video = try frame.withRawFrame(colorimetry) {
        try played($0, size: PixelSize(width: width, height: width / 2))
      }
      for pixel in [video[0, 0], video[width - 1, width / 2 - 1]] {
        #expect(zip(pixel, expected).allSatisfy { abs(Int($0) - Int($1)) <= 6 }, "\(pixel), not \(expected)")
      }
    }
  }

  @Test(arguments: rawEncodings)
  func coloursAreTheSameWithoutLuma(encoding: RawFrame.Encoding) throws {
    let frame = NoiseFrame(encoding, size: PixelSize(width: 67, height: 19), padding: 12)
    let alone = try Image(size: frame.size, format: .rgba) { rgba in
      try frame.withRawFrame { try FrameConverter().convert($0, luma: nil, rgba: rgba) }
    }
    #expect(try alone == frame.converted().rgba)
  }
}
