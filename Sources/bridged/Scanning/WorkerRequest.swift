import BridgeProtocol
import Items

/// What a worker is to look for: enough for one scan to serve all of some clients' filters.
struct WorkerRequest {
  /// Room for two clients that follow different codes.
  private static let maxLookouts: Int = 2 * Lookout.maxCount

  let filter: BarcodeFilter
  let charsets: [TextEncoding]
  /// Of a picture file, from 1.
  let page: Int
  /// For a frame. Each gets an answer, in their order.
  let lookouts: [Lookout]

  init(serving filters: [BarcodeFilter], page: Int = 1, lookouts: [Lookout] = []) {
    filter = BarcodeFilter(covering: filters)
    charsets = Array(Set(filters.compactMap(\.charset)))
    self.page = page
    // Clients that saw the same read ask the same.
    var asked: Set<Appearance> = []
    self.lookouts = lookouts.filter { asked.count < Self.maxLookouts && asked.insert($0.appearance).inserted }
  }

  /// The filter is in the words of the scan options.
  var wire: ChannelValue {
    let lengths = filter.lengths.map {
      ChannelValue.Entry(.string($0.rawValue), .list($1.map { ChannelValue($0) }))
    }
    let options = ChannelValue.record([
      "formats": filter.formats.wire, "lengths": .map(lengths),
      "scanWindow": filter.window.map { .float64List([$0.left, $0.top, $0.right, $0.bottom]) },
    ])
    return [
      "filter": options, "charsets": .list(charsets.map { .string($0.name) }), "page": ChannelValue(page),
      "lookouts": .list(lookouts.map(\.wire)),
    ]
  }

  init(wire: ChannelValue) throws(MethodError) {
    let options = wire["filter"] ?? .null
    // Clients may together ask for nothing, which one client may not.
    filter =
      options["formats"]?.count == 0
      ? BarcodeFilter(formats: [])
      : try BarcodeFilter().updated(with: Arguments(options, keys: BarcodeFilter.keys))
    charsets = (wire["charsets"]?.list ?? []).compactMap { $0.string.flatMap(TextEncoding.init(name:)) }
    page = wire["page"]?.int ?? 1
    lookouts = (wire["lookouts"]?.list ?? []).compactMap(Lookout.init(wire:))
  }
}
