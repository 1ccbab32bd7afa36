import BridgeProtocol
import Items
import Pixels
import Posix

/// What the daemon asks of a worker, over the same frames and codec as its own socket.
enum WorkerMethod: String {
  /// Carries the descriptors of a luma ring.
  case attach
  /// Takes a `WorkerRequest`, and scans the ring's newest frame.
  case scanFrame
  /// Takes a `WorkerRequest`, and carries the descriptor of a picture file. Gives one page's result under
  /// `scan`, and whether the file `hasMore`. A damaged page that others follow gives its `fault`, not an error.
  case scanPicture
  /// The same, and gives what `--explain` saves under `files`.
  case explainPicture
  /// Takes `{page?, color}`, and carries a picture file and an empty file. Writes the page's pixels to the
  /// second, in grey or RGBA, and gives `{width, height}`.
  case decodePicture
  /// Takes and gives what `parseBarcode` does.
  case parseText

  static let channel: String = "bridged/worker"
}

/// What a worker found in one frame or picture.
struct ScanResult {
  var size: PixelSize
  var barcodes: [Barcode]
  /// Both are 0 for a picture.
  var frame: UInt64 = 0
  var captured: Instant = Instant(microseconds: 0)
  /// Of a frame: one for each barcode, the answers to the request's lookouts, and the scene's motion.
  var circumstances: [Circumstances] = []
  var glimpses: [Appearance: Glimpse] = [:]
  var sceneShift: Point?
  /// The likely codes that stay unread.
  var hints: [ScanHint] = []
  /// Both are filled in as the result arrives from the worker.
  var contents: ParsedContents = ParsedContents()
  var transcriptions: Transcriptions = Transcriptions()

  /// Nil if there are barcodes, and the worker was not asked for this charset.
  func barcodes(in charset: TextEncoding?) -> [Barcode]? {
    guard let charset, !barcodes.isEmpty else { return barcodes }
    return transcriptions.apply(charset, to: barcodes)
  }

  func barcodes(passing filter: BarcodeFilter) -> [Barcode] {
    filter.apply(to: barcodes(in: filter.charset) ?? barcodes, width: size.width, height: size.height)
  }

  func wire(for request: WorkerRequest) -> ChannelValue {
    [
      "width": ChannelValue(size.width), "height": ChannelValue(size.height), "barcodes": barcodes.wire,
      "frame": .int(Int64(clamping: frame)), "captured": .int(captured.microseconds),
      "linkages": .list(barcodes.map(\.linkageWire)), "circumstances": .list(circumstances.map(\.wire)),
      "glimpses": .list(request.lookouts.map { glimpses[$0.appearance]?.wire ?? .null }),
      "sceneShift": sceneShift.map { ChannelValue(points: [$0]) } ?? .null, "hints": hints.wire,
      "respellings": ParsedContents.respellings(of: barcodes).wire,
      "transcriptions": Transcriptions.wire(of: barcodes, from: request.charsets),
    ]
  }
}

extension ScanResult {
  init(wire: ChannelValue, answering lookouts: [Lookout] = []) throws(ConnectionError) {
    func count(_ key: String) throws(ConnectionError) -> Int {
      try require(wire[key]?.int.map { max(0, $0) }, key)
    }
    var contents = ParsedContents()
    var barcodes = try contents.read(wire["barcodes"] ?? .null)
    for (index, linkage) in zip(barcodes.indices, wire["linkages"]?.list ?? []) {
      barcodes[index].readLinkage(linkage)
    }
    try contents.read(wire["respellings"] ?? .null)
    let transcriptions = try Transcriptions(wire: wire["transcriptions"] ?? .null, contents: &contents)
    try self.init(
      size: PixelSize(width: count("width"), height: count("height")),
      barcodes: barcodes,
      frame: UInt64(count("frame")), captured: Instant(microseconds: Int64(count("captured"))),
      circumstances: (wire["circumstances"]?.list ?? []).map(Circumstances.init(wire:)),
      sceneShift: wire["sceneShift"]?.points(count: 1)?.first,
      hints: [ScanHint](wire: wire["hints"] ?? .null),
      contents: contents, transcriptions: transcriptions)
    note((wire["glimpses"]?.list ?? []).map(Glimpse.init(wire:)), for: lookouts)
  }

  mutating func note(_ answers: [Glimpse?], for lookouts: [Lookout]) {
    for (lookout, glimpse) in zip(lookouts, answers) { glimpses[lookout.appearance] = glimpse }
  }
}

/// What a linear symbol has of a GS1 composite. Clients see only the joined result.
extension Barcode {
  fileprivate var linkageWire: ChannelValue {
    guard let component else { return .bool(isLinked) }
    return [.bytes(component.bytes), ChannelValue(points: component.corners.points)]
  }

  fileprivate mutating func readLinkage(_ wire: ChannelValue) {
    isLinked = wire == true
    guard let bytes = wire[0]?.bytes, let points = wire[1]?.points(count: 4) else { return }
    component = Component(bytes: bytes, corners: Quad(points[0], points[1], points[2], points[3]))
  }
}

extension Barcode {
  /// The same symbol in its picture at another size.
  func scaled(from old: PixelSize, to new: PixelSize) -> Barcode {
    guard new != old else { return self }
    let factor = Point(Float(new.width) / Float(old.width), Float(new.height) / Float(old.height))
    var copy = self
    copy.corners = corners.map { $0 * factor }
    copy.component = component.map { part in
      Component(bytes: part.bytes, corners: part.corners.map { $0 * factor })
    }
    return copy
  }
}

/// The longest that a worker may take over one page of a picture.
let pictureTimeLimit: Duration = .seconds(60)

extension Descriptor {
  /// A file in memory, in which a picture travels to a worker.
  static func holding(_ picture: [UInt8]) throws(SystemError) -> Descriptor {
    let file = try memoryFile(named: "bridged-picture")
    try file.write(picture)
    return file
  }
}
