import BridgeProtocol
import Posix
import TextureSink

/// Why a recorder cannot start or go on.
enum RecorderFault: Error, CustomStringConvertible {
  case notInstalled(String)
  case noMicrophone(String)
  case diskFull
  case failed(String)

  init(_ error: any Error) { self = error as? RecorderFault ?? .failed("\(error)") }

  var description: String {
    switch self {
    case .notInstalled(let message), .noMicrophone(let message), .failed(let message): message
    case .diskFull: "the disk is full; make room, or record to another"
    }
  }

  var refusal: MethodError {
    switch self {
    case .notInstalled: MethodError(.encoderMissing, description)
    case .noMicrophone: MethodError(.noMicrophone, description)
    case .diskFull, .failed: MethodError(.recordingError, description)
    }
  }
}

/// One purpose of a recorder, as its loop drives it.
protocol RecorderTask: AnyObject {
  /// The longest that it may go without a call of `advance`.
  var patience: Duration { get }
  var length: Duration { get }
  /// Whether it has come to its end by itself.
  var isComplete: Bool { get }

  func take(_ frame: MediaBuffer, captured: Instant) throws
  func obey(_ command: RecorderCommand) throws
  /// Does what is due by the clock, and throws if something has gone wrong meanwhile.
  func advance() throws
  func finish() throws
}

/// The child process that encodes a camera's frames for the daemon: one recording, or one recent past.
///
/// Unlike the daemon's other children it outlives the daemon, for as long as it takes to finish its file.
package final class RecorderService {
  /// The hidden command that runs it.
  package static let command: String = "recorder"

  /// Enough for an encoder of 4096 × 4096 with a thread for each core.
  private static let memoryBytes: Int = 4 << 30
  private static let progressInterval: Duration = .seconds(1)
  /// Without a daemon, nobody else would end a recorder that hangs with the microphone open.
  private static let orphanTime: Duration = .seconds(30)

  private let daemon: DaemonLine
  private let frames: RingReader
  private let task: any RecorderTask
  private var lastFrame: UInt64 = 0
  private var nextProgress: Instant = .now

  /// Does the job that comes on standard input.
  package static func run() throws {
    // A signal for the daemon's whole group ends the daemon, and that is the recorder's cue to finish.
    CurrentProcess.blockSignals()
    try CurrentProcess.confine(named: "bridged-record", memoryBytes: memoryBytes, diesWithParent: false)
    let daemon = DaemonLine(UnixSocket(.standardInput))
    guard case .start(let job) = daemon.nextCommand(waits: true) else { return }
    let service: RecorderService
    do {
      try limitLife(after: daemon.socket)
      service = try RecorderService(job, daemon: daemon)
    } catch {
      return daemon.reporter.send(.refused(RecorderFault(error).refusal))
    }
    daemon.reporter.send(.started)
    daemon.reporter.send(service.work())
  }

  private static func limitLife(after socket: UnixSocket) throws(SystemError) {
    try startThread(named: "orphan-watch") {
      socket.waitForHangUp()
      sleepThread(for: orphanTime)
      CurrentProcess.exit(1)
    }
  }

  private init(_ job: RecorderJob, daemon: DaemonLine) throws {
    self.daemon = daemon
    frames = try RingReader(RingAccess(descriptors: daemon.takeDescriptors(RingAccess.descriptorCount)))
    switch job.purpose {
    case .recording(let audioBitrate, let maxDuration):
      task = try Recording(
        job, audioBitrate: audioBitrate, maxDuration: maxDuration,
        to: require(daemon.takeDescriptors(1).first, "a file"), reporter: daemon.reporter)
    case .recent(let span):
      task = try RecentPast(job, span: span, daemon: daemon)
    }
  }

  /// Runs to the end, and returns the report of that.
  private func work() -> RecorderReport {
    var fault: RecorderFault?
    do {
      while !task.isComplete, try step() {}
    } catch {
      fault = RecorderFault(error)
    }
    let reason: RecordingSummary.Reason = task.isComplete ? .maxDuration : .stopped
    do { try task.finish() } catch { fault = fault ?? RecorderFault(error) }
    switch fault {
    case nil: return .ended(reason, message: nil, task.length)
    case .diskFull?: return .ended(.diskFull, message: fault?.description, task.length)
    case _?: return .ended(.failed, message: fault?.description, task.length)
    }
  }

  /// Waits for a frame, a command or the clock. Returns false when it is time to stop.
  private func step() throws -> Bool {
    let inputs = [daemon.socket.descriptor, frames.wakeDescriptor]
    let ready = try Descriptor.waitForInput(inputs, until: min(nextProgress, .now + task.patience))
    if ready == 0 {
      while let command = daemon.nextCommand(waits: false) {
        if case .stop = command { return false }
        try task.obey(command)
      }
    } else if ready == 1 {
      // The ring closes when the daemon dies.
      guard (try? frames.waitForFrame(until: .now)) != nil else { return false }
      try takeFrame()
    }
    try task.advance()
    if Instant.now >= nextProgress {
      daemon.reporter.send(.progress(task.length))
      nextProgress = .now + Self.progressInterval
    }
    return true
  }

  private func takeFrame() throws {
    try frames.withLatestFrame { frame, pixels in
      guard frame.number > lastFrame else { return }
      lastFrame = frame.number
      try task.take(MediaBuffer(copying: UnsafeRawBufferPointer(pixels)), captured: frame.timestamp)
    }
  }
}
