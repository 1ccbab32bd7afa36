/// A cursor over one payload. Every read passes through one bounds check.
public struct MessageReader {
  private let bytes: [UInt8]
  private let codec: StandardMessageCodec
  private var depth: Int = 0
  private var valueCount: Int = 0

  /// Bytes read so far.
  public private(set) var offset: Int = 0

  init(_ bytes: [UInt8], codec: StandardMessageCodec) {
    self.bytes = bytes
    self.codec = codec
  }

  var isAtEnd: Bool { offset == bytes.count }

  func expectEnd() throws(CodecError) {
    guard isAtEnd else { throw CodecError(.trailingBytes, at: offset) }
  }

  /// Reads `count` raw bytes.
  public mutating func readBytes(_ count: Int) throws(CodecError) -> ArraySlice<UInt8> {
    guard count >= 0, count <= bytes.count - offset else { throw CodecError(.truncated, at: offset) }
    offset += count
    return bytes[offset - count..<offset]
  }

  /// Reads a little-endian integer, with no alignment.
  public mutating func readInteger<T: FixedWidthInteger & BitwiseCopyable>(
    _: T.Type
  ) throws(CodecError) -> T {
    try readBytes(MemoryLayout<T>.size).withUnsafeBytes { $0.loadUnaligned(as: T.self) }
  }

  /// Reads a size in the codec's one, three or five byte form.
  public mutating func readSize() throws(CodecError) -> Int {
    switch try readInteger(UInt8.self) {
    case SizeMarker.uint16: Int(try readInteger(UInt16.self))
    case SizeMarker.uint32: Int(clamping: try readInteger(UInt32.self))
    case let size: Int(size)
    }
  }

  /// Skips to the next multiple of `alignment` from the start of the payload.
  public mutating func align(to alignment: Int) throws(CodecError) {
    _ = try readBytes(padding(at: offset, to: alignment))
  }

  /// Reads one tagged value.
  public mutating func readValue() throws(CodecError) -> ChannelValue {
    let start = offset
    valueCount += 1
    guard valueCount <= codec.limits.values else {
      throw CodecError(.tooManyValues(limit: codec.limits.values), at: start)
    }
    let tag = try readInteger(UInt8.self)
    switch WireTag(rawValue: tag) {
    case .null: return .null
    case .true: return .bool(true)
    case .false: return .bool(false)
    case .int32: return .int(Int64(try readInteger(Int32.self)))
    case .int64: return .int(try readInteger(Int64.self))
    case .float64:
      try align(to: 8)
      return .double(Double(bitPattern: try readInteger(UInt64.self)))
    // Dart hands a large int to the app as its hex string.
    case .string, .largeInt: return .string(try readString())
    case .uint8List: return .bytes(try readTypedList())
    case .int32List: return .int32List(try readTypedList())
    case .int64List: return .int64List(try readTypedList())
    case .float32List: return .float32List(try readTypedList())
    case .float64List: return .float64List(try readTypedList())
    case .list, .map, nil:
      guard depth < codec.limits.depth else {
        throw CodecError(.tooDeep(limit: codec.limits.depth), at: start)
      }
      depth += 1
      defer { depth -= 1 }
      return try readContainer(tag: tag, start: start)
    }
  }

  // Containers grow as their elements arrive: the declared size reserves nothing.
  private mutating func readContainer(tag: UInt8, start: Int) throws(CodecError) -> ChannelValue {
    switch WireTag(rawValue: tag) {
    case .list:
      var values: [ChannelValue] = []
      for _ in 0..<(try readSize()) { values.append(try readValue()) }
      return .list(values)
    case .map:
      var entries: [ChannelValue.Entry] = []
      for _ in 0..<(try readSize()) { entries.append(.init(try readValue(), try readValue())) }
      return .map(entries)
    default:
      guard tag >= CustomValue.firstTag, let hook = codec.extension,
        let value = try hook.read(tag: tag, from: &self)
      else { throw CodecError(.unknownTag(tag), at: start) }
      return .custom(CustomValue(tag: tag, value: value))
    }
  }

  private mutating func readString() throws(CodecError) -> String {
    let utf8 = try readBytes(try readSize())
    guard let string = String(validating: utf8, as: UTF8.self) else {
      throw CodecError(.invalidUTF8, at: utf8.startIndex)
    }
    return string
  }

  private mutating func readTypedList<T: BitwiseCopyable>() throws(CodecError) -> [T] {
    let count = try readSize()
    try align(to: MemoryLayout<T>.size)
    let (length, overflow) = count.multipliedReportingOverflow(by: MemoryLayout<T>.size)
    let source = try readBytes(overflow ? .max : length)
    // With no capacity, the initialiser below writes to the storage that all empty arrays share: a data race.
    if count == 0 { return [] }
    return [T](unsafeUninitializedCapacity: count) { elements, initialized in
      source.withUnsafeBytes { UnsafeMutableRawBufferPointer(elements).copyMemory(from: $0) }
      initialized = count
    }
  }
}
