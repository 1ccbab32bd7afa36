import Pixels

/// A pixel format under GStreamer's name and V4L2's.
package struct CaptureFormat: Sendable {
  /// Best first: those that we convert ourselves, then those that cost a pass of `videoconvert`, then grey.
  package static let all: [CaptureFormat] = [
    CaptureFormat("NV12", "NV12", .nv12), CaptureFormat("I420", "YU12", .yuv420),
    CaptureFormat("YUY2", "YUYV", .yuyv), CaptureFormat("UYVY", "UYVY", .uyvy),
    CaptureFormat("Y42B", "422P", .yuv422), CaptureFormat("Y444", "YM24", .yuv444),
    CaptureFormat("RGB", "RGB3", .rgb), CaptureFormat("BGR", "BGR3", .bgr),
    CaptureFormat("RGBA", "AB24", .rgba), jpeg,
    CaptureFormat("NV21", "NV21", nil), CaptureFormat("YV12", "YV12", nil),
    CaptureFormat("NV16", "NV16", nil),
    CaptureFormat("YVYU", "YVYU", nil), CaptureFormat("RGBx", "XB24", nil),
    CaptureFormat("BGRx", "XR24", nil),
    CaptureFormat("BGRA", "AR24", nil), CaptureFormat("RGB16", "RGBP", nil),
    CaptureFormat("GRAY8", "GREY", .gray),
  ]
  package static let jpeg: CaptureFormat = CaptureFormat("image/jpeg", "MJPG", .jpeg)

  package let name: String
  package let fourCC: String
  /// Nil for a format that GStreamer must convert first.
  package let encoding: RawFrame.Encoding?

  private init(_ name: String, _ fourCC: String, _ encoding: RawFrame.Encoding?) {
    self.name = name
    self.fourCC = fourCC
    self.encoding = encoding
  }

  package static func named(_ name: String?) -> CaptureFormat? { all.first { $0.name == name } }
  package static func coded(_ fourCC: String?) -> CaptureFormat? { all.first { $0.fourCC == fourCC } }
}
