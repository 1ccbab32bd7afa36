import Pixels
import Posix

/// One camera's capture thread.
///
///     opening ─▶ streaming ◀─▶ lost
///        └───────────┴──────────┴─▶ closed
///
/// A camera that cannot open closes with the error. One that fails later is lost, and is opened
/// again until it is back or stopped. A mode that has never given a good frame then yields to the next best.
/// A camera that nobody named is opening until its first good frame, so that another can take its place.
public final class Camera: Sendable {
  public enum Event: Sendable {
    case started(StreamFormat)
    case published
    /// A frame was corrupt or cut short.
    case dropped
    case resized(StreamFormat)
    case lost(CameraError)
    case back
    /// The last event. The device is closed by now.
    case closed(CameraError?)
  }

  /// The wait before opening a lost camera again doubles from the first of these to the second.
  private static let retryDelays: ClosedRange<Duration> = .milliseconds(100)...(.seconds(2))
  /// Only a camera that has worked for this long starts again from the shortest wait.
  private static let steadyTime: Duration = .seconds(10)

  private let source: CameraSource
  private let settings: CameraSettings
  private let sinks: FrameSinks
  private let report: @Sendable (Event) -> Void
  private let stopAlarm: Alarm
  private let isStopping: Locked<Bool> = Locked(false)

  /// Starts the thread, which feeds `sinks` and calls `report` with each event.
  public init(
    source: CameraSource, settings: CameraSettings, sinks: FrameSinks,
    report: @escaping @Sendable (Event) -> Void
  ) throws(SystemError) {
    self.source = source
    self.settings = settings
    self.sinks = sinks
    self.report = report
    stopAlarm = try Alarm()
    try startThread(named: "capture") { [self] in
      var failure: CameraError?
      do throws(CameraError) { try run() } catch { failure = error }
      source.camera.didStop()
      report(.closed(failure))
    }
  }

  /// Asks the thread to close the device. `closed` follows.
  public func stop() {
    isStopping.withLock { $0 = true }
    stopAlarm.raise()
  }

  private func run() throws(CameraError) {
    var publisher: FramePublisher?
    var request = StreamRequest(settings: settings, stop: stopAlarm)
    var isLost = false
    var delay = Self.retryDelays.lowerBound
    var hasStarted = false
    func start(_ format: StreamFormat) {
      if !hasStarted { report(.started(format)) }
      hasStarted = true
    }
    repeat {
      var firstFrame: Instant?
      var mode: CameraMode?
      do throws(CameraError) {
        let frames = try source.camera.open(request)
        mode = frames.mode
        let kept = if let publisher { publisher } else { try makePublisher(for: frames) }
        publisher = kept
        if case .named = source.choice { start(kept.format) }
        try stream(frames, to: kept) {
          start(kept.format)
          if isLost { report(.back) }
          (isLost, firstFrame) = (false, firstFrame ?? .now)
        }
      } catch {
        guard let publisher else { throw error }
        if request.isStopped { return }
        if !hasStarted, givesWay() { throw error }
        start(publisher.format)
        if let mode, firstFrame != nil { request.history.noteGoodFrame(in: mode) }
        if let mode, error != .missing { request.history.noteFailure(of: mode) }
        if !isLost { report(.lost(error)) }
        if let firstFrame, .now - firstFrame > Self.steadyTime { delay = Self.retryDelays.lowerBound }
        (isLost, delay) = (true, min(delay * 2, Self.retryDelays.upperBound))
      }
    } while !stopAlarm.wait(until: .now + delay)
  }

  /// Whether a camera that has given no picture leaves its place to another.
  private func givesWay() -> Bool {
    switch source.choice {
    case .named: false
    case .first(let others): !others().isEmpty
    case .substitute: true
    }
  }

  private func makePublisher(for frames: any FrameSource) throws(CameraError) -> FramePublisher {
    try CameraError.wrapping(
      FramePublisher(
        sinks: sinks, sourceSize: frames.size, orientation: settings.orientation,
        framesPerSecond: frames.framesPerSecond), path: source.path)
  }

  /// Publishes frames until their source fails or the camera is stopped.
  private func stream(_ frames: any FrameSource, to publisher: FramePublisher, onFrame: () -> Void)
    throws(CameraError)
  {
    var failure: SystemError?
    var (lastGood, badSince): (Instant, Int) = (.now, 0)
    while !isStopping.withLock({ $0 }) {
      var spoilt = 0
      let heldBack = try frames.nextFrame(stop: stopAlarm) { frame, captured in
        do {
          if try publisher.prepare(for: frame.size, framesPerSecond: frames.framesPerSecond) {
            report(.resized(publisher.format))
          }
          try publisher.publish(frame, captured: captured) {
            (lastGood, badSince) = (.now, 0)
            onFrame()
            report(.published)
          }
        } catch let error as SystemError {
          failure = error
        } catch {
          spoilt += 1
        }
      }
      if let failure { throw CameraError(failure, path: source.path) }
      for _ in 0..<heldBack + spoilt { report(.dropped) }
      badSince += heldBack + spoilt
      if let patience = frames.patience, .now - lastGood >= patience {
        let fault = badSince > 1 ? "sends only damaged frames" : "has stopped sending frames"
        throw .silent("\(source.path) \(fault); check its cable and its input")
      }
    }
  }
}
