import BridgeClient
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

  private struct Memory {
    var lastSeen: Instant
    /// The most symbols with this value that were in view together, and so were reported.
    var reported: Int
  }

  var options: ScanOptions = ScanOptions()

  /// Nil until the client has been told anything.
  private var viewWasEmpty: Bool?
  private var memories: [Value: Memory] = [:]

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
    memories = [:]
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
      var memory = memories[value] ?? Memory(lastSeen: scan.captured, reported: 0)
      counts[value, default: 0] += 1
      // What does not fit under maxBarcodes stays unreported, and gets its turn in a later frame.
      if counts[value, default: 0] > memory.reported, fresh.count < options.filter.maxBarcodes {
        fresh.append(barcode)
        memory.reported += 1
      }
      memory.lastSeen = scan.captured
      memories[value] = memory
    }
    // Only a scanned frame that lacks a value can end its appearance; a pause in scanning cannot.
    let patience = Duration.milliseconds(options.forgetAfterMilliseconds)
    memories = memories.filter { counts[$0] != nil || scan.captured - $1.lastSeen < patience }
    return fresh
  }
}
