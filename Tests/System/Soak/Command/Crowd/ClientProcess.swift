import BridgeClient
import Posix
import TestSupport

enum Role: String {
  /// Keeps the busy camera open for the whole run, and checks its frames and barcodes.
  case witness
  /// Keeps to the protocol and is left alone. Every call must get its reply.
  case healthy
  /// Misbehaves, and is frozen and killed.
  case unruly
}

/// One client, in a process of its own. The scoreboard is its standard input.
final class ClientProcess {
  let footage: Footage
  let sabotage: Sabotage?
  var random: SeededGenerator

  private let role: Role
  private let seat: Int
  private let scores: Scoreboard

  var socketPath: String { "\(footage.folder)/bridged.sock" }
  var isDismissed: Bool { scores[seat, .dismissals] != 0 }

  static func start(
    _ role: Role, seat: Int, seed: UInt64, footage: Footage, scores: Scoreboard, sabotage: Sabotage?
  ) throws -> ChildProcess {
    scores[seat, .dismissals] = 0
    let words = [role.rawValue, "\(seat)", "\(seed)", footage.folder, sabotage?.rawValue ?? ""]
    return try ChildProcess(
      CurrentProcess.executable, arguments: ["bridged-soak", "client"] + words, input: scores.file,
      errors: .standardError)
  }

  init(arguments words: [String]) throws {
    guard words.count == 5, let role = Role(rawValue: words[0]), let seat = Int(words[1]),
      let seed = UInt64(words[2])
    else { throw TestFailure("only the soak itself starts its clients") }
    // Even a frozen client must not outlive an interrupted soak.
    try CurrentProcess.confine(named: "soak-\(role)", memoryBytes: 1 << 30)
    (self.role, self.seat, random) = (role, seat, SeededGenerator(seed: seed))
    footage = try Footage(in: words[3])
    sabotage = Sabotage(rawValue: words[4])
    scores = try Scoreboard(.standardInput)
  }

  func run() throws {
    repeat {
      switch role {
      case .witness: try witness()
      case .healthy: try behave()
      case .unruly:
        // The daemon may refuse or drop such a client, which is no failure.
        try? misbehave()
        pause(for: random.milliseconds(0..<1000))
      }
    } while !isDismissed
  }

  func count(_ count: Scoreboard.Count) { scores[seat, count] += 1 }

  func note(_ barcode: Barcode) { scores[seat, .lastSighting] = barcode.sighting?.timestamp ?? 0 }

  func connect() throws -> BridgeClient {
    count(.connections)
    return try BridgeClient(socketPath: socketPath, timeout: patience)
  }

  func connectRaw() throws -> RawClient {
    count(.connections)
    return try RawClient(socketPath: socketPath)
  }

  func options(for camera: Footage.Camera) -> CameraOptions {
    var options = CameraOptions()
    options.device = footage.path(of: camera)
    return options
  }

  func anyCamera() -> CameraOptions { options(for: random.isOne(in: 40) ? .quiet : .busy) }

  /// Compares the next frame with what it must be, after holding it for a while.
  func checkFrame(from reader: RingReader, holding delay: Duration = .zero) throws {
    guard try reader.waitForFrame(timeout: patience) else { throw TestFailure("the preview has stopped") }
    reader.withLatestFrame { frame, pixels in
      pause(for: delay)
      count(footage.isWhole(frame, pixels) ? .wholeFrames : .tornFrames)
    }
  }
}
