import CImaging

/// Reads and writes PNG through libpng.
public enum PNG {
  public static func encode(_ image: Image) throws(ImageError) -> [UInt8] {
    var png = png_image()
    png.version = UInt32(PNG_IMAGE_VERSION)
    png.width = UInt32(image.size.width)
    png.height = UInt32(image.size.height)
    png.format = image.format == .gray ? cimaging_png_gray : cimaging_png_rgba
    png.flags = UInt32(PNG_IMAGE_FLAG_FAST)
    // Room for pixels that do not compress at all, with their row and block headers.
    var count = image.pixels.count + image.pixels.count / 64 + 2 * image.size.height + 1024
    var file = [UInt8](repeating: 0, count: count)
    try check(png_image_write_to_memory(&png, &file, &count, 0, image.pixels, 0, nil), &png)
    return Array(file[..<count])
  }

  static func decode(_ file: UnsafeRawBufferPointer, as format: PixelFormat) throws(ImageError) -> Image {
    try decode(file, flattenedTo: format)
  }

  /// As RGBA that is not laid on white.
  static func decodeKeepingAlpha(_ file: [UInt8]) throws(ImageError) -> Image {
    func decode(_ base: UnsafeRawPointer) throws(ImageError) -> Image {
      try Self.decode(UnsafeRawBufferPointer(start: base, count: file.count), flattenedTo: nil)
    }
    return try decode(file)
  }

  private static func decode(_ file: UnsafeRawBufferPointer, flattenedTo format: PixelFormat?)
    throws(ImageError) -> Image
  {
    // libpng keeps this structure's address between calls.
    let png = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
    png.initialize(to: png_image())
    defer {
      png_image_free(png)
      png.deallocate()
    }
    png.pointee.version = UInt32(PNG_IMAGE_VERSION)
    try check(png_image_begin_read_from_memory(png, file.baseAddress, file.count), png)
    let size = PixelSize(width: Int(png.pointee.width), height: Int(png.pointee.height))
    try Image.check(size)
    // Without this, 16-bit samples are taken for linear light and come out washed pale.
    png.pointee.flags |= UInt32(PNG_IMAGE_FLAG_16BIT_sRGB)

    func read(into view: PixelView) throws(ImageError) {
      png.pointee.format = view.format == .gray ? cimaging_png_gray : cimaging_png_rgba
      try check(png_image_finish_read(png, nil, view.base, 0, nil), png)
    }
    guard let format else { return try Image(size: size, format: .rgba, draw: read) }
    return png.pointee.format & (PNG_FORMAT_FLAG_ALPHA | PNG_FORMAT_FLAG_COLOR) == 0
      ? try Image(size: size, format: format, draw: read)
      : try Image(flattening: size, as: format, decode: read)
  }

  package static func exif(in file: UnsafeRawBufferPointer) -> UnsafeRawBufferPointer? {
    PNGChunks(file).first { $0.type == "eXIf" }?.data
  }

  private static func check(_ succeeded: Int32, _ png: UnsafePointer<png_image>) throws(ImageError) {
    guard succeeded != 0 else { throw .damaged("PNG: " + String(cString: cimaging_png_message(png))) }
  }
}
