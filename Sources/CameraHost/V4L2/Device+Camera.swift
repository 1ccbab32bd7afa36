extension Device: BackendCamera {
  func describe() throws(CameraError) -> CameraDescription {
    let path = try currentPath()
    guard !isUnresponsive(at: path) else { throw .unresponsive(path: path) }
    let asked = describing.ask {
      Result { () throws(CameraError) in
        let node = try V4L2Device(path: path)
        return CameraDescription(
          name: node.name, facing: node.facing, modes: node.modes(near: CameraSettings()),
          problem: node.needsLibcamera ? .needsLibcamera(name: node.name) : nil, isInfrared: node.isInfrared)
      }
    }
    guard let answer = describing.answer(to: asked) else { throw .unresponsive(path: path) }
    return try answer.get()
  }

  func controls() throws(CameraError) -> [Control] { try V4L2Device(path: currentPath()).controls() }

  func setControls(_ settings: [String: Control.Setting]) throws(CameraError) -> [Control] {
    try memory.apply(settings, to: V4L2Device(path: currentPath()))
  }

  func open(_ request: StreamRequest) throws(CameraError) -> any FrameSource {
    let path = try currentPath()
    let (modes, sensorName) = try Self.survey(path, for: request)
    // Each mode gets the node afresh, since a failed start leaves buffers behind.
    func start(_ mode: CameraMode?) throws(CameraError) -> V4L2Stream {
      try V4L2Stream(V4L2Device(path: path), mode: mode, settings: request.settings)
    }
    do {
      let stream = modes.isEmpty ? try start(nil) : try request.firstToStart(of: modes, start)
      // Only now, so that a camera that another program holds is left alone.
      memory.restore(at: path)
      return stream
    } catch {
      // It is tried first, because such a node does work once `media-ctl` has set up its pipeline.
      guard let sensorName, error != .busy(path: path) else { throw error }
      throw .needsLibcamera(name: sensorName)
    }
  }

  /// A stream turns the torch off as it ends. But a camera that is lost, or never started, has no stream.
  func didStop() {
    guard memory.forget(Control.torchName) else { return }
    try? V4L2Device(path: currentPath()).turnTorchOff()
  }

  /// The modes to try, and the node's name if it needs libcamera. The node is closed on return, since
  /// some drivers can be opened only once.
  private static func survey(_ path: String, for request: StreamRequest) throws(CameraError)
    -> (modes: [CameraMode], sensorName: String?)
  {
    let node = try V4L2Device(path: path)
    // Among equals, the format that the device is set to wins: someone may have chosen it.
    let current = node.currentFormat.flatMap { $0.encoding == nil ? nil : $0.code }
    let codes = (current.map { [$0] } ?? []) + V4L2Format.supported.map(\.code)
    let modes = request.candidates(
      among: node.modes(near: request.settings), preferred: codes.map(V4L2Format.name))
    return (modes, node.needsLibcamera ? node.name : nil)
  }
}
