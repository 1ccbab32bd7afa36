import BridgeClient
import Posix

/// The real `bridged serve`, on a socket of its own. Releasing it kills it.
public final class Daemon {
  public static let binary: String = Program.built("bridged")

  public let folder: TemporaryFolder
  public let program: Program

  public var socketPath: String { folder["bridged.sock"] }
  public var process: ProcessEntry { ProcessEntry(id: program.process.id) }

  /// Starts the daemon with its socket in `folder`, and waits until it listens.
  /// `limits` are options of `prlimit`, such as `--nofile=40`. `program` is the words before `serve`.
  public init(
    cameras: [String], options: [String] = [], limits: [String] = [], environment: [String: String] = [:],
    program words: [String] = [binary], in folder: TemporaryFolder? = nil
  ) throws {
    self.folder = try folder ?? TemporaryFolder()
    program = try Program(
      (limits.isEmpty ? [] : ["prlimit"] + limits) + words + [
        "serve", "--socket", self.folder["bridged.sock"],
      ] + options
        + cameras.flatMap { ["--camera", $0] }, environment: environment)
    try waitUntil("the daemon to listen") {
      let wasRunning = program.isRunning
      if program.errors.contains("listening at") { return true }
      guard wasRunning else { throw TestFailure("the daemon ended: \(program.errors)") }
      return false
    }
  }

  /// A daemon whose one camera plays a file with this name and contents.
  public convenience init(playing file: [UInt8], named name: String) throws {
    let folder = try TemporaryFolder()
    try self.init(cameras: [folder.write(file, to: name)], in: folder)
  }

  public func connect() throws -> BridgeClient { try BridgeClient(socketPath: socketPath, timeout: patience) }

  /// Runs a `bridged` command against this daemon, to its end.
  public func run(_ arguments: String...) throws -> Program {
    try Program.run([Self.binary] + arguments, environment: ["BRIDGED_SOCKET": socketPath])
  }
}

extension BridgeClient {
  /// Passes over events until `pick` takes one.
  public func firstEvent<Value>(_ pick: (BridgeEvent) throws -> Value?) throws -> Value {
    let deadline = Instant.now + patience
    while Instant.now < deadline, let event = try nextEvent(timeout: deadline.remaining) {
      if let value = try pick(event) { return value }
    }
    throw TestFailure("gave up waiting for an event")
  }

  /// The next `onBarcodeDetected` list that satisfies `condition`.
  public func nextBarcodes(where condition: ([Barcode]) -> Bool = { !$0.isEmpty }) throws -> [Barcode] {
    try firstEvent { if case .barcodes(let barcodes) = $0, condition(barcodes) { barcodes } else { nil } }
  }
}
