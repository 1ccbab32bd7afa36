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

  var options: ScanOptions = ScanOptions()

  /// Nil until the client has been told anything.
  private var viewWasEmpty: Bool?
  /// When each copy that has been reported was last in view.
  private var lastSeen: [Copy: Instant] = [:]

  /// Begins again as for a new client.
  mutating func restart(with options: ScanOptions) { self = DetectionReporter(options: options) }

  private init(options: ScanOptions) { self.options = options }

  init() {}

  /// The list to send for a frame, or nil for no event.
  mutating func report(_ scan: ScanResult) -> [Barcode]? {
    if options.report == .once {
      let fresh = firstAppearances(in: scan)
      return fresh.isEmpty ? nil : fresh
    }
    lastSeen = [:]
    let visible = scan.barcodes(passing: options.filter)
    if visible.isEmpty { return clearView() ? [] : nil }
    viewWasEmpty = false
    return visible
  }

  /// Notes that nothing is in view, and says whether the client must be told.
  mutating func clearView() -> Bool {
    defer { viewWasEmpty = true }
    return options.report == .continuous && viewWasEmpty != true
  }

  private mutating func firstAppearances(in scan: ScanResult) -> [Barcode] {
    var fresh: [Barcode] = []
    var counts: [Value: Int] = [:]
    for scanned in scan.barcodes {
      guard let barcode = options.filter.admit(scanned, width: scan.size.width, height: scan.size.height)
      else {
        continue
      }
      let value = Value(barcode)
      counts[value, default: 0] += 1
      let copy = Copy(value: value, ordinal: counts[value, default: 0])
      if lastSeen[copy] == nil {
        // What does not fit under maxBarcodes stays unreported, and gets its turn in a later frame.
        guard fresh.count < options.filter.maxBarcodes else { continue }
        fresh.append(barcode)
      }
      lastSeen[copy] = scan.captured
    }
    // Only a scanned frame that lacks a copy can end its appearance; a pause in scanning cannot.
    let patience = Duration.milliseconds(options.forgetAfterMilliseconds)
    lastSeen = lastSeen.filter { copy, seen in
      copy.ordinal <= counts[copy.value, default: 0] || scan.captured - seen < patience
    }
    return fresh
  }
}
