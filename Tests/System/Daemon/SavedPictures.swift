import Pixels
import TestSupport

extension Image {
  /// The picture as ImageMagick saves it. `recipe` is its options and then its output, such as "png:-".
  func saved(_ recipe: String) throws -> [UInt8] {
    try Program.output(
      of: ["convert", "png:-"] + recipe.split(separator: " ").map(String.init), input: PNG.encode(self))
  }
}

/// A JPEG with an EXIF segment that holds only an orientation.
func tagging(_ jpeg: [UInt8], orientation: Int, bigEndian: Bool) -> [UInt8] {
  let tiff =
    bigEndian
    ? "4d4d002a 00000008 0001 0112 0003 00000001 000\(orientation)0000 00000000"
    : "49492a00 08000000 0100 1201 0300 01000000 0\(orientation)000000 00000000"
  return [UInt8](hex: "ffd8 ffe1 0022 457869660000" + tiff) + jpeg.dropFirst(2)
}
