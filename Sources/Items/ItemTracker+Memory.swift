import ChannelCodec

/// A tracker as bytes that a client keeps, so that what it was told outlives a camera and a daemon.
extension ItemTracker {
  /// The bytes are not what ``memory(of:)`` gave.
  package struct BadMemory: Error {}

  /// Well under the limit on output that waits for a client. Beyond it the items seen longest ago are left out.
  package static let maxMemoryBytes: Int = 4 << 20

  private static let version: Int = 1
  /// About what an item takes beside its payload and its appearance.
  private static let itemBytes: Int = 256
  /// Far beyond any count, and far from overflowing.
  private static let maxID: Int = 1 << 40

  /// The items with these ids, and where they are.
  package func memory(of ids: Set<Int>) -> [UInt8] {
    var room = Self.maxMemoryBytes
    let newestFirst = items.filter { ids.contains($0.id) }.sorted {
      $0.motion.course.time > $1.motion.course.time
    }
    let kept = newestFirst.prefix { item in
      room -=
        Self.itemBytes + item.value.bytes.count + (item.supplements.component?.count ?? 0)
        + (item.appearance?.bytes.count ?? 0)
      return room > Self.itemBytes
    }
    return StandardMessageCodec().encode([
      "version": ChannelValue(Self.version), "highestId": ChannelValue(highestID),
      "time": .double(last?.time ?? 0), "size": ChannelValue(points: [last?.view.size ?? .one]),
      "items": .list(kept.sorted { $0.id < $1.id }.map(Self.wire)),
    ])
  }

  package init(memory: [UInt8]) throws(BadMemory) {
    self.init()
    guard memory.count <= Self.maxMemoryBytes, let wire = try? StandardMessageCodec().decode(memory),
      wire["version"]?.int == Self.version, let highest = wire["highestId"]?.int,
      (0..<Self.maxID).contains(highest), let time = wire["time"]?.seconds,
      let size = wire["size"]?.points(count: 1), case .list(let list) = wire["items"]
    else { throw BadMemory() }
    highestID = highest
    last = (time, View(size: size[0]))
    hasPaused = true
    for entry in list {
      guard let item = Self.item(entry), item.id > items.last?.id ?? 0, item.id <= highest else {
        throw BadMemory()
      }
      items.append(item)
    }
  }

  private static func wire(of item: Item) -> ChannelValue {
    var course = item.motion.course
    course.velocity = item.motion.heading == nil ? .zero : item.motion.apparentVelocity
    return .record([
      "id": ChannelValue(item.id), "format": .string(item.value.format.rawValue),
      "bytes": .bytes(item.value.bytes), "part": item.value.part.map { ChannelValue($0) },
      "startStop": item.value.startStop.map(ChannelValue.string), "readerInit": .bool(item.value.readerInit),
      "addOn": item.supplements.addOn.map(ChannelValue.string),
      "component": item.supplements.component.map(ChannelValue.bytes), "course": course.wire,
      "missing": .double(item.absence.missing), "appearance": item.appearance?.wire,
    ])
  }

  private static func item(_ wire: ChannelValue) -> Item? {
    guard let id = wire["id"]?.int,
      let format = wire["format"]?.string.flatMap(BarcodeFormat.init(rawValue:)),
      let bytes = wire["bytes"]?.bytes, let course = Course(wire: wire["course"]),
      let missing = wire["missing"]?.seconds
    else { return nil }
    let value = Item.Value(
      format: format, bytes: bytes, part: wire["part"]?.int, startStop: wire["startStop"]?.string,
      readerInit: wire["readerInit"] == true)
    let supplements = Supplements(addOn: wire["addOn"]?.string, component: wire["component"]?.bytes)
    var item = Item(value: value, supplements: supplements, course: course)
    item.id = id
    item.appearance = Appearance(wire: wire["appearance"])
    item.presence = .missing
    item.absence.missing = missing
    return item
  }
}
