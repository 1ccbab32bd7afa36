import CV4L2
import Pixels
import Posix

/// An open V4L2 capture node.
final class V4L2Device {
  let path: String
  let name: String
  let descriptor: Descriptor
  let isMultiPlanar: Bool

  /// libv4l2's own descriptor for the node, once it has adopted it.
  private var adopted: Int32?

  var bufferType: UInt32 {
    (isMultiPlanar ? V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE : V4L2_BUF_TYPE_VIDEO_CAPTURE).rawValue
  }

  init(path: String) throws(CameraError) {
    self.path = path
    descriptor = try CameraError.wrapping(Descriptor.open(path, for: .device), path: path)
    var capability = v4l2_capability()
    let isV4L2 = cv4l2_ioctl(descriptor.rawValue, CV4L2_QUERYCAP, &capability) == 0
    // `capabilities` speaks for the whole device, so a metadata node claims capture there too.
    let hasOwn = capability.capabilities & V4L2_CAP_DEVICE_CAPS != 0
    let abilities = hasOwn ? capability.device_caps : capability.capabilities
    func has(_ flags: Int32) -> Bool { abilities & UInt32(flags) != 0 }
    guard isV4L2, has(V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_VIDEO_CAPTURE_MPLANE), has(V4L2_CAP_STREAMING),
      !has(V4L2_CAP_VIDEO_M2M | V4L2_CAP_VIDEO_M2M_MPLANE)
    else { throw .failed("\(path) is not a video capture device; `bridged cameras` lists those") }
    isMultiPlanar = !has(V4L2_CAP_VIDEO_CAPTURE)
    name = withUnsafeBytes(of: capability.card) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
  }

  deinit {
    if let adopted { cv4l2_close(adopted) }
  }

  /// A node that may not be opened counts, so that starting it can say what is wrong.
  static func mayBeCamera(_ path: String) -> Bool {
    do {
      _ = try V4L2Device(path: path)
      return true
    } catch {
      return error == .forbidden(path: path)
    }
  }

  /// Sends all further calls through libv4l2. A multi-planar node stays direct, because libv4l2's
  /// plug-in for those hides the planes and prints on standard output.
  func useLibrary(converting: Bool) throws(SystemError) {
    guard !isMultiPlanar else { return }
    adopted = try systemCall("hand the device to libv4l2") {
      cv4l2_adopt(descriptor.rawValue, converting ? 1 : 0)
    }
  }

  /// Makes a request that is safe to repeat. Wraps `v4l2_ioctl`.
  func request<T>(_ code: UInt, _ argument: inout T, to purpose: String) throws(SystemError) {
    try systemCall(purpose) {
      withUnsafeMutableBytes(of: &argument) {
        cv4l2_ioctl(adopted ?? descriptor.rawValue, code, $0.baseAddress)
      }
    }
  }

  /// Makes a request whose failure only means "no".
  func answers<T>(_ code: UInt, _ argument: inout T) -> Bool {
    (try? request(code, &argument, to: "query the device")) != nil
  }

  /// Wraps `v4l2_mmap`.
  func map(length: Int, offset: UInt32) throws(SystemError) -> UnsafeMutableRawBufferPointer {
    var start: UnsafeMutableRawPointer?
    try systemCall("map a buffer") {
      start = cv4l2_map(adopted ?? descriptor.rawValue, length, Int64(offset))
      return start == nil ? -1 : 0
    }
    return UnsafeMutableRawBufferPointer(start: start, count: length)
  }
}
