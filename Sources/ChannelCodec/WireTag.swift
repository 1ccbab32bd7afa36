#if _endian(big)
  #error("Typed lists are copied as they lie in memory, and the wire is little-endian.")
#endif

/// The byte that opens each value.
enum WireTag: UInt8 {
  case null, `true`, `false`, int32, int64, largeInt, float64, string
  case uint8List, int32List, int64List, float64List, list, map, float32List
}

/// First bytes of a size that say a wider number follows.
enum SizeMarker {
  static let uint16: UInt8 = 254
  static let uint32: UInt8 = 255
}

/// The bytes needed to bring `offset` to a multiple of `alignment`.
func padding(at offset: Int, to alignment: Int) -> Int {
  (alignment - offset % alignment) % alignment
}
