import ChannelCodec
import Posix

/// The daemon's hold on a child process that runs GStreamer, whose plugins can crash or hang.
///
/// The kernel ends the child with the thread that started it, so use it on that thread alone.
final class CaptureProcess {
  /// GStreamer's first start on a machine reads every plugin, which is slow on an SD card.
  static let startTime: Duration = .seconds(60)
  /// Time to say goodbye to an RTSP server, before the process is killed.
  private static let exitTime: Duration = .milliseconds(500)
  /// Far more than any list of cameras takes.
  private static let maxReplyBytes: Int = 4 << 20

  /// The starts of the names of the variables by which GStreamer finds its plugins and its cache of them.
  private static let decoderVariables: [String] = ["GST_", "ORC_", "LIBVA_", "XDG_", "HOME"]

  /// What errors call the camera.
  let path: String

  private let secrets: Secrets?
  private let stop: Alarm?
  private let process: ChildProcess
  private let socket: UnixSocket
  private let codec: StandardMethodCodec = StandardMethodCodec()
  private var decoder: FrameDecoder = FrameDecoder(maxPayloadBytes: maxReplyBytes)
  private var buffer: [UInt8] = [UInt8](repeating: 0, count: 4096)

  /// - Parameters:
  ///   - stop: Ends any wait for a reply, with `CameraError.stopped`.
  ///   - environment: A camera's plugins may need all of ours.
  ///   - program: The `bridged` program.
  init(
    path: String = "GStreamer", secrets: Secrets? = nil, stop: Alarm? = nil,
    environment: [String: String] = CurrentProcess.environment, program: String = CurrentProcess.executable
  ) throws(CameraError) {
    self.path = path
    self.secrets = secrets
    self.stop = stop
    do {
      (process, socket) = try ChildProcess.helper(["capture"], environment: environment, program: program)
    } catch {
      throw error.code.isExhaustion ? .exhausted(error) : .failed("\(path): \(error)")
    }
  }

  /// One that is to decode a video file, and so must hold none of the environment's secrets.
  static func forVideo(path: String, stop: Alarm? = nil) throws(CameraError) -> CaptureProcess {
    try CaptureProcess(
      path: path, stop: stop, environment: CurrentProcess.leastEnvironment(keeping: decoderVariables))
  }

  deinit {
    socket.stopSending()
    let deadline = Instant.now + Self.exitTime
    while Instant.now < deadline, (try? Descriptor.waitForInput([socket.descriptor], until: deadline)) != nil
    {
      guard let count = try? socket.receive(into: &buffer, waits: false), count > 0 else { break }
    }
    process.kill()
  }

  /// After it has thrown, the process is of no more use.
  func call(_ request: CaptureRequest, limit: Duration) throws(CameraError)
    -> (value: ChannelValue, descriptors: [Descriptor])
  {
    let message = Frame.message(id: 1, channel: "capture", payload: codec.encode(request.wire))
    guard (try? socket.sendAll(message.encoded(), descriptors: request.descriptors)) != nil else {
      throw death()
    }
    var descriptors: [Descriptor] = []
    let payload = try receiveReply(until: .now + limit, descriptors: &descriptors)
    switch try? codec.decodeResponse(payload) {
    case .success(let value): return (value, descriptors)
    case .error(let error):
      let message = error.message ?? error.code
      throw CameraError(captureCode: error.code, message: secrets?.screen(message) ?? message, path: path)
    case .notImplemented, nil: throw garbled
    }
  }

  var garbled: CameraError { .failed("\(path): the GStreamer process gave an answer that makes no sense") }

  private func receiveReply(until deadline: Instant, descriptors: inout [Descriptor]) throws(CameraError)
    -> [UInt8]
  {
    let watched = [socket.descriptor] + (stop.map { [$0.descriptor] } ?? [])
    while true {
      do {
        if case .reply(_, let payload) = try decoder.next() { return payload }
      } catch {
        throw garbled
      }
      let ready = try CameraError.wrapping(Descriptor.waitForInput(watched, until: deadline), path: path)
      guard let ready else { throw .unresponsive(path: path) }
      guard ready == 0 else { throw .stopped }
      guard let count = try? socket.receive(into: &buffer, descriptors: &descriptors, waits: false), count > 0
      else { throw death() }
      decoder.append(buffer[..<count])
    }
  }

  private func death() -> CameraError {
    .crashed("\(path): the GStreamer process ended with \(process.kill())")
  }
}
