import Pixels

private func little(_ number: Int, _ bytes: Int) -> [UInt8] {
  [UInt8](number, bytes: bytes, bigEndian: false)
}

private enum TIFFTag: Int {
  case width = 256
  case height, bitsPerSample, compression
  case photometric = 262
  case stripOffsets = 273
  case orientation
  case samplesPerPixel = 277
  case rowsPerStrip, stripByteCounts
  case tileWidth = 322
  case tileLength, tileOffsets, tileByteCounts
  case extraSamples = 338
}

private typealias TIFFPage = (fields: [TIFFTag: Int], data: [UInt8])

/// Pages of 8×4 pixels, each with one strip or tile.
private func tiff(_ pages: TIFFPage...) -> [UInt8] {
  var file: [UInt8] = [UInt8]("II*\0") + little(8, 4)
  for (index, page) in pages.enumerated() {
    let isTiled = page.fields[.tileWidth] != nil
    var fields = page.fields.merging([.width: 8, .height: 4]) { own, _ in own }
    fields[isTiled ? .tileByteCounts : .stripByteCounts] = page.data.count
    let dataOffset = file.count + 2 + 12 * (fields.count + 1) + 4
    fields[isTiled ? .tileOffsets : .stripOffsets] = dataOffset
    file += little(fields.count, 2)
    for (tag, value) in fields.sorted(by: { $0.key.rawValue < $1.key.rawValue }) {
      // One value of type SHORT.
      file += [little(tag.rawValue, 2), little(3, 2), little(1, 4), little(value, 4)].joined()
    }
    file += little(index == pages.count - 1 ? 0 : dataOffset + page.data.count, 4)
    file += page.data
  }
  return file
}

func tiffSeeds() -> [[UInt8]] {
  let grey: TIFFPage = ([.bitsPerSample: 8, .photometric: 1, .orientation: 6], .ramp(32))
  // Each 1 is a line like the one above.
  let group4: TIFFPage = ([.compression: 4, .photometric: 0], [0xf0, 0x01, 0x00, 0x10])
  let packBits: TIFFPage = ([.compression: 32773, .photometric: 0], [0, 0x55, 0, 0xaa, 0, 0x0f, 0, 0xf0])
  let greyAlpha: TIFFPage = (
    [.bitsPerSample: 4, .photometric: 1, .samplesPerPixel: 2, .extraSamples: 2], .ramp(32)
  )
  let cmyk: TIFFPage = ([.bitsPerSample: 16, .photometric: 5, .samplesPerPixel: 4], .ramp(256))
  let rgba: TIFFPage = (
    [.bitsPerSample: 8, .photometric: 2, .samplesPerPixel: 4, .extraSamples: 1], .ramp(128)
  )
  let tiled: TIFFPage = ([.bitsPerSample: 8, .photometric: 1, .tileWidth: 16, .tileLength: 16], .ramp(256))
  return [tiff(grey), tiff(group4, packBits, grey), tiff(greyAlpha), tiff(cmyk), tiff(rgba), tiff(tiled)]
}

/// A frame of 3×2 pixels. With 7-bit colours every LZW code is a byte, and 0x80 and 0x81 begin and end.
private func gifFrame(left: Int, disposal: UInt8, isInterlaced: Bool) -> [UInt8] {
  let control: [UInt8] = [0x21, 0xf9, 4, disposal << 2 | 1, 0, 0, 3, 0]
  let place: [[UInt8]] = [
    [0x2c], little(left, 2), little(1, 2), little(3, 2), little(2, 2), [isInterlaced ? 0x40 : 0],
  ]
  let pixels: [UInt8] = [7, 8, 0x80, 0, 1, 2, 3, 2, 1, 0x81, 0]
  return control + place.joined() + pixels
}

func gifSeeds() -> [[UInt8]] {
  let screen: [[UInt8]] = [[UInt8]("GIF89a"), little(5, 2), little(4, 2), [0x81, 0, 0], .ramp(12)]
  let frames = (1...3).map { gifFrame(left: $0, disposal: UInt8($0), isInterlaced: $0 == 2) }
  let trailer: [[UInt8]] = [[0x3b]]
  return [Array((screen + frames.prefix(1) + trailer).joined()), Array((screen + frames + trailer).joined())]
}

/// A picture of 4×2 pixels. `tables` holds the masks or the palette.
private func bmp(bits: Int, compression: Int = 0, height: Int = 2, tables: [UInt8] = [], pixels: [UInt8])
  -> [UInt8]
{
  let parts: [[UInt8]] = [
    [UInt8]("BM"), little(0, 8), little(54 + tables.count, 4), little(40, 4), little(4, 4), little(height, 4),
    little(1, 2), little(bits, 2), little(compression, 4), [UInt8](repeating: 0, count: 20), tables, pixels,
  ]
  return Array(parts.joined())
}

func bmpSeeds() -> [[UInt8]] {
  let masks565 = Array([little(0xf800, 4), little(0x7e0, 4), little(0x1f, 4)].joined())
  return [
    bmp(bits: 1, tables: .ramp(8), pixels: .ramp(8)), bmp(bits: 24, height: -2, pixels: .ramp(24)),
    bmp(bits: 32, pixels: .ramp(32)), bmp(bits: 16, compression: 3, tables: masks565, pixels: .ramp(16)),
    bmp(bits: 8, compression: 1, tables: .ramp(16), pixels: [4, 1, 0, 0, 0, 3, 1, 2, 3, 0, 0, 1]),
    bmp(bits: 4, compression: 2, tables: .ramp(16), pixels: [3, 0x12, 0, 2, 0, 1, 1, 0x30, 0, 1]),
  ]
}

/// Two pictures joined, and an animation of two frames.
func pngSeeds() -> [[UInt8]] {
  func big(_ numbers: Int...) -> [UInt8] { numbers.flatMap { [UInt8]($0, bytes: 4) } }
  let start = PNGChunks.signature + PNGChunks.encode("IHDR", big(1, 1) + [8, 0, 0, 0, 0])
  // One black pixel, after its filter byte, as zlib compresses them.
  let pixels: [UInt8] = [0x78, 0x9c, 0x63, 0x60, 0x00, 0x00, 0x00, 0x02, 0x00, 0x01]
  let picture = PNGChunks.encode("IDAT", pixels)
  let end = PNGChunks.encode("IEND", [])
  let animation = PNGChunks.encode("acTL", big(1, 0))
  let frame =
    PNGChunks.encode("fcTL", big(0, 1, 1, 0, 0, 0) + [1, 1]) + PNGChunks.encode("fdAT", big(1) + pixels)
  return [[start, picture, end, start, picture, end], [start, animation, picture, frame, end]].map {
    Array($0.joined())
  }
}
