import CV4L2
import Pixels
import Posix

/// An open V4L2 capture node.
final class V4L2Device {
  /// Raspberry Pi and Intel drivers that need libcamera, and do not all say so in their capabilities.
  private static let libcameraDrivers: Set<String> = [
    "unicam", "bcm2835-isp", "pispbe", "ipu3-cio2", "ipu3-imgu", "isys",
  ]

  let path: String
  let name: String
  let descriptor: Descriptor
  let isMultiPlanar: Bool
  /// The node is one stage of a pipeline, and gives no picture until something sets up the rest.
  let needsLibcamera: Bool

  /// libv4l2's own descriptor for the node, once it has adopted it.
  private var adopted: Int32?

  var bufferType: UInt32 {
    (isMultiPlanar ? V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE : V4L2_BUF_TYPE_VIDEO_CAPTURE).rawValue
  }

  var isInfrared: Bool { Infrared.isSuggested(byName: name, formats: formatCodes.map(V4L2Format.name)) }

  init(path: String) throws(CameraError) {
    self.path = path
    descriptor = try CameraError.wrapping(Descriptor.open(path, for: .device), path: path)
    var capability = v4l2_capability()
    let node = descriptor.rawValue
    do {
      try systemCall("query the device") { cv4l2_ioctl(node, CV4L2_QUERYCAP, &capability) }
    } catch {
      if error.code == .noDevice { throw .missing }
    }
    // `capabilities` speaks for the whole device, so a metadata node claims capture there too.
    let hasOwn = capability.capabilities & V4L2_CAP_DEVICE_CAPS != 0
    let abilities = hasOwn ? capability.device_caps : capability.capabilities
    func has(_ flags: Int32) -> Bool { abilities & UInt32(flags) != 0 }
    guard has(V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_VIDEO_CAPTURE_MPLANE), has(V4L2_CAP_STREAMING),
      !has(V4L2_CAP_VIDEO_M2M | V4L2_CAP_VIDEO_M2M_MPLANE)
    else { throw .failed("\(path) is not a video capture device; `bridged cameras` lists those") }
    isMultiPlanar = !has(V4L2_CAP_VIDEO_CAPTURE)
    name = Self.text(capability.card)
    needsLibcamera = has(V4L2_CAP_IO_MC) || Self.libcameraDrivers.contains(Self.text(capability.driver))
  }

  deinit {
    if let adopted { cv4l2_close(adopted) }
  }

  static func role(of path: String) -> DeviceTree.Role {
    do {
      let node = try V4L2Device(path: path)
      if node.needsLibcamera { return .needsLibcamera }
      return node.isInfrared ? .infrared : .camera
    } catch {
      // Some drivers let only one program open them.
      if error == .busy(path: path) { return .camera }
      return error == .forbidden(path: path) ? .forbidden : .other
    }
  }

  /// Reads one of the kernel's fixed-size strings.
  static func text<Field>(_ field: Field) -> String {
    withUnsafeBytes(of: field) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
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
