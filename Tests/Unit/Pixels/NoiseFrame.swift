import Pixels
import TestSupport

/// A raw frame of random bytes, padding included, that knows by V4L2's layouts where each pixel lies.
struct NoiseFrame {
  let encoding: RawFrame.Encoding
  let size: PixelSize
  var bytes: [UInt8]

  private let stride: Int
  private let chroma: (stride: Int, rows: Int, planes: Int)

  init(_ encoding: RawFrame.Encoding, size: PixelSize, padding: Int) {
    (self.encoding, self.size) = (encoding, size)
    let (evenWidth, halfHeight) = (size.width + size.width % 2, (size.height + 1) / 2)
    let rowBytes =
      switch encoding {
      case .yuyv, .uyvy: evenWidth * 2
      case .rgb, .bgr: size.width * 3
      case .rgba: size.width * 4
      default: padding > 0 ? evenWidth : size.width
      }
    stride = rowBytes + padding
    chroma =
      switch encoding {
      case .nv12: (evenWidth + padding, halfHeight, 1)
      case .yuv420: ((evenWidth + padding) / 2, halfHeight, 2)
      case .yuv422: ((evenWidth + padding) / 2, size.height, 2)
      case .yuv444: (stride, size.height, 2)
      default: (0, 0, 0)
      }
    var random = SeededGenerator(seed: UInt64(size.area + padding))
    bytes = random.bytes(stride * size.height + chroma.stride * chroma.rows * chroma.planes)
  }

  /// A pixel's Y, U and V; or its grey; or its red, green, blue and alpha.
  func samples(_ x: Int, _ y: Int) -> [UInt8] {
    let (row, second) = (y * stride, stride * size.height)
    func planar(_ column: Int, _ line: Int) -> [Int] {
      let u = second + line * chroma.stride + column
      return [row + x, u, u + (encoding == .nv12 ? 1 : chroma.stride * chroma.rows)]
    }
    let offsets: [Int] =
      switch encoding {
      case .yuyv: [x % 2 * 2, 1, 3].map { row + x / 2 * 4 + $0 }
      case .uyvy: [x % 2 * 2 + 1, 0, 2].map { row + x / 2 * 4 + $0 }
      case .nv12: planar(x / 2 * 2, y / 2)
      case .yuv420: planar(x / 2, y / 2)
      case .yuv422: planar(x / 2, y)
      case .yuv444: planar(x, y)
      case .rgb: [0, 1, 2].map { row + x * 3 + $0 }
      case .bgr: [2, 1, 0].map { row + x * 3 + $0 }
      case .rgba: [0, 1, 2, 3].map { row + x * 4 + $0 }
      case .gray, .jpeg: [row + x]
      }
    return offsets.map { bytes[$0] } + (encoding == .rgb || encoding == .bgr ? [255] : [])
  }

  func withRawFrame<Result>(
    _ colorimetry: RawFrame.Colorimetry = .init(), _ body: (RawFrame) throws -> Result
  )
    rethrows -> Result
  {
    try bytes.withUnsafeBytes {
      try body(RawFrame(encoding, size: size, colorimetry: colorimetry, bytes: $0, stride: stride))
    }
  }

  func converted(_ colorimetry: RawFrame.Colorimetry = .init()) throws -> (luma: Image, rgba: Image) {
    try withRawFrame(colorimetry, FrameConverter().images)
  }
}

extension FrameConverter {
  func images(of frame: RawFrame) throws -> (luma: Image, rgba: Image) {
    var luma = Image(size: frame.size, format: .gray) { $0.fill(0) }
    let rgba = try Image(size: frame.size, format: .rgba) { rgba in
      rgba.fill(0)
      try luma.withMutableView { try convert(frame, luma: $0, rgba: rgba) }
    }
    return (luma, rgba)
  }
}

extension PixelSize {
  var positions: [(x: Int, y: Int)] { (0..<area).map { ($0 % width, $0 / width) } }
}
