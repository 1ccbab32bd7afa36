import BridgeClient
import Posix

/// Scans files with no daemon, in a worker of its own that is replaced when a picture kills it.
final class FileScanner {
  private let formats: Set<BarcodeFormat>
  private var worker: (process: ChildProcess, connection: Connection)?

  init(formats: Set<BarcodeFormat>) { self.formats = formats }

  /// "-" is standard input.
  func scan(_ path: String) throws -> ScanResult {
    var file = path == "-" ? Descriptor.standardInput : try Descriptor.open(path)
    // The worker reads by offset, which a pipe does not allow.
    if try path == "-" || file.status().kind != .regular {
      file = try .holding(file.readToEnd(limit: Worker.maxFileBytes))
    }
    return try scan(file)
  }

  func scan(_ file: Descriptor) throws -> ScanResult {
    let worker = try worker ?? startWorker()
    let call = WorkerMethod.scanPicture.call(formats: formats)
    let response: MethodResponse
    do {
      response = try worker.connection.send(
        call, on: WorkerMethod.channel, descriptors: [file], until: .now + pictureTimeLimit)
    } catch {
      self.worker = nil
      let ending = worker.process.kill()
      let death: WorkerHandle.Death =
        error as? ConnectionError == .timedOut ? .hung(pictureTimeLimit) : .ended(ending)
      throw Failure("the decoder \(death) on this picture")
    }
    return try ScanResult(wire: response.result(of: call.method))
  }

  private func startWorker() throws -> (process: ChildProcess, connection: Connection) {
    let (process, socket) = try spawnWorker()
    let started = (process, Connection(socket))
    worker = started
    return started
  }
}
