import BridgeClient
import Posix

/// Scans files with no daemon, in a worker of its own that is replaced when a picture kills it.
final class FileScanner {
  struct Scan {
    let result: ScanResult
    let explanation: ExplanationFiles?
  }

  private let call: MethodCall
  private var worker: (process: ChildProcess, connection: Connection)?

  init(filter: BarcodeFilter, explains: Bool = false) {
    call = MethodCall(
      (explains ? WorkerMethod.explainPicture : .scanPicture).rawValue, filter.workerArguments)
  }

  /// "-" is standard input.
  func scan(_ path: String) throws -> Scan {
    var file = path == "-" ? Descriptor.standardInput : try Descriptor.open(path)
    // The worker reads by offset, which a pipe does not allow.
    if try path == "-" || file.status().kind != .regular {
      file = try .holding(file.readToEnd(limit: Worker.maxFileBytes))
    }
    return try scan(file)
  }

  func scan(_ file: Descriptor) throws -> Scan {
    let worker = try worker ?? startWorker()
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
    let value = try response.result(of: call.method)
    return try Scan(
      result: ScanResult(wire: value["scan"] ?? value),
      explanation: value["files"].map(ExplanationFiles.init(wire:)))
  }

  private func startWorker() throws -> (process: ChildProcess, connection: Connection) {
    let (process, socket) = try spawnWorker()
    let started = (process, Connection(socket))
    worker = started
    return started
  }
}
