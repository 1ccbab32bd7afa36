/// Builds one payload.
public struct MessageWriter {
  private let codec: StandardMessageCodec
  private(set) var bytes: [UInt8] = []

  init(codec: StandardMessageCodec) {
    self.codec = codec
    bytes.reserveCapacity(64)
  }

  /// Writes raw bytes.
  public mutating func writeBytes(_ source: some Sequence<UInt8>) { bytes.append(contentsOf: source) }

  /// Writes a little-endian integer, with no alignment.
  public mutating func writeInteger(_ value: some FixedWidthInteger) { bytes.append(littleEndian: value) }

  /// Writes a size in the codec's one, three or five byte form.
  /// - Precondition: `size` fits 32 bits.
  public mutating func writeSize(_ size: Int) {
    if size < SizeMarker.uint16 {
      writeInteger(UInt8(size))
    } else if size <= UInt16.max {
      writeInteger(SizeMarker.uint16)
      writeInteger(UInt16(size))
    } else {
      writeInteger(SizeMarker.uint32)
      writeInteger(UInt32(size))
    }
  }

  /// Pads with zeros to the next multiple of `alignment` from the start of the payload.
  public mutating func align(to alignment: Int) {
    writeBytes(repeatElement(0, count: padding(at: bytes.count, to: alignment)))
  }

  /// Writes one tagged value. With no extension in the codec, a custom value takes Pigeon's form.
  public mutating func writeValue(_ value: ChannelValue) {
    switch value {
    case .null: write(.null)
    case .bool(let flag): write(flag ? .true : .false)
    case .int(let number):
      if let narrow = Int32(exactly: number) {
        write(.int32)
        writeInteger(narrow)
      } else {
        write(.int64)
        writeInteger(number)
      }
    case .double(let number):
      write(.float64)
      align(to: 8)
      writeInteger(number.bitPattern)
    case .string(let string):
      write(.string)
      writeSize(string.utf8.count)
      writeBytes(string.utf8)
    case .bytes(let elements): write(.uint8List, elements)
    case .int32List(let elements): write(.int32List, elements)
    case .int64List(let elements): write(.int64List, elements)
    case .float32List(let elements): write(.float32List, elements)
    case .float64List(let elements): write(.float64List, elements)
    case .list(let values):
      write(.list)
      writeSize(values.count)
      for value in values { writeValue(value) }
    case .map(let entries):
      write(.map)
      writeSize(entries.count)
      for entry in entries {
        writeValue(entry.key)
        writeValue(entry.value)
      }
    case .custom(let custom):
      writeInteger(custom.tag)
      (codec.extension ?? PigeonExtension()).write(custom, to: &self)
    }
  }

  private mutating func write(_ tag: WireTag) { bytes.append(tag.rawValue) }

  private mutating func write<T: BitwiseCopyable>(_ tag: WireTag, _ elements: [T]) {
    write(tag)
    writeSize(elements.count)
    align(to: MemoryLayout<T>.size)
    elements.withUnsafeBytes { writeBytes($0) }
  }
}

extension [UInt8] {
  mutating func append(littleEndian value: some FixedWidthInteger) {
    Swift.withUnsafeBytes(of: value.littleEndian) { append(contentsOf: $0) }
  }
}
