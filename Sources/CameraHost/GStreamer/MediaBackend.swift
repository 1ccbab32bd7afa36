import Posix

/// Video files, RTSP addresses and pipelines, through GStreamer. Only the command line can name these.
struct MediaBackend: CameraBackend {
  private static let pipelinePrefix: String = "gst:"

  /// A file must play now. A server may come later, so only the pipeline is checked.
  func camera(forArgument argument: String) throws(CameraError) -> (any BackendCamera)? {
    if (try? FileSystem.status(argument).kind) == .regular {
      let camera = MediaCamera(.file, id: argument, name: FileSystem.name(of: argument))
      _ = try camera.open(StreamRequest(settings: CameraSettings()))
      return camera
    }
    if let address = try RTSPAddress.parse(argument) {
      return try Self.checkedCamera(.rtsp(address), named: "Network camera", secrets: address.secrets)
    }
    guard argument.hasPrefix(Self.pipelinePrefix) else { return nil }
    // Pipelines that were written for OpenCV end in a sink of their own.
    let text = argument.dropFirst(Self.pipelinePrefix.count).replacing(#/!\s*appsink[^!]*$/#, with: "")
    return try Self.checkedCamera(.pipeline(String(text)), named: "Pipeline", secrets: Secrets(in: argument))
  }

  private static func checkedCamera(_ input: CaptureInput, named name: String, secrets: Secrets)
    throws(CameraError) -> MediaCamera
  {
    let id = secrets.redacted
    _ = try CaptureProcess(path: id, secrets: secrets).call(.check(input), limit: CaptureProcess.startTime)
    return MediaCamera(.stream(input, secrets), id: id, name: name)
  }
}

private final class MediaCamera: BackendCamera {
  enum Medium {
    /// Its id is its path.
    case file
    case stream(CaptureInput, Secrets)
  }

  let id: String

  private let medium: Medium
  private let name: String
  /// What it last played at. Listing cameras must not wait for a server.
  private let modes: Locked<[CameraMode]> = Locked([])

  init(_ medium: Medium, id: String, name: String) {
    self.medium = medium
    self.id = id
    self.name = name
  }

  func describe() throws(CameraError) -> CameraDescription {
    if case .file = medium { _ = try openFile() }
    return CameraDescription(name: name, facing: .external, modes: modes.withLock { $0 })
  }

  func open(_ request: StreamRequest) throws(CameraError) -> any FrameSource {
    let stream =
      switch medium {
      case .file: try CaptureStream(.file(openFile()), in: .forVideo(path: id, stop: request.stop))
      case .stream(let input, let secrets):
        try CaptureStream(input, in: CaptureProcess(path: id, secrets: secrets, stop: request.stop))
      }
    let mode = CameraMode(
      format: CameraMode.fileFormat, size: stream.size, framesPerSecond: stream.statedRate)
    modes.withLock { $0 = [mode] }
    return stream
  }

  /// A file that is gone or forbidden gives the same errors as a picture would.
  private func openFile() throws(CameraError) -> Descriptor {
    try CameraError.wrapping(Descriptor.open(id), path: id)
  }
}
