import Posix

/// Video files, RTSP addresses and pipelines, through GStreamer. Only the command line can name these.
struct MediaBackend: CameraBackend {
  private static let pipelinePrefix: String = "gst:"

  func camera(forArgument argument: String) throws(CameraError) -> (any BackendCamera)? {
    guard let camera = try Self.parse(argument) else { return nil }
    try camera.check()
    return camera
  }

  private static func parse(_ argument: String) throws(CameraError) -> MediaCamera? {
    if (try? FileSystem.status(argument).kind) == .regular {
      return MediaCamera(
        .file(path: argument), id: argument, name: FileSystem.name(of: argument), secrets: nil)
    }
    if let address = try RTSPAddress.parse(argument) {
      let secrets = address.secrets
      return MediaCamera(.rtsp(address), id: secrets.redacted, name: "Network camera", secrets: secrets)
    }
    guard argument.hasPrefix(pipelinePrefix) else { return nil }
    // Pipelines that were written for OpenCV end in a sink of their own.
    let text = argument.dropFirst(pipelinePrefix.count).replacing(#/!\s*appsink[^!]*$/#, with: "")
    let secrets = Secrets(in: argument)
    return MediaCamera(.pipeline(String(text)), id: secrets.redacted, name: "Pipeline", secrets: secrets)
  }
}

private final class MediaCamera: BackendCamera {
  let id: String

  private let input: CaptureInput
  private let name: String
  private let secrets: Secrets?
  /// What it last played at. Listing cameras must not wait for a server.
  private let modes: Locked<[CameraMode]> = Locked([])

  init(_ input: CaptureInput, id: String, name: String, secrets: Secrets?) {
    self.input = input
    self.id = id
    self.name = name
    self.secrets = secrets
  }

  /// A file must play now. A server may come later, so only the pipeline is checked.
  func check() throws(CameraError) {
    if case .file = input {
      _ = try open(StreamRequest(settings: CameraSettings()))
    } else {
      _ = try CaptureProcess(path: id, secrets: secrets).call(.check(input), limit: CaptureProcess.startTime)
    }
  }

  func describe() throws(CameraError) -> CameraDescription {
    try checkFile()
    return CameraDescription(name: name, facing: .external, modes: modes.withLock { $0 })
  }

  func open(_ request: StreamRequest) throws(CameraError) -> any FrameSource {
    try checkFile()
    let stream = try CaptureStream(input, in: CaptureProcess(path: id, secrets: secrets, stop: request.stop))
    let mode = CameraMode(
      format: CameraMode.fileFormat, size: stream.size, framesPerSecond: stream.statedRate)
    modes.withLock { $0 = [mode] }
    return stream
  }

  /// A file that is gone or forbidden gives the same errors as a picture would.
  private func checkFile() throws(CameraError) {
    guard case .file(let path) = input else { return }
    _ = try CameraError.wrapping(Descriptor.open(path), path: path)
  }
}
