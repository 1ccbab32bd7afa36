import CameraHost
import Pixels

/// A `GstStructure` that something else owns: named fields, such as one entry of a set of caps.
struct Structure {
  let handle: Handle

  var name: String { String(cString: Gst.structureName(handle)) }

  func string(_ field: String) -> String? { Gst.structureString(handle, field).map(String.init(cString:)) }

  /// Nil for a field that is absent or a range.
  func int(_ field: String) -> Int? {
    var number: Int32 = 0
    return Gst.structureInt(handle, field, &number) != 0 ? Int(number) : nil
  }

  /// The video that an entry of caps describes. Nil for an unknown format, or an open size.
  var mode: CameraMode? {
    guard let format = CaptureFormat.named(name == "video/x-raw" ? string("format") : name),
      let width = int("width"), let height = int("height")
    else { return nil }
    return CameraMode(
      format: format.fourCC, size: PixelSize(width: width, height: height), framesPerSecond: rate)
  }

  /// Nil for a rate that is absent, a range, or 0, which means that it varies.
  private var rate: Double? {
    var numerator: Int32 = 0
    var denominator: Int32 = 0
    guard Gst.structureFraction(handle, "framerate", &numerator, &denominator) != 0, numerator > 0 else {
      return nil
    }
    return Double(numerator) / Double(denominator)
  }
}
