import BridgeProtocol
import CameraHost
import Posix

/// The scanning of one camera: its sink and its worker. A camera for which nobody scans has none.
@MainActor
final class CameraScanning {
  /// How long the worker outlasts the last client's wish for it. Apps stop scanning while they show a result.
  private static let lingerTime: Duration = .seconds(5)
  /// A slow scan leaves copies of several frames, which malloc would keep for good. Giving memory back costs the
  /// next copy its page faults, so it is done only after this many scans.
  private static let scansPerTrim: Int = 60

  /// Gets each scan, with its frame if that is still kept.
  var onScan: (ScanResult, CapturedFrame?) -> Void = { _, _ in }
  /// Called when it has been unwanted for so long that it is not worth keeping.
  var onExpiry: () -> Void = {}

  let scanner: LiveScanner

  private let sink: ScanSink = ScanSink()
  private let sinks: FrameSinks
  private let loop: EventLoop
  private var expiry: EventLoop.Token?
  /// The last scan, if it found no code. It stands for the frames that the camera finds unchanged.
  private var emptyView: ScanResult?
  private var scans: Int = 0

  init(among sinks: FrameSinks, counters: Counters, loop: EventLoop) throws(SystemError) {
    self.sinks = sinks
    self.loop = loop
    scanner = LiveScanner(counters: counters, loop: loop)
    scanner.onScanStart = { [sink] in sink.history.forgetFrames(before: $0) }
    scanner.onScan = { [unowned self] in finish($0) }
    try sinks.add(sink)
  }

  /// Scans afresh, as after a change of options.
  func restart() throws(SystemError) {
    loop.cancel(expiry.take())
    try sinks.add(sink)
    sink.demand.restart()
    scanner.isWanted = true
    followRing()
  }

  /// Takes no more frames, and expires unless it is restarted soon.
  func suspend() {
    sinks.remove(sink)
    scanner.isWanted = false
    if expiry == nil { expiry = loop.schedule(after: Self.lingerTime) { [unowned self] in onExpiry() } }
  }

  func stop() {
    loop.cancel(expiry.take())
    sinks.remove(sink)
    scanner.stop()
  }

  /// Call it when frames have a new size.
  func followRing() {
    if let ring = sink.ring { scanner.read(ring) }
  }

  func framePublished() {
    scanner.framePublished()
    reportStillView()
  }

  private func finish(_ scan: ScanResult) {
    let hasCodes = !scan.barcodes.isEmpty || scan.glimpses.values.contains { $0 != .covered }
    emptyView = hasCodes ? nil : scan
    sink.demand.noteScan(foundCodes: hasCodes)
    onScan(scan, sink.history.frame(numbered: scan.frame))
    sink.history.finishScan(of: scan.frame)
    scans += 1
    if scans.isMultiple(of: Self.scansPerTrim) { CurrentProcess.returnFreedMemory() }
  }

  /// Keeps time out of view counting while the scanner rests.
  private func reportStillView() {
    guard let moment = sink.demand.takeStillMoment(), var scan = emptyView, moment > scan.captured else {
      return
    }
    scan.captured = moment
    if scan.sceneShift != nil { scan.sceneShift = .zero }
    onScan(scan, nil)
  }
}
