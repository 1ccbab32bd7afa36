import BarcodeModel

/// Counts what the lines across one candidate read. A linear symbol's own checks are weak, so a
/// value stands only when enough reads agree, on more than one line, and outnumber any rival.
struct Ballot {
  struct Entry {
    var read: LineRead
    /// The band of the strip in which it was first read, from 0 to 1.
    let height: Float
    var votes: Int = 0
    var lines: Int = 0
    var addOns: [String] = []
    fileprivate var lastLine: Int = -1
  }

  private var entries: [Entry] = []
  private var lineCount: Int = 0

  var isEmpty: Bool { entries.isEmpty }

  /// Records the reads of one line.
  mutating func add(_ reads: [LineRead], height: Float) {
    lineCount += 1
    for read in reads {
      let known = entries.firstIndex {
        $0.read.barcode.hasSameValue(as: read.barcode) && $0.read.overlaps(read)
      }
      if known == nil { entries.append(Entry(read: read, height: height)) }
      let index = known ?? entries.count - 1
      entries[index].votes += 1
      guard entries[index].lastLine != lineCount else { continue }
      entries[index].lines += 1
      entries[index].lastLine = lineCount
      if let addOn = read.barcode.addOn { entries[index].addOns.append(addOn) }
    }
  }

  var winner: Entry? {
    guard var best = entries.max(by: { $0.votes < $1.votes }), best.lines >= 2 else { return nil }
    // UPC-E is so weakly checked that bars run together can pass for it, and only both decoders will do.
    guard best.read.barcode.format != .upcE || best.votes >= best.lines + 2 else { return nil }
    let against = entries.filter { $0.read.overlaps(best.read) }.reduce(-best.votes) { $0 + $1.votes }
    guard best.votes - 2 * against >= Self.votesNeeded(best.read.barcode) else { return nil }
    // An add-on has no check digit, so it needs two lines too. Five digits can be misread as two.
    let addOn = best.addOns.max { $0.count < $1.count }
    best.read.barcode.addOn = best.addOns.count(where: { $0 == addOn }) >= 2 ? addOn : nil
    return best
  }

  /// Each line gives two votes at most, one from each decoder.
  private static func votesNeeded(_ barcode: Barcode) -> Int {
    switch barcode.format {
    case .code128, .code93: barcode.bytes.count < 3 ? 4 : 2
    case .dataBar, .dataBarExpanded: 2
    case .ean13, .upcA: 3
    case .code39: barcode.bytes.count < 4 ? 6 : 3
    case .codabar: barcode.bytes.count < 4 ? 8 : 4
    default: 4
    }
  }
}

extension LineRead {
  fileprivate func overlaps(_ other: LineRead) -> Bool {
    min(start, end) < max(other.start, other.end) && min(other.start, other.end) < max(start, end)
  }
}
