import CPictures
import Glibc

/// Reads BMP through stb_image.
///
/// The library knows no run-length coding, misplaces the palette or the pixels of some versions, and takes
/// missing rows for black. So it is given each file in one plain form, which has been checked to be whole.
enum BMP {
  static func decode(_ file: UnsafeRawBufferPointer, as format: PixelFormat, within budget: PixelBudget)
    throws(ImageError) -> Image
  {
    let header = try BMPHeader(file)
    try budget.check(header.size)
    let plain = try plainFile(header, pixels: UnsafeRawBufferPointer(rebasing: file[header.pixelsOffset...]))
    var width: Int32 = 0
    var height: Int32 = 0
    var fault: UnsafePointer<CChar>?
    guard let pixels = cpictures_bmp_decode(plain, Int32(plain.count), &width, &height, &fault) else {
      throw .damaged("BMP: " + (fault.map { String(cString: $0) } ?? "the data is corrupt"))
    }
    defer { free(pixels) }
    let decoded = PixelView(pixels, size: PixelSize(width: Int(width), height: Int(height)), format: .rgba)
    decoded.flatten()
    return Image(size: decoded.size, format: format) { decoded.copy(to: $0) }
  }

  private static func plainFile(_ header: BMPHeader, pixels: UnsafeRawBufferPointer) throws(ImageError)
    -> [UInt8]
  {
    if header.compression == .runLength4 || header.compression == .runLength8 {
      var expanded = header
      expanded.bitsPerPixel = 8
      var runs = BMPRuns(
        pixels, bitsPerPixel: header.bitsPerPixel, size: header.size, rowBytes: expanded.rowBytes)
      return try expanded.plainForm + runs.expand()
    }
    // Some writers leave out the last row's padding.
    let lastRowBytes = (header.size.width * header.bitsPerPixel + 7) / 8
    guard pixels.count >= header.rowBytes * (header.size.height - 1) + lastRowBytes else {
      throw BMPHeader.cutShort
    }
    var plain = header.plainForm
    plain.append(contentsOf: pixels.prefix(header.rowBytes * header.size.height))
    return plain
  }
}
