import CImaging

/// Reads WebP through libwebp.
package enum WebP {
  static func decode(_ file: UnsafeRawBufferPointer, as format: PixelFormat) throws(ImageError) -> Image {
    var features = WebPBitstreamFeatures()
    guard WebPGetFeatures(file.start, file.count, &features) == VP8_STATUS_OK else {
      throw .damaged("the WebP header is cut short or corrupt")
    }
    guard features.has_animation == 0 else { throw .unsupportedFormat("animated WebP") }
    let size = PixelSize(width: Int(features.width), height: Int(features.height))
    try Image.check(size)
    return try Image(flattening: size, as: format) { view throws(ImageError) in
      guard
        WebPDecodeRGBAInto(file.start, file.count, view.base, view.stride * view.height, view.stride32) != nil
      else { throw .damaged("the WebP data is cut short or corrupt") }
    }
  }

  package static func exif(in file: UnsafeRawBufferPointer) -> UnsafeRawBufferPointer? {
    var chunk = 12
    while let length = file.number(at: chunk + 4, bytes: 4, bigEndian: false) {
      if file.has("EXIF", at: chunk) { return file.part(at: chunk + 8, count: length) }
      chunk += 8 + length + length % 2
    }
    return nil
  }
}
