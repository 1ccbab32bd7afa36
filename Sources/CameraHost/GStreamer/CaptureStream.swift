import Pixels
import Posix

/// Frames from a capture process, which copies each one once, into memory that it shares with us.
package final class CaptureStream: FrameSource {
  private enum Arrival {
    case frame(SharedFrame, Instant)
    case damaged
    case nothing
    case end
  }

  /// A network camera's first frame waits for a key frame, which may come only every few seconds.
  private static let firstFrameTime: Duration = .seconds(10)
  /// A recording of a still screen may hold one frame for long.
  private static let fileStallTime: Duration = .seconds(60)

  package let mode: CameraMode?
  package let patience: Duration?
  package private(set) var size: PixelSize = PixelSize(width: 0, height: 0)
  /// Nil if the stream does not say.
  private(set) var statedRate: Double?
  package var framesPerSecond: Double { statedRate ?? defaultFramesPerSecond }

  private let process: CaptureProcess
  private let input: CaptureInput
  private var controls: LibcameraControls.Feed?
  /// Those that the stream was last started with. Nil before the first start.
  private var startProperties: [String: String]?
  private var memory: Mapping?
  /// The first frame, until it has been delivered.
  private var waiting: Arrival?

  /// Plays a pipeline in the capture process of the `bridged` at `program`.
  package convenience init(pipeline: String, program: String) throws(CameraError) {
    try self.init(.pipeline(pipeline), in: CaptureProcess(program: program))
  }

  /// Waits for the first frame, since only that tells the size, and that the input works.
  init(_ input: CaptureInput, in process: CaptureProcess, controls: LibcameraControls? = nil)
    throws(CameraError)
  {
    self.process = process
    self.input = input
    self.controls = controls.map(LibcameraControls.Feed.init)
    mode = if case .device(_, _, let mode) = input { mode } else { nil }
    patience = if case .file = input { Self.fileStallTime } else { stallTime }
    try startUnlessUpToDate()

    let deadline = Instant.now + Self.firstFrameTime
    while Instant.now < deadline {
      let arrival = try fetch()
      guard case .frame(let frame, _) = arrival else { continue }
      size = frame.size
      statedRate = frame.framesPerSecond
      waiting = arrival
      return
    }
    if case .clip = input {
      throw .failed("\(process.path): it gives no video frame, so it may hold only sound")
    }
    throw .modeFailed("\(process.path) sends no frames; check its source")
  }

  @discardableResult
  package func nextFrame(stop: Alarm, deliver: (RawFrame, Instant) -> Void) throws(CameraError) -> Int {
    let arrival: Arrival
    do {
      arrival = try nextArrival()
    } catch {
      if error == .stopped { return 0 }
      throw error
    }
    switch arrival {
    case .nothing, .end: return 0
    case .damaged: return 1
    case .frame(let shared, let captured):
      deliver(try rawFrame(shared), captured)
      return 0
    }
  }

  private func nextArrival() throws(CameraError) -> Arrival {
    guard let first = waiting else { return try fetch() }
    waiting = nil
    return first
  }

  private func startUnlessUpToDate() throws(CameraError) {
    let properties = controls?.startProperties ?? [:]
    guard properties != startProperties else { return }
    startProperties = properties
    _ = try process.call(.start(input, properties: properties), limit: CaptureProcess.startTime)
  }

  private func fetch() throws(CameraError) -> Arrival {
    try startUnlessUpToDate()
    let reply = try process.call(.nextFrame(properties: controls?.properties() ?? [:]), limit: stallTime)
    if let file = reply.descriptors.first { memory = try map(file) }
    if reply.value == .null { return .nothing }
    if reply.value == true { return .end }
    guard let frame = SharedFrame(wire: reply.value) else { return .damaged }
    controls?.countFrame()
    return .frame(frame, .now)
  }

  /// Memory that could shrink would let the process crash the daemon.
  private func map(_ file: Descriptor) throws(CameraError) -> Mapping {
    guard (try? file.seals().contains(.fixedSize)) == true else { throw process.garbled }
    return try CameraError.wrapping(
      Mapping(file, size: file.status().size, writable: false), path: process.path)
  }

  private func rawFrame(_ shared: SharedFrame) throws(CameraError) -> RawFrame {
    guard var rest = memory?.bytes[...], let encoding = shared.format.encoding else { throw process.garbled }
    // A plane that runs beyond the memory comes out short, and the converter drops such a frame.
    let planes = shared.planes.map { plane in
      let bytes = rest.prefix(plane.byteCount)
      rest = rest.dropFirst(bytes.count)
      return RawFrame.Plane(UnsafeRawBufferPointer(rebasing: bytes), stride: plane.stride)
    }
    return RawFrame(encoding, size: shared.size, colorimetry: shared.colorimetry) { planes[$0] }
  }
}

// For `VideoReader`.
extension CaptureStream {
  func readFrame() throws(CameraError) -> ClipFrame? {
    let deadline = Instant.now + Self.fileStallTime
    while Instant.now < deadline {
      switch try nextArrival() {
      case .frame(let shared, _): return .pixels(try rawFrame(shared))
      case .damaged: return .damaged
      case .end: return nil
      case .nothing: continue
      }
    }
    throw .failed("\(process.path): GStreamer has stopped giving frames")
  }
}
