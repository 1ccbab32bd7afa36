extension Barcode {
  package init(wire: ChannelValue) throws(ConnectionError) {
    func integer(_ key: String, in map: ChannelValue = wire) throws(ConnectionError) -> Int {
      try require(map[key]?.int, "an int under \(key)")
    }
    func corner(_ number: Int) throws(ConnectionError) -> Point {
      Point(Float(try integer("x\(number)")), Float(try integer("y\(number)")))
    }
    self.init(
      format: try require(wire["format"]?.string.flatMap(BarcodeFormat.init(rawValue:)), "a known format"),
      bytes: try require(wire["barcodeBytes"]?.bytes, "barcodeBytes"),
      text: try require(wire["text"]?.string, "text"),
      corners: try Quad(corner(1), corner(2), corner(3), corner(4)))
    angle = try integer("angle")
    isGS1 = wire["gs1"]?.bool ?? false
    addOn = wire["addOn"]?.string
    if let fields = wire["part"] {
      part = try Part(
        index: integer("index", in: fields), count: integer("count", in: fields),
        setID: fields["id"]?.string ?? "")
    }
    if wire["trackingId"] != nil {
      sighting = try Sighting(
        trackingID: integer("trackingId"), frame: integer("frame"), timestamp: integer("timestamp"))
    }
    adopt(wire["content"].flatMap(BarcodeContent.init(wire:)))
  }

  package var wire: ChannelValue {
    func pixel(_ position: Float) -> ChannelValue { ChannelValue(Int(exactly: position.rounded()) ?? 0) }
    return .record([
      "format": .string(format.rawValue),
      "x1": pixel(corners.topLeft.x), "y1": pixel(corners.topLeft.y),
      "x2": pixel(corners.topRight.x), "y2": pixel(corners.topRight.y),
      "x3": pixel(corners.bottomRight.x), "y3": pixel(corners.bottomRight.y),
      "x4": pixel(corners.bottomLeft.x), "y4": pixel(corners.bottomLeft.y),
      "angle": ChannelValue(angle), "barcodeBytes": .bytes(bytes), "text": .string(text), "gs1": .bool(isGS1),
      "gtin": gtin.map(ChannelValue.string), "addOn": addOn.map(ChannelValue.string),
      "part": part.map {
        ["index": ChannelValue($0.index), "count": ChannelValue($0.count), "id": .string($0.setID)]
      },
      "content": content?.wire,
      "trackingId": sighting.map { ChannelValue($0.trackingID) },
      "frame": sighting.map { ChannelValue($0.frame) },
      "timestamp": sighting.map { ChannelValue($0.timestamp) },
    ])
  }
}

extension [Barcode] {
  package init(wire: ChannelValue) throws(ConnectionError) {
    self = try require(wire.list, "a list of barcodes").map(Barcode.init(wire:))
  }

  package var wire: ChannelValue { .list(map(\.wire)) }
}
