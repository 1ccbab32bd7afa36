import BridgeClient
import Documents
import Pixels
import Posix

/// A command's hold on a worker process, which is started when needed and replaced after it dies.
///
/// The kernel ends a worker with the thread that started it, so use this on one thread alone.
final class BlockingWorker {
  struct Lost: Error, CustomStringConvertible {
    let death: WorkerHandle.Death

    var description: String { "the decoder \(death)" }
  }

  private var running: (process: ChildProcess, connection: Connection)?
  private var documents: Set<DocumentFormat> = []

  /// Replaces a worker that lacks the library for this picture file.
  func prepare(for file: Descriptor) throws {
    guard let format = DocumentFormat(of: try file.firstBytes(DocumentFormat.headBytes)) else { return }
    if documents.insert(format).inserted { running = nil }
  }

  /// - Throws: `Lost` if the worker dies or hangs.
  func send(_ call: MethodCall, descriptors: [Descriptor] = []) throws -> MethodResponse {
    let worker = try running ?? start()
    do {
      return try worker.connection.send(
        call, on: WorkerMethod.channel, descriptors: descriptors, until: .now + pictureTimeLimit)
    } catch {
      running = nil
      let ending = worker.process.kill()
      throw Lost(death: error as? ConnectionError == .timedOut ? .hung(pictureTimeLimit) : .ended(ending))
    }
  }

  func call(_ method: WorkerMethod, _ arguments: ChannelValue = .null, descriptors: [Descriptor] = []) throws
    -> ChannelValue
  {
    try send(MethodCall(method.rawValue, arguments), descriptors: descriptors).result(of: method.rawValue)
  }

  /// - Throws: A `MethodError` if the picture is damaged.
  func decode(_ file: Descriptor, page: Int = 1, as format: PixelFormat) throws -> Image {
    try prepare(for: file)
    let pixels = try Descriptor.memoryFile(named: "bridged-pixels")
    let arguments: ChannelValue = ["page": ChannelValue(page), "color": .bool(format == .rgba)]
    let reply = try call(.decodePicture, arguments, descriptors: [file, pixels])
    let size = PixelSize(width: reply["width"]?.int ?? 0, height: reply["height"]?.int ?? 0)
    try Image.check(size)
    return try Image(size: size, format: format, pixels: pixels.firstBytes(size.area * format.rawValue))
  }

  private func start() throws -> (process: ChildProcess, connection: Connection) {
    let (process, socket) = try spawnWorker(reading: documents)
    let started = (process, Connection(socket))
    running = started
    return started
  }
}
