import BridgeProtocol
import CameraHost
import Items

/// Sends a client the events about its camera's scans.
extension Client {
  /// What becomes of the client's camera after a scan.
  enum Sequel { case goOn, stop }

  /// Begins to report anew, but for the items in `tracker`.
  func restartReports(with options: ScanOptions, from tracker: ItemTracker) {
    reporter = DetectionReporter(options: options, tracker: tracker)
    items = ItemReporter()
    // Whatever memory the client holds is from before this start.
    if keepsMemory { send(memory: tracker.memory(of: reporter.toldIDs)) }
    optionsChanged()
  }

  /// Leaves the client the last memory of its items, and forgets them.
  func endReports() {
    if session?.format != nil, keepsMemory { send(memory: reporter.tracker.memory(of: reporter.toldIDs)) }
    hints = HintReporter()
    knowsOfStall = false
    reporter = DetectionReporter(options: reporter.options)
  }

  /// Acts on a change of `reporter.options`.
  func optionsChanged() {
    if !reporter.options.isScanning || !reporter.options.wantsHints { clearHints() }
    if !reporter.options.followsItems, items.clearPlaces() { send(.items([]), replacing: .items) }
    session?.optionsChanged()
  }

  /// Sends what this client wants to know of a scan.
  func report(_ scan: ScanResult, of frame: CapturedFrame?, numbers: inout ItemNumbers) -> Sequel {
    let options = reporter.options
    if let changed = hints.report(scan, options: options) { send(.hints(changed), replacing: .hints) }
    guard options.isScanning else { return .goOn }
    let reports = reporter.report(scan, of: frame, numbers: &numbers)
    let isLast = options.stopsAfterFirst && reports?.isEmpty == false
    let memory =
      keepsMemory ? items.memory(of: reporter.toldIDs, in: reporter.tracker, at: scan.captured) : nil
    if let reports {
      send(reports, with: memory, isReplaceable: options.report == .continuous && !isLast)
    } else if let memory {
      send(memory: memory)
    }
    if options.followsItems, let places = items.places(of: reporter.toldIDs, in: reporter.tracker) {
      send(.items(places), replacing: .items)
    }
    return isLast ? .stop : .goOn
  }

  /// Withdraws the codes and hints of a camera that is lost.
  func loseView() {
    knowsOfStall = false
    if reporter.loseView() { send(.event(.barcodes([])), replacing: .barcodes) }
    clearHints()
  }

  /// To a client that scans, a scanner that has stalled is as bad as a lost camera, and is told as one.
  func note(stall: String?) {
    let stall = reporter.options.isScanning ? stall : nil
    guard (stall != nil) != knowsOfStall else { return }
    send(.event(stall.map(BridgeEvent.cameraLost) ?? .cameraBack))
    if stall != nil { loseView() }
    knowsOfStall = stall != nil
  }

  private var keepsMemory: Bool { heartbeat != nil && reporter.options.report == .once }

  private func send(
    _ reports: [DetectionReporter<CapturedFrame>.Report], with memory: [UInt8]?, isReplaceable: Bool
  ) {
    for frame in reports.compactMap(\.frame) { keep(reported: frame) }
    let list = BridgeEvent.detection(of: .list(reports.map(\.wire)))
    guard let memory else { return send(list, replacing: isReplaceable ? .barcodes : nil) }
    // A client that had the list without the memory would be told again by the next daemon.
    link.send(Self.message(list), with: Self.message(Greeting.call(memory: memory)), replacing: .memory)
  }

  private func send(memory: [UInt8]) { send(Greeting.call(memory: memory), replacing: .memory) }

  private func clearHints() {
    if hints.clear() { send(.hints([]), replacing: .hints) }
  }
}
