import BridgeProtocol
import Items

/// Decides which barcodes one client is told about. `Frame` is what is kept of the frame that each was read in.
struct DetectionReporter<Frame> {
  struct Report {
    let barcode: Barcode
    let wire: ChannelValue
    let frame: Frame?
  }

  var options: ScanOptions {
    didSet {
      if options.report == .continuous { (announced, unannounced, waiting) = ([], [:], []) }
      guard !options.isScanning else { return }
      tracker.interrupt()
      viewWasEmpty = nil
    }
  }

  private(set) var tracker: ItemTracker
  /// Nil until the client has been told anything.
  private var viewWasEmpty: Bool?
  /// In `once` mode: the ids of the items that have been sent or wait to be.
  private var announced: Set<Int>
  /// The last full read of each other item. One that is counted late may be out of view by then.
  private var unannounced: [Int: Report] = [:]
  /// What did not fit under `maxBarcodes`, and gets its turn in the following lists.
  private var waiting: [Report] = []

  /// `tracker` holds the items that the client has been told of before.
  init(options: ScanOptions = ScanOptions(), tracker: ItemTracker = ItemTracker()) {
    self.options = options
    self.tracker = tracker
    announced = options.report == .once ? Set(tracker.items.map(\.id)) : []
  }

  /// The ids of the items that the client knows of.
  var toldIDs: Set<Int> {
    guard options.report == .once else { return Set(tracker.items.map(\.id)) }
    return announced.subtracting(waiting.compactMap(\.barcode.sighting?.trackingID))
  }

  /// The list to send for a frame, or nil for no event.
  mutating func report(_ scan: ScanResult, of frame: @autoclosure () -> Frame?, numbers: inout ItemNumbers)
    -> [Report]?
  {
    // A scan that began before the client set its charset would give the wrong text.
    guard options.isScanning, let barcodes = scan.barcodes(in: options.filter.charset) else { return nil }
    let news = identify(barcodes, in: scan, numbers: &numbers).filter { !announced.contains($0.id) }
    let frame = news.isEmpty ? nil : frame()
    let reports = news.map {
      Report(barcode: $0.barcode, wire: scan.contents.wire(of: $0.barcode), frame: frame)
    }
    if options.report == .once {
      for (sighting, report) in zip(news, reports) {
        let earlier = unannounced[sighting.id] ?? report
        if !report.barcode.supplements.lack(anyOf: earlier.barcode.supplements) {
          unannounced[sighting.id] = report
        }
      }
      return nextOnceList()
    }
    if reports.isEmpty { return clearView() ? [] : nil }
    viewWasEmpty = false
    return Array(reports.prefix(options.filter.maxBarcodes))
  }

  /// All that is still to be reported when a clip has ended.
  mutating func finish() -> [Report] {
    guard options.report == .once else { return [] }
    tracker.finish()
    var rest: [Report] = []
    while let list = nextOnceList() { rest += list }
    return rest
  }

  /// Notes that the camera is lost, and says whether the client must be sent an empty list.
  mutating func loseView() -> Bool {
    tracker.interrupt()
    return options.isScanning && clearView()
  }

  /// Notes that nothing is in view, and says whether the client must be told.
  private mutating func clearView() -> Bool {
    defer { viewWasEmpty = true }
    return options.report == .continuous && viewWasEmpty != true
  }

  /// The wanted barcodes with their items' ids, the oldest item first.
  private mutating func identify(_ barcodes: [Barcode], in scan: ScanResult, numbers: inout ItemNumbers)
    -> [(id: Int, barcode: Barcode)]
  {
    let wanted: [Sighting] = zip(barcodes.indices, scan.circumstances).compactMap { index, circumstances in
      options.filter.admit(barcodes[index], width: scan.size.width, height: scan.size.height).map {
        Sighting(index: index, barcode: $0, circumstances: circumstances)
      }
    }
    let observation = Observation(
      time: Double(scan.captured.microseconds) / 1e6,
      view: View(width: scan.size.width, height: scan.size.height, window: options.filter.window),
      sightings: wanted, glimpses: scan.glimpses, sceneShift: scan.sceneShift)
    let forgetAfter = Double(options.forgetAfterMilliseconds) / 1000
    let ids = tracker.observe(observation, forgetAfter: forgetAfter, numbers: &numbers)
    let identified: [(id: Int, barcode: Barcode)] = zip(ids, wanted).compactMap { id, sighting in
      guard let id else { return nil }
      var barcode = sighting.barcode
      barcode.sighting = Barcode.Sighting(
        trackingID: id, frame: Int(clamping: scan.frame), timestamp: Int(scan.captured.microseconds))
      return (id, barcode)
    }
    return identified.sorted { $0.id < $1.id }
  }

  private mutating func nextOnceList() -> [Report]? {
    for item in tracker.items where item.isCounted {
      guard let report = unannounced.removeValue(forKey: item.id) else { continue }
      announced.insert(item.id)
      waiting.append(report)
    }
    if announced.count + unannounced.count != tracker.items.count {
      let present = Set(tracker.items.map(\.id))
      announced.formIntersection(present)
      unannounced = unannounced.filter { present.contains($0.key) }
    }
    let list = Array(waiting.prefix(options.filter.maxBarcodes))
    waiting.removeFirst(list.count)
    return list.isEmpty ? nil : list
  }
}
