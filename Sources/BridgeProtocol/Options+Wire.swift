extension CameraOptions {
  package static let keys: [String] = ["device", "width", "height", "fps", "rotation", "mirror"]

  package init(_ arguments: Arguments) throws(MethodError) {
    self.init()
    device = try arguments.value("device", "a camera's id or path", \.name)
    width = try arguments.side("width")
    height = try arguments.side("height")
    framesPerSecond = try arguments.number("fps", in: 1...1000)
    let turn: Int? = try arguments.value("rotation", "0, 90, 180 or 270") { value in
      [0, 90, 180, 270].first { $0 == value.int }
    }
    rotation = turn ?? rotation
    isMirrored = try arguments.flag("mirror") ?? isMirrored
  }

  /// The options that differ from the defaults.
  package var wireEntries: [ChannelValue.Entry] {
    ChannelValue.record([
      "device": device.map(ChannelValue.string), "width": width.map { ChannelValue($0) },
      "height": height.map { ChannelValue($0) }, "fps": framesPerSecond.map(ChannelValue.double),
      "rotation": rotation == 0 ? nil : ChannelValue(rotation), "mirror": isMirrored ? .bool(true) : nil,
    ]).entries ?? []
  }
}

extension ScanOptions {
  package static let keys: [String] =
    BarcodeFilter.keys + ["report", "forgetAfterMs", "stopAfterFirst", "scanning", "hints", "followItems"]

  private static let forgetLimits: ClosedRange<Int> = 0...86_400_000

  /// These options with the keys in `arguments` changed. Null sets a key back to its default.
  package func updated(with arguments: Arguments) throws(MethodError) -> ScanOptions {
    let standard = ScanOptions()
    var options = self
    options.filter = try filter.updated(with: arguments)
    if arguments.has("report") {
      let report = try arguments.value("report", "\"continuous\" or \"once\"") {
        $0.string.flatMap(Report.init)
      }
      options.report = report ?? standard.report
    }
    if arguments.has("forgetAfterMs") {
      options.forgetAfterMilliseconds =
        try arguments.integer("forgetAfterMs", in: Self.forgetLimits) ?? standard.forgetAfterMilliseconds
    }
    if arguments.has("stopAfterFirst") {
      options.stopsAfterFirst = try arguments.flag("stopAfterFirst") ?? standard.stopsAfterFirst
    }
    if arguments.has("scanning") {
      options.isScanning = try arguments.flag("scanning") ?? standard.isScanning
    }
    if arguments.has("hints") { options.wantsHints = try arguments.flag("hints") ?? standard.wantsHints }
    if arguments.has("followItems") {
      options.followsItems = try arguments.flag("followItems") ?? standard.followsItems
    }
    return options
  }

  package var wireEntries: [ChannelValue.Entry] {
    let reporting: ChannelValue = [
      "report": .string(report.rawValue), "forgetAfterMs": ChannelValue(forgetAfterMilliseconds),
      "stopAfterFirst": .bool(stopsAfterFirst), "scanning": .bool(isScanning), "hints": .bool(wantsHints),
      "followItems": .bool(followsItems),
    ]
    return filter.wireEntries + (reporting.entries ?? [])
  }
}

extension BarcodeFilter {
  package static let keys: [String] = ["formats", "scanWindow", "lengths", "maxBarcodes", "charset"]

  private static let lengthLimits: ClosedRange<Int> = 1...255
  /// Names are matched loosely, which for a million of them would hold up every other client.
  private static let maxNames: Int = 256

  package var wireEntries: [ChannelValue.Entry] {
    let lengths = lengths.map {
      ChannelValue.Entry(.string($0.rawValue), .list($1.sorted().map { ChannelValue($0) }))
    }
    return ChannelValue.record([
      "formats": formats.wire,
      "scanWindow": window.map { .float64List([$0.left, $0.top, $0.right, $0.bottom]) } ?? .null,
      "lengths": .map(lengths), "maxBarcodes": ChannelValue(maxBarcodes),
      "charset": charset.map { .string($0.name) } ?? .null,
    ]).entries ?? []
  }

