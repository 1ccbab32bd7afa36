import CZBar
import CZXing

/// What this build decodes with, for bug reports.
package enum DecoderVersions {
  package static var zbar: String {
    var major: UInt32 = 0
    var minor: UInt32 = 0
    var patch: UInt32 = 0
    zbar_version(&major, &minor, &patch)
    return "\(major).\(minor).\(patch)"
  }

  package static var zxing: String {
    var major: Int32 = 0
    var minor: Int32 = 0
    var patch: Int32 = 0
    czxing_version(&major, &minor, &patch)
    return "\(major).\(minor).\(patch)"
  }
}
