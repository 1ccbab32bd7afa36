import BridgeProtocol
import CameraHost
import Posix

/// The child process that runs GStreamer for the daemon: one question, or one camera's stream.
public final class CaptureService {
  /// Enough for a decoder of 8K video with a thread for each core.
  private static let memoryBytes: Int = 4 << 30

  private var input: CaptureInput?
  private var pipeline: Pipeline?
  private let exporter: FrameExporter = FrameExporter()

  /// Answers requests on standard input until it closes.
  public static func run() throws {
    try CurrentProcess.confine(named: "bridged-capture", memoryBytes: memoryBytes)
    let service = CaptureService()
    defer { service.pipeline?.stop() }
    try UnixSocket(.standardInput).answerCalls { call, descriptors in
      let response = CaptureRequest(wire: call, file: descriptors.last).map(service.respond)
      return (response ?? .notImplemented, service.exporter.takeNewMemory())
    }
  }

  private func respond(to request: CaptureRequest) -> MethodResponse {
    do { return .success(try answer(request)) } catch { return .error(error.captureWire) }
  }

  private func answer(_ request: CaptureRequest) throws(CameraError) -> ChannelValue {
    switch request {
    case .missingParts:
      try Installation.loadAll(needing: [])
      return .list(GStreamerPart.allCases.filter { !Installation.has($0) }.map { .string($0.rawValue) })
    case .list(let provider):
      try Installation.load(provider)
      let devices = provider == .libcamera ? Libcamera.devices() : try PipeWire.connect()?.devices() ?? []
      return .list(devices.map(\.wire))
    case .supported(let properties, let camera):
      try Installation.load(.libcamera)
      return .list(try Libcamera.supported(properties, by: camera).map(ChannelValue.string))
    case .check(let input):
      _ = try Pipeline.make(for: input)
      return .null
    case .start(let input, let properties):
      try start(input, properties: properties)
      return .null
    case .nextFrame(let properties):
      pipeline?.controls?.send(properties)
      if pipeline?.state == .spent, let input { try start(input, properties: [:]) }
      guard let sample = try pipeline?.nextSample() else { return pipeline?.state == .ended ? true : .null }
      defer { Gst.release(sample) }
      return try exporter.export(sample)?.wire ?? false
    }
  }

  private func start(_ input: CaptureInput, properties: [String: String]) throws(CameraError) {
    pipeline?.stop()
    let made = try Pipeline.make(for: input)
    if self.input == nil, Self.needsSandbox(input) { try VideoSandbox.enter() }
    self.input = input
    pipeline = made
    for (name, text) in properties { made.source?.set(name, parsing: text) }
    try made.play()
  }

  private static func needsSandbox(_ input: CaptureInput) -> Bool {
    switch input {
    case .clip: true
    // The daemon's own settings name this file, so a board that can decode it only in hardware may do so.
    case .file: !VideoSandbox.lacksSoftwareDecoder
    case .device, .rtsp, .pipeline: false
    }
  }
}
