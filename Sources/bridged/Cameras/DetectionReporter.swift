import BridgeProtocol
import Posix

/// Decides what one client is told about each scanned frame.
struct DetectionReporter {
  /// A value, whatever symbol shows it. The add-on is left out, as it is not read in every frame.
  private struct Value: Hashable {
    let format: BarcodeFormat
    let bytes: [UInt8]
    let part: Int?

    init(_ barcode: Barcode) { (format, bytes, part) = (barcode.format, barcode.bytes, barcode.part?.index) }
  }

  /// The first, second or later of the symbols in view that show one value. Counting them holds where
  /// tracking ids do not, as when a code jumps or the worker restarts.
  private struct Copy: Hashable {
    let value: Value
    let ordinal: Int
  }

  /// Where a copy that has been reported is now.
  private enum Presence {
    case inView
    /// The time for which the scanner has looked for it in vain.
    case missing(Duration)
  }

  var options: ScanOptions = ScanOptions() {
    didSet {
      guard !options.isScanning else { return }
      clock = SearchClock()
      viewWasEmpty = nil
    }
  }

  /// Nil until the client has been told anything.
  private var viewWasEmpty: Bool?
  private var reported: [Copy: Presence] = [:]
  private var clock: SearchClock = SearchClock()

  /// Begins again as for a new client.
  mutating func restart(with options: ScanOptions) { self = DetectionReporter(options: options) }

  private init(options: ScanOptions) { self.options = options }

  init() {}

  /// The list to send for a frame, or nil for no event.
  mutating func report(_ scan: ScanResult) -> [Barcode]? {
    // A scan that began before the client set its charset would give the wrong text.
    guard options.isScanning, let barcodes = scan.barcodes(in: options.filter.charset) else { return nil }
    if options.report == .once {
      let fresh = firstAppearances(of: barcodes, in: scan)
      return fresh.isEmpty ? nil : fresh
    }
    reported = [:]
    let visible = scan.barcodes(passing: options.filter)
    if visible.isEmpty { return clearView() ? [] : nil }
    viewWasEmpty = false
    return visible
  }

  /// Notes that the camera is lost, and says whether the client must be sent an empty list.
  mutating func loseView() -> Bool {
    clock = SearchClock()
    return options.isScanning && clearView()
  }

  /// Notes that nothing is in view, and says whether the client must be told.
  private mutating func clearView() -> Bool {
    defer { viewWasEmpty = true }
    return options.report == .continuous && viewWasEmpty != true
  }

  private mutating func firstAppearances(of barcodes: [Barcode], in scan: ScanResult) -> [Barcode] {
    var fresh: [Barcode] = []
    var counts: [Value: Int] = [:]
    func nextCopy(of barcode: Barcode) -> Copy {
      let value = Value(barcode)
      counts[value, default: 0] += 1
      return Copy(value: value, ordinal: counts[value, default: 0])
    }
    for barcode in wanted(of: barcodes, in: scan) {
      let copy = nextCopy(of: barcode)
      if reported[copy] == nil {
        // What does not fit under maxBarcodes stays unreported, and gets its turn in a later frame.
        guard fresh.count < options.filter.maxBarcodes else { continue }
        fresh.append(barcode)
      }
      reported[copy] = .inView
    }
    // A code that lingers has not left, and is reported only when it is read.
    for barcode in wanted(of: scan.lingering, in: scan) {
      let copy = nextCopy(of: barcode)
      if reported[copy] != nil { reported[copy] = .inView }
    }
    if scan.isConclusive { countAbsences(seen: counts, at: scan.captured) }
    return fresh
  }

  private func wanted(of barcodes: [Barcode], in scan: ScanResult) -> [Barcode] {
    barcodes.compactMap { options.filter.admit($0, width: scan.size.width, height: scan.size.height) }
  }

  /// Only time between two conclusive scans that both lack a copy goes towards ending its appearance.
  private mutating func countAbsences(seen counts: [Value: Int], at moment: Instant) {
    let searched = clock.look(at: moment)
    let patience = Duration.milliseconds(options.forgetAfterMilliseconds)
    for (copy, presence) in reported where copy.ordinal > counts[copy.value, default: 0] {
      let absence: Duration =
        switch presence {
        case .inView: .zero
        case .missing(let before): before + searched
        }
      reported[copy] = absence < patience ? .missing(absence) : nil
    }
  }
}
