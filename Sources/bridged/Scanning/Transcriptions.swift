import BridgeProtocol

/// The texts of a scan's barcodes under each `charset` that a client has set. The worker makes them,
/// so that the event loop never converts a stranger's bytes.
struct Transcriptions {
  /// By the barcode's index, and only where the charset changes it.
  private var transcribed: [TextEncoding: [Int: Barcode]] = [:]

  init() {}

  /// Keeps each transcribed payload's content too.
  init(wire: ChannelValue, contents: inout ParsedContents) throws(ConnectionError) {
    for entry in try require(wire.entries, "transcriptions") {
      let charset = try require(entry.key.string.flatMap(TextEncoding.init(name:)), "a charset")
      let indices = try require(entry.value["indices"]?.list, "indices").compactMap(\.int)
      let barcodes = try contents.read(entry.value["barcodes"] ?? .null)
      transcribed[charset] = Dictionary(zip(indices, barcodes)) { first, _ in first }
    }
  }

  static func wire(of barcodes: [Barcode], from charsets: [TextEncoding]) -> ChannelValue {
    .map(
      charsets.map { charset in
        let transcribed = barcodes.map { $0.transcribed(from: charset) }
        let changed = barcodes.indices.filter { transcribed[$0] != barcodes[$0] }
        let indices = ChannelValue.list(changed.map { ChannelValue($0) })
        return ChannelValue.Entry(
          .string(charset.name), ["indices": indices, "barcodes": changed.map { transcribed[$0] }.wire])
      })
  }

  /// Nil if the worker was not asked for this charset.
  func apply(_ charset: TextEncoding, to barcodes: [Barcode]) -> [Barcode]? {
    guard let changes = transcribed[charset] else { return nil }
    var barcodes = barcodes
    for (index, changed) in changes where barcodes.indices.contains(index) {
      barcodes[index].text = changed.text
      barcodes[index].assumedCharset = changed.assumedCharset
    }
    return barcodes
  }
}
