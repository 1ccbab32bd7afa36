import CV4L2
import Pixels
import Posix

/// A capture format as the driver states it, whether the node is single- or multi-planar.
struct V4L2Format {
  /// The formats that we convert ourselves, best first: cheap and lossless, then compressed, then grey.
  static let supported: [(code: UInt32, encoding: RawFrame.Encoding)] = [
    (CV4L2_YUYV, .yuyv), (CV4L2_UYVY, .uyvy), (CV4L2_NV12, .nv12), (CV4L2_NV12M, .nv12),
    (CV4L2_YUV420, .yuv420),
    (CV4L2_YUV420M, .yuv420), (CV4L2_RGB24, .rgb), (CV4L2_BGR24, .bgr), (CV4L2_MJPEG, .jpeg),
    (CV4L2_JPEG, .jpeg),
    (CV4L2_GREY, .gray),
  ]

  let code: UInt32
  let size: PixelSize
  /// One for each plane that has a buffer of its own.
  let strides: [Int]
  let colorimetry: RawFrame.Colorimetry

  var encoding: RawFrame.Encoding? { Self.supported.first { $0.code == code }?.encoding }

  static func name(of code: UInt32) -> String {
    String(decoding: (0..<4).map { UInt8(code >> (8 * $0) & 0x7f) }.filter { $0 > 0x20 }, as: UTF8.self)
  }

  fileprivate init(_ format: v4l2_format, isMultiPlanar: Bool) {
    let (space, matrix, range): (UInt32, UInt32, UInt32)
    if isMultiPlanar {
      let pixels = format.fmt.pix_mp
      (code, size) = (pixels.pixelformat, PixelSize(width: Int(pixels.width), height: Int(pixels.height)))
      let planes = [pixels.plane_fmt.0, pixels.plane_fmt.1, pixels.plane_fmt.2]
      strides = planes.prefix(max(1, Int(pixels.num_planes))).map { Int($0.bytesperline) }
      (space, matrix, range) = (pixels.colorspace, UInt32(pixels.ycbcr_enc), UInt32(pixels.quantization))
    } else {
      let pixels = format.fmt.pix
      (code, size) = (pixels.pixelformat, PixelSize(width: Int(pixels.width), height: Int(pixels.height)))
      strides = [Int(pixels.bytesperline)]
      (space, matrix, range) = (pixels.colorspace, pixels.ycbcr_enc, pixels.quantization)
    }
    colorimetry = Self.colorimetry(
      space: v4l2_colorspace(space), matrix: v4l2_ycbcr_encoding(matrix), range: v4l2_quantization(range),
      isGray: code == CV4L2_GREY)
  }

  /// Where a driver leaves the matrix or the range at its default, the colour space decides. Grey
  /// sensors that say nothing use the full range.
  static func colorimetry(
    space: v4l2_colorspace, matrix: v4l2_ycbcr_encoding, range: v4l2_quantization, isGray: Bool
  ) -> RawFrame.Colorimetry {
    let chosen: RawFrame.Colorimetry.Matrix =
      switch (matrix, space) {
      case (V4L2_YCBCR_ENC_709, _), (V4L2_YCBCR_ENC_XV709, _), (V4L2_YCBCR_ENC_SMPTE240M, _),
        (V4L2_YCBCR_ENC_DEFAULT, V4L2_COLORSPACE_REC709), (V4L2_YCBCR_ENC_DEFAULT, V4L2_COLORSPACE_DCI_P3),
        (V4L2_YCBCR_ENC_DEFAULT, V4L2_COLORSPACE_SMPTE240M):
        .bt709
      case (V4L2_YCBCR_ENC_BT2020, _), (V4L2_YCBCR_ENC_BT2020_CONST_LUM, _),
        (V4L2_YCBCR_ENC_DEFAULT, V4L2_COLORSPACE_BT2020):
        .bt2020
      default: .bt601
      }
    let isFullByDefault = space == V4L2_COLORSPACE_JPEG || isGray
    return RawFrame.Colorimetry(
      matrix: chosen,
      isFullRange: range == V4L2_QUANTIZATION_DEFAULT
        ? isFullByDefault : range == V4L2_QUANTIZATION_FULL_RANGE)
  }
}

extension V4L2Device {
  var currentFormat: V4L2Format? { try? exchange(CV4L2_G_FMT, code: 0, size: PixelSize(width: 0, height: 0)) }

  /// What the driver would make of a wish, without changing anything.
  func tryFormat(code: UInt32, size: PixelSize) -> V4L2Format? {
    try? exchange(CV4L2_TRY_FMT, code: code, size: size)
  }

  /// Returns what the driver really set, since it substitutes without saying so. A device that is
  /// in this format already keeps the stride and colour space that it was given.
  func setFormat(code: UInt32, size: PixelSize) throws(SystemError) -> V4L2Format {
    var format = v4l2_format()
    format.type = bufferType
    let current = answers(CV4L2_G_FMT, &format) ? V4L2Format(format, isMultiPlanar: isMultiPlanar) : nil
    guard current?.code == code, current?.size == size else {
      return try exchange(CV4L2_S_FMT, code: code, size: size)
    }
    try request(CV4L2_S_FMT, &format, to: "set the format")
    return V4L2Format(format, isMultiPlanar: isMultiPlanar)
  }

  private func exchange(_ requestCode: UInt, code: UInt32, size: PixelSize) throws(SystemError) -> V4L2Format
  {
    var format = v4l2_format()
    format.type = bufferType
    // Both layouts begin with these three fields.
    format.fmt.pix.width = UInt32(size.width)
    format.fmt.pix.height = UInt32(size.height)
    format.fmt.pix.pixelformat = code
    try request(requestCode, &format, to: "set the format")
    return V4L2Format(format, isMultiPlanar: isMultiPlanar)
  }
}
