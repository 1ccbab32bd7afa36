/// Reads the one EXIF field that changes how a picture looks.
package enum EXIF {
  static let signature: String = "Exif\0\0"

  private static let orientationTag: Int = 0x0112
  private static let entryBytes: Int = 12

  /// What sets a picture upright, for the field's values 1 to 8.
  private static let corrections: [Orientation] = [
    .upright, Orientation(isMirrored: true), Orientation(rotation: .half),
    Orientation(rotation: .half, isMirrored: true), Orientation(rotation: .quarter, isMirrored: true),
    Orientation(rotation: .quarter), Orientation(rotation: .threeQuarters, isMirrored: true),
    Orientation(rotation: .threeQuarters),
  ]

  /// Nil when the field is absent or the data makes no sense, which spoils no picture.
  package static func orientation(in data: UnsafeRawBufferPointer) -> Orientation? {
    let tiff = UnsafeRawBufferPointer(
      rebasing: data.dropFirst(data.has(signature) ? signature.utf8.count : 0))
    guard tiff.has("MM") || tiff.has("II") else { return nil }
    let bigEndian = tiff.has("MM")
    guard let directory = tiff.number(at: 4, bytes: 4, bigEndian: bigEndian),
      let count = tiff.number(at: directory, bytes: 2, bigEndian: bigEndian)
    else { return nil }
    for entry in stride(from: directory + 2, to: directory + 2 + count * entryBytes, by: entryBytes)
    where tiff.number(at: entry, bytes: 2, bigEndian: bigEndian) == orientationTag {
      return tiff.number(at: entry + 8, bytes: 2, bigEndian: bigEndian).flatMap(correction)
    }
    return nil
  }

  /// What a value of the field asks for, in EXIF data or in a TIFF file.
  static func correction(for value: Int) -> Orientation? {
    (1...corrections.count).contains(value) ? corrections[value - 1] : nil
  }
}
