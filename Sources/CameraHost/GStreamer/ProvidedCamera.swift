import Posix

/// A camera of libcamera or of PipeWire. It is always found again by its id, so no other takes its place.
final class ProvidedCamera: BackendCamera {
  let id: String

  private let listing: DeviceListing
  /// Nil until the camera has been asked which it has. The lock keeps two from asking at once.
  private let knownControls: Locked<LibcameraControls?> = Locked(nil)

  init(id: String, listing: DeviceListing) {
    self.id = id
    self.listing = listing
  }

  func describe() throws(CameraError) -> CameraDescription {
    let device = try listing.device(withID: id, wait: listing.devicesSoFar)
    return CameraDescription(
      name: device.label, facing: device.facing, modes: device.modes, isInfrared: device.isInfrared)
  }

  func controls() throws(CameraError) -> [Control] { try panel(of: locate()).list() }

  func setControls(_ settings: [String: Control.Setting]) throws(CameraError) -> [Control] {
    try panel(of: locate()).apply(settings)
  }

  func open(_ request: StreamRequest) throws(CameraError) -> any FrameSource {
    let device = try locate { request.isStopped }
    var controls: LibcameraControls?
    do {
      controls = try panel(of: device, stop: request.stop)
    } catch {
      // A picture without controls beats no picture.
      guard case .crashed = error else { throw error }
    }
    // A mode that names no rate runs at the nearest that it can.
    let offered = device.modes.map { mode in
      let rate = mode.framesPerSecond ?? request.settings.framesPerSecond
      return CameraMode(format: mode.format, size: mode.size, framesPerSecond: rate)
    }
    let modes = request.candidates(among: offered, preferred: CaptureFormat.all.map(\.fourCC))
    return try request.firstToStart(of: modes) { mode throws(CameraError) in
      try CaptureStream(
        .device(listing.provider, name: device.name, mode: mode),
        in: CaptureProcess(path: id, stop: request.stop), controls: controls)
    }
  }

  private func locate(unless isStopped: () -> Bool = { false }) throws(CameraError) -> ProvidedDevice {
    try listing.device(withID: id) { asked throws(CameraError) in
      try listing.waitForDevices(asked, unless: isStopped)
    }
  }

  /// libcamera tells a camera's controls only to the program that holds it, so it is asked once.
  private func panel(of device: ProvidedDevice, stop: Alarm? = nil) throws(CameraError) -> LibcameraControls {
    // GStreamer's PipeWire source has no controls.
    guard listing.provider == .libcamera else { return LibcameraControls(supported: []) }
    return try knownControls.withLock { known throws(CameraError) in
      if let known { return known }
      let request = CaptureRequest.supported(properties: LibcameraControls.properties, camera: device.name)
      let reply = try CaptureProcess(path: id, stop: stop).call(request, limit: CaptureProcess.startTime)
      let controls = LibcameraControls(supported: reply.value.list?.compactMap(\.string) ?? [])
      known = controls
      return controls
    }
  }
}
