import CZBar
import CZXing

/// The versions of the decoding libraries, for bug reports.
package enum DecoderVersions {
  package static var zbar: String {
    var (major, minor, patch): (UInt32, UInt32, UInt32) = (0, 0, 0)
    zbar_version(&major, &minor, &patch)
    return "\(major).\(minor).\(patch)"
  }

  package static var zxing: String {
    var (major, minor, patch): (Int32, Int32, Int32) = (0, 0, 0)
    czxing_version(&major, &minor, &patch)
    return "\(major).\(minor).\(patch)"
  }
}
