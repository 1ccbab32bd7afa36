import Pixels

extension FuzzTarget {
  /// Looks for an orientation in the input as bare EXIF data, and as a JPEG, PNG and WebP file.
  static let exif: FuzzTarget = FuzzTarget(name: "exif", seeds: exifSeeds) { input in
    try input.withExactCopy { file in
      let segments = JPEGSegments(file)
      try checkEnd(segments, of: input)
      let blocks = [file, segments.exif, PNG.exif(in: file), WebP.exif(in: file)].compactMap(\.self)
      return try blocks.count { block in
        // Copying reads every byte, so AddressSanitizer sees a block that reaches outside the file.
        let copy = Array(block)
        let orientation = EXIF.orientation(in: block)
        try promise(
          "the bytes around a block make no difference", copy.withExactCopy(EXIF.orientation) == orientation)
        return orientation != nil
      } > 0
    }
  }
}

private func checkEnd(_ segments: JPEGSegments, of file: [UInt8]) throws {
  guard let length = segments.length else { return }
  func walk(_ count: Int) -> (length: Int?, ranOut: Bool) {
    Array(file[..<count]).withExactCopy {
      let segments = JPEGSegments($0)
      return (segments.length, segments.ranOut)
    }
  }
  try promise(
    "a JPEG ends with its end marker", length <= file.count && file[..<length].suffix(2) == [0xff, 0xd9])
  try promise("what follows a JPEG makes no difference", walk(length) == (length, false))
  for count in [length - 1, length / 2] {
    try promise("a JPEG that is cut short asks for more", walk(count) == (nil, true))
  }
}

private func exifSeeds() throws -> [[UInt8]] {
  let jpeg = try smallJPEG(isGray: true)
  return [true, false].flatMap { bigEndian in
    // The header, then a directory of two 16-bit fields: the width and the orientation.
    let fields: [(value: Int, bytes: Int)] = [
      (42, 2), (8, 4), (2, 2), (0x100, 2), (3, 2), (1, 4), (9, 2), (0, 2), (0x112, 2), (3, 2), (1, 4), (6, 2),
      (0, 2), (0, 4),
    ]
    let tiff =
      [UInt8](bigEndian ? "MM" : "II")
      + fields.flatMap { [UInt8]($0.value, bytes: $0.bytes, bigEndian: bigEndian) }
    let png: [[UInt8]] = [
      [0x89], .init("PNG\r\n\u{1a}\n"), .init(13, bytes: 4), .init("IHDR"), .ramp(13 + 4),
      .init(tiff.count, bytes: 4), .init("eXIf"), tiff, .ramp(4),
    ]
    let webp: [[UInt8]] = [
      .init("RIFF\0\0\0\0WEBPVP8L"), .init(5, bytes: 4, bigEndian: false), .ramp(5 + 1), .init("EXIF"),
      .init(tiff.count, bytes: 4, bigEndian: false), tiff,
    ]
    return [tiff, withMetadata(tiff, in: jpeg), png.flatMap(\.self), webp.flatMap(\.self)]
  }
}
