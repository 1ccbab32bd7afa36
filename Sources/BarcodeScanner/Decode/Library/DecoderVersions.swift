import BarcodeModel
import CZXing

/// What this build decodes with, for bug reports.
package enum DecoderVersions {
  /// ZBar is not used. Released clients expect a version under its name.
  package static let zbar: String = "0.0.0"

  package static var zxing: String {
    var major: Int32 = 0
    var minor: Int32 = 0
    var patch: Int32 = 0
    czxing_version(&major, &minor, &patch)
    return "\(major).\(minor).\(patch)"
  }

  /// The formats that this build reads.
  package static let formats: Set<BarcodeFormat> = Set(BarcodeFormat.allCases)
}
