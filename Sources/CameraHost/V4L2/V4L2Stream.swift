import CV4L2
import Pixels
import Posix

/// Frames from a V4L2 device.
final class V4L2Stream: FrameSource {
  /// A driver's timestamp that is older than this, or in the future, is not believed.
  private static let maxFrameAge: Duration = .seconds(2)

  let mode: CameraMode?

  private let device: V4L2Device
  private let format: V4L2Format
  private let encoding: RawFrame.Encoding
  private let buffers: V4L2Buffers

  var size: PixelSize { format.size }
  var framesPerSecond: Double { mode?.framesPerSecond ?? defaultFramesPerSecond }
  var patience: Duration? { stallTime }

  /// With no mode, libv4l2 converts whatever the device has at the size nearest to `settings`.
  init(_ device: V4L2Device, mode: CameraMode?, settings: CameraSettings) throws(CameraError) {
    self.device = device
    self.mode = mode
    let path = device.path
    format = try Self.starting(Self.negotiate(device, mode, settings), path: path)
    guard let known = format.encoding, [1, known.planeCount].contains(format.strides.count),
      (try? Image.check(format.size)) != nil
    else {
      throw .failed(
        "\(path) offers only \(V4L2Format.name(of: format.code)) at \(format.size), which cannot be converted"
      )
    }
    encoding = known
    let planeCount = format.strides.count
    buffers = try Self.starting(V4L2Buffers(device: device, planeCount: planeCount), path: path)
  }

  deinit { device.turnTorchOff() }

  func nextFrame(stop: Alarm, deliver: (RawFrame, Instant) -> Void) throws(CameraError) -> Int {
    let watched = [stop.descriptor, device.descriptor]
    let ready = try CameraError.wrapping(
      Descriptor.waitForInput(watched, until: .now + stallTime), path: device.path)
    return ready == 1 ? try CameraError.wrapping(deliverNewest(deliver), path: device.path) : 0
  }

  /// Frames that piled up during a delay are passed over, so that the preview does not lag behind.
  /// - Returns: How many the driver marked as damaged.
  private func deliverNewest(_ deliver: (RawFrame, Instant) -> Void) throws(SystemError) -> Int {
    guard var newest = try buffers.take() else { return 0 }
    var damaged = newest.isDamaged ? 1 : 0
    for _ in 1..<max(1, buffers.count) {
      guard let newer = try buffers.take() else { break }
      try buffers.giveBack(newer.isDamaged ? newer.index : newest.index)
      if newer.isDamaged { damaged += 1 } else { newest = newer }
    }
    if !newest.isDamaged {
      let now = Instant.now
      let believed = newest.captured.flatMap { $0 <= now && now < $0 + Self.maxFrameAge ? $0 : nil }
      deliver(frame(in: newest), believed ?? now)
    }
    try buffers.giveBack(newest.index)
    return damaged
  }

  private func frame(in filled: V4L2Buffers.Filled) -> RawFrame {
    if format.strides.count == 1 {
      return RawFrame(
        encoding, size: size, colorimetry: format.colorimetry, bytes: buffers.bytes(of: filled, plane: 0),
        stride: format.strides[0])
    }
    return RawFrame(encoding, size: size, colorimetry: format.colorimetry) {
      RawFrame.Plane(buffers.bytes(of: filled, plane: $0), stride: format.strides[$0])
    }
  }

  /// Tells the failures that another mode may escape. When no USB setting is fast enough for a mode,
  /// uvcvideo gives EIO; when the bus has too little left, ENOSPC.
  private static func starting<T>(_ step: @autoclosure () throws(SystemError) -> T, path: String)
    throws(CameraError) -> T
  {
    do {
      return try step()
    } catch {
      guard error.code == .noSpace || error.code == .inputOutput else { throw CameraError(error, path: path) }
      throw .modeFailed(
        "\(path) starts in none of its modes (\(error)); it may lack USB bandwidth, "
          + "so move it to another USB controller")
    }
  }

  private static func negotiate(_ device: V4L2Device, _ mode: CameraMode?, _ settings: CameraSettings)
    throws(SystemError) -> V4L2Format
  {
    try device.useLibrary(converting: mode == nil)
    let code =
      V4L2Format.supported.map(\.code).first { V4L2Format.name(of: $0) == mode?.format } ?? CV4L2_RGB24
    let format = try device.setFormat(code: code, size: mode?.size ?? settings.size)

    var parameters = v4l2_streamparm()
    parameters.type = device.bufferType
    let rate = min(mode?.framesPerSecond ?? settings.framesPerSecond, 100_000)
    parameters.parm.capture.timeperframe = v4l2_fract(
      numerator: 1000, denominator: UInt32((rate * 1000).rounded()))
    // Many devices have only one rate, and refuse this.
    _ = device.answers(CV4L2_S_PARM, &parameters)
    return format
  }
}
