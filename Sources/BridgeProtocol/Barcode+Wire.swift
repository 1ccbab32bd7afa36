extension Barcode {
  package init(wire: ChannelValue) throws(ConnectionError) {
    func integer(_ key: String, in map: ChannelValue = wire) throws(ConnectionError) -> Int {
      try require(map[key]?.int, "an int under \(key)")
    }
    self.init(
      format: try require(wire["format"]?.string.flatMap(BarcodeFormat.init(rawValue:)), "a known format"),
      bytes: try require(wire["barcodeBytes"]?.bytes, "barcodeBytes"),
      text: try require(wire["text"]?.string, "text"),
      corners: try Quad(wire: wire))
    angle = try integer("angle")
    isGS1 = wire["gs1"]?.bool ?? false
    addOn = wire["addOn"]?.string
    startStop = wire["startStop"]?.string
    assumedCharset = wire["assumedCharset"]?.string
    readerInit = wire["readerInit"]?.bool ?? false
    page = wire["page"]?.int
    if let fields = wire["part"] {
      part = try Part(
        index: integer("index", in: fields), count: integer("count", in: fields),
        setID: fields["id"]?.string ?? "")
    }
    if wire["trackingId"] != nil {
      sighting = try Sighting(
        trackingID: integer("trackingId"), frame: integer("frame"), timestamp: integer("timestamp"))
    }
  }

  /// Parses the payload for its content.
  package var wire: ChannelValue { wire(content: content) }

  package func wire(content: BarcodeContent?) -> ChannelValue {
    let rest = ChannelValue.record([
      "angle": ChannelValue(angle), "barcodeBytes": .bytes(bytes), "text": .string(text), "gs1": .bool(isGS1),
      "gtin": gtin.map(ChannelValue.string), "addOn": addOn.map(ChannelValue.string),
      "startStop": startStop.map(ChannelValue.string),
      "assumedCharset": assumedCharset.map(ChannelValue.string),
      "readerInit": readerInit ? .bool(true) : nil,
      "part": part.map {
        ["index": ChannelValue($0.index), "count": ChannelValue($0.count), "id": .string($0.setID)]
      },
      "content": content?.wire, "page": page.map { ChannelValue($0) },
      "trackingId": sighting.map { ChannelValue($0.trackingID) },
      "frame": sighting.map { ChannelValue($0.frame) },
      "timestamp": sighting.map { ChannelValue($0.timestamp) },
    ])
    return .map([.init("format", .string(format.rawValue))] + corners.wireEntries + (rest.entries ?? []))
  }
}

extension [Barcode] {
  /// Leaves out the barcodes whose format a later version added.
  package init(wire: ChannelValue) throws(ConnectionError) {
    func isOfLaterFormat(_ barcode: ChannelValue) -> Bool {
      barcode["format"]?.string.map { BarcodeFormat(rawValue: $0) == nil } ?? false
    }
    self = try require(wire.list, "a list of barcodes").filter { !isOfLaterFormat($0) }.map(
      Barcode.init(wire:))
  }

  package var wire: ChannelValue { .list(map(\.wire)) }
}
