import CV4L2
import Pixels

extension V4L2Device {
  /// Ends a list that a faulty driver would never end.
  private static let maxListLength: UInt32 = 256

  var formatCodes: [UInt32] {
    list(CV4L2_ENUM_FMT, v4l2_fmtdesc()) { ($0.index, $0.type) = ($1, bufferType) }.map(\.pixelformat)
  }

  /// Every mode on offer. Where the driver gives ranges or no sizes, what is nearest to `settings`.
  func modes(near settings: CameraSettings) -> [CameraMode] {
    formatCodes.flatMap { code in
      sizes(of: code, near: settings.size).flatMap { size in
        rates(of: code, at: size, near: settings.framesPerSecond).map {
          CameraMode(format: V4L2Format.name(of: code), size: size, framesPerSecond: $0)
        }
      }
    }
  }

  private func sizes(of code: UInt32, near wanted: PixelSize) -> [PixelSize] {
    let listed = list(CV4L2_ENUM_FRAMESIZES, v4l2_frmsizeenum()) { ($0.index, $0.pixel_format) = ($1, code) }
      .filter { $0.type == V4L2_FRMSIZE_TYPE_DISCRETE.rawValue }
      .map { PixelSize(width: Int($0.discrete.width), height: Int($0.discrete.height)) }
    if !listed.isEmpty { return listed }
    guard let format = tryFormat(code: code, size: wanted) ?? currentFormat, format.code == code else {
      return []
    }
    return [format.size]
  }

  private func rates(of code: UInt32, at size: PixelSize, near wanted: Double) -> [Double?] {
    func rate(_ interval: v4l2_fract) -> Double { Double(interval.denominator) / Double(interval.numerator) }
    let intervals = list(CV4L2_ENUM_FRAMEINTERVALS, v4l2_frmivalenum()) {
      ($0.index, $0.pixel_format, $0.width, $0.height) = ($1, code, UInt32(size.width), UInt32(size.height))
    }
    let rates = intervals.map {
      $0.type == V4L2_FRMIVAL_TYPE_DISCRETE.rawValue
        ? rate($0.discrete) : min(max(wanted, rate($0.stepwise.max)), rate($0.stepwise.min))
    }.filter { $0.isFinite && $0 > 0 }
    return rates.isEmpty ? [nil] : rates
  }

  private func list<T>(_ code: UInt, _ empty: T, fill: (inout T, _ index: UInt32) -> Void) -> [T] {
    var entries: [T] = []
    for index in 0..<Self.maxListLength {
      var entry = empty
      fill(&entry, index)
      guard answers(code, &entry) else { break }
      entries.append(entry)
    }
    return entries
  }
}
