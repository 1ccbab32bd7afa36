import CPictures

/// Colours the kinds of TIFF page that libtiff's RGBA interface refuses, or whose alpha it drops:
/// grey, palette and CMYK with alpha, and CMYK of 16 bits. libtiff still decompresses them.
struct TIFFSamples {
  private let fields: CPicturesTIFFFields
  private let bits: Int
  private let colourSamples: Int
  private let hasAlpha: Bool

  /// Nil for a page that is left to the RGBA interface.
  init?(_ fields: CPicturesTIFFFields) {
    self.fields = fields
    bits = Int(fields.bits_per_sample)
    switch Int32(fields.photometric) {
    case PHOTOMETRIC_MINISWHITE, PHOTOMETRIC_MINISBLACK: colourSamples = 1
    case PHOTOMETRIC_PALETTE where fields.red != nil: colourSamples = 1
    case PHOTOMETRIC_SEPARATED where Int32(fields.ink_set) == INKSET_CMYK: colourSamples = 4
    default: return nil
    }
    let samples = Int(fields.samples_per_pixel)
    hasAlpha = samples > colourSamples && Int32(fields.first_extra_sample) != EXTRASAMPLE_UNSPECIFIED
    guard hasAlpha || (colourSamples == 4 && bits == 16), samples == colourSamples + (hasAlpha ? 1 : 0),
      [1, 2, 4, 8, 16].contains(bits),
      Int32(fields.planar_config) == PLANARCONFIG_CONTIG, Int32(fields.sample_format) == SAMPLEFORMAT_UINT
    else { return nil }
  }

  /// Writes opaque RGBA.
  func decode(_ file: TIFFFile, into view: PixelView) throws(ImageError) {
    let block = fields.blockSize
    let rowBytes = (block.width * Int(fields.samples_per_pixel) * bits + 7) / 8
    let blockBytes = rowBytes * block.height
    let buffer = UnsafeMutableRawPointer.allocate(byteCount: blockBytes, alignment: 2)
    defer { buffer.deallocate() }
    let read = fields.isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip
    var index: UInt32 = 0
    for top in stride(from: 0, to: view.height, by: block.height) {
      for left in stride(from: 0, to: view.width, by: block.width) {
        let part = view.cropped(
          x: left..<min(left + block.width, view.width), y: top..<min(top + block.height, view.height))
        guard read(file.handle, index, buffer, tmsize_t(blockBytes)) >= rowBytes * part.height else {
          throw file.damage(otherwise: "the pixels are cut short or corrupt")
        }
        for y in 0..<part.height { colour(row: buffer + y * rowBytes, count: part.width, into: part.row(y)) }
        index += 1
      }
    }
  }

  private func colour(row: UnsafeRawPointer, count: Int, into target: UnsafeMutablePointer<UInt8>) {
    let isPremultiplied = Int32(fields.first_extra_sample) == EXTRASAMPLE_ASSOCALPHA
    for x in 0..<count {
      let first = x * Int(fields.samples_per_pixel)
      let alpha = hasAlpha ? level(first + colourSamples, in: row) : 255
      let light = light(ofPixelAt: first, in: row)
      // Premultiplied ink is already as thin as its alpha, so such a pixel lies on white as it is.
      let liesOnWhite = isPremultiplied && isInk
      for channel in 0..<3 {
        let own = isPremultiplied ? light[channel] : light[channel] * alpha / 255
        target[4 * x + channel] = UInt8(clamping: liesOnWhite ? own : own + 255 - alpha)
      }
      target[4 * x + 3] = 255
    }
  }

  /// Whether a greater sample is darker.
  private var isInk: Bool { colourSamples == 4 || Int32(fields.photometric) == PHOTOMETRIC_MINISWHITE }

  /// Red, green and blue, from 0 to 255.
  private func light(ofPixelAt first: Int, in row: UnsafeRawPointer) -> SIMD3<Int> {
    switch Int32(fields.photometric) {
    case PHOTOMETRIC_PALETTE:
      let entry = sample(first, in: row)
      return SIMD3(Int(fields.red[entry] >> 8), Int(fields.green[entry] >> 8), Int(fields.blue[entry] >> 8))
    case PHOTOMETRIC_SEPARATED:
      let inks = SIMD3<Int>(level(first, in: row), level(first + 1, in: row), level(first + 2, in: row))
      let pastBlack: Int = 255 - level(first + 3, in: row)
      return (SIMD3<Int>(repeating: 255) &- inks) &* pastBlack / 255
    default:
      let grey = level(first, in: row)
      return SIMD3(repeating: isInk ? 255 - grey : grey)
    }
  }

  /// A sample, scaled to run from 0 to 255.
  private func level(_ index: Int, in row: UnsafeRawPointer) -> Int {
    sample(index, in: row) * 255 / (1 << bits - 1)
  }

  private func sample(_ index: Int, in row: UnsafeRawPointer) -> Int {
    if bits == 16 { return Int(row.loadUnaligned(fromByteOffset: 2 * index, as: UInt16.self)) }
    let bit = index * bits
    let byte = Int(row.load(fromByteOffset: bit / 8, as: UInt8.self))
    return byte >> (8 - bits - bit % 8) & (1 << bits - 1)
  }
}