  package func updated(with arguments: Arguments) throws(MethodError) -> BarcodeFilter {
    var filter = self
    if arguments.has("formats") {
      let allowed = "a List of at least one format name, and at most \(Self.maxNames)"
      let names = try arguments.value("formats", allowed) { value in
        if case .list(let names) = value, (1...Self.maxNames).contains(names.count) { names } else { nil }
      }
      filter.formats = BarcodeFormat.standard
      if let names {
        filter.formats = Set(
          try names.map { name throws(MethodError) in try Self.format(name, key: "formats") })
      }
    }
    if arguments.has("scanWindow") {
      let allowed = "[left, top, right, bottom] as fractions from 0 to 1, with left < right and top < bottom"
      filter.window = try arguments.value("scanWindow", allowed, Self.window)
    }
    if arguments.has("lengths") { filter.lengths = try Self.lengths(in: arguments) }
    if arguments.has("maxBarcodes") {
      filter.maxBarcodes =
        try arguments.integer("maxBarcodes", in: 1...Self.barcodeLimit) ?? Self.barcodeLimit
    }
    if arguments.has("charset") { filter.charset = try Self.charset(in: arguments) }
    return filter
  }

  private static func charset(in arguments: Arguments) throws(MethodError) -> TextEncoding? {
    let allowed =
      "the name of a character set, such as GBK, Big5, Shift_JIS, EUC-KR, windows-1251 or ISO-8859-2"
    let charset = try arguments.value("charset", allowed) { $0.string.flatMap(TextEncoding.init(name:)) }
    if let charset, !charset.isInstalled {
      throw MethodError(
        .badArguments, "this machine's iconv lacks the charset \(charset); install glibc's gconv modules")
    }
    return charset
  }

  private static func window(_ value: ChannelValue) -> Window? {
    guard value.count == 4, let sides = value.list?.compactMap(\.double).filter({ (0...1).contains($0) }),
      sides.count == 4, sides[0] < sides[2], sides[1] < sides[3]
    else { return nil }
    return Window(left: sides[0], top: sides[1], right: sides[2], bottom: sides[3])
  }

  private static func lengths(in arguments: Arguments) throws(MethodError) -> [BarcodeFormat: Set<Int>] {
    var lengths: [BarcodeFormat: Set<Int>] = [:]
    let entries = try arguments.value("lengths", "a Map from format names to Lists of lengths") { value in
      value.entries.flatMap { $0.count <= maxNames ? $0 : nil }
    }
    for entry in entries ?? [] {
      let format = try format(entry.key, key: "lengths", among: BarcodeFormat.variableLength)
      guard let count = entry.value.count, lengthLimits.contains(count),
        let listed = entry.value.list?.compactMap(\.int).filter(lengthLimits.contains), listed.count == count
      else {
        let given = Arguments.quote(entry.value)
        throw MethodError(
          .badArguments, "lengths of \(format.rawValue) must be a List of ints from 1 to 255, not \(given)")
      }
      lengths[format] = Set(listed)
    }
    return lengths
  }

  private static func format(
    _ name: ChannelValue, key: String, among allowed: [BarcodeFormat] = BarcodeFormat.allCases
  ) throws(MethodError) -> BarcodeFormat {
    if let text = name.string, text.utf8.count < 64, let format = BarcodeFormat(name: text),
      allowed.contains(format)
    {
      return format
    }
    let names = allowed.map(\.rawValue).joined(separator: ", ")
    throw MethodError(
      .badArguments, "\(key) does not take \(Arguments.quote(name)); the formats are \(names)")
  }
}

extension Set<BarcodeFormat> {
  package var wire: ChannelValue {
    .list(BarcodeFormat.allCases.filter(contains).map { .string($0.rawValue) })
  }
}
