import BridgeProtocol

/// What a worker made of the payloads that it read. With these the event loop passes a barcode on,
/// under any of its spellings, without ever parsing what a stranger has printed.
struct ParsedContents {
  /// All that a barcode's content depends on.
  private struct Payload: Hashable {
    let format: BarcodeFormat
    let bytes: [UInt8]
    let text: String
    let isGS1: Bool
    let partCount: Int?

    init(_ barcode: Barcode) {
      format = barcode.format
      bytes = barcode.bytes
      text = barcode.text
      isGS1 = barcode.isGS1
      partCount = barcode.part?.count
    }
  }

  /// Between them, they ask for every format under which a scanned barcode can be respelled.
  private static let respellers: [BarcodeFilter] = [
    BarcodeFilter(formats: [.ean13, .code39Extended]), BarcodeFilter(formats: [.code32, .gs1Composite]),
  ]

  private var contents: [Payload: BarcodeContent] = [:]

  /// The other spellings that a client's filter may give these barcodes, whose content can differ.
  static func respellings(of barcodes: [Barcode]) -> [Barcode] {
    barcodes.flatMap { scanned in
      respellers.compactMap { $0.admit(scanned, width: 1, height: 1) }.filter { $0.format != scanned.format }
    }
  }

  /// Reads a worker's list of barcodes, and keeps their contents.
  @discardableResult
  mutating func read(_ list: ChannelValue) throws(ConnectionError) -> [Barcode] {
    try require(list.list, "a list of barcodes").map { wire throws(ConnectionError) in
      let barcode = try Barcode(wire: wire)
      if let content = wire["content"] { contents[Payload(barcode)] = BarcodeContent(wire: content) }
      return barcode
    }
  }

  /// A barcode for a client.
  func wire(of barcode: Barcode) -> ChannelValue { barcode.wire(content: contents[Payload(barcode)]) }

  func wire(of barcodes: [Barcode]) -> ChannelValue { .list(barcodes.map(wire)) }
}
