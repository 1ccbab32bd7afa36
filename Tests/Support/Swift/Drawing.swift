import Pixels

/// Draws symbols with the `zint` program, an encoder that shares nothing with the decoders.
public enum Zint {
  /// A grey picture of the symbol alone, with no margin or caption.
  /// - Parameters:
  ///   - symbology: As `zint --types` names it.
  ///   - module: Pixels to a module.
  public static func draw(_ symbology: String, _ data: String, module: Int = 4, options: [String] = []) throws
    -> Image
  {
    let arguments = [
      "zint", "--barcode=\(symbology)", "--data=\(data)", "--scale=\(Double(module) / 2)", "--notext",
      "--noquietzones", "--filetype=png", "--direct",
    ]
    return try Image(decoding: Program.output(of: arguments + options))
  }
}

extension Image {
  /// A white, grey-format picture with each grey symbol's top left corner at its place.
  public static func sheet(
    width: Int, height: Int, with symbols: [(image: Image, x: Int, y: Int)] = [], on ground: UInt8 = 255
  )
    -> Image
  {
    Image(size: PixelSize(width: width, height: height), format: .gray) { sheet in
      sheet.fill(ground)
      for (image, x, y) in symbols {
        image.withView { $0.copy(to: sheet.cropped(x: x..<x + $0.width, y: y..<y + $0.height)) }
      }
    }
  }

  /// An opaque RGBA picture in which a pixel that is out of place shows.
  public static func pattern(width: Int, height: Int) -> Image {
    Image(size: PixelSize(width: width, height: height), format: .rgba) { view in
      for y in 0..<height {
        for x in 0..<width {
          for (channel, value) in [x * 3, y * 5, x + y * 2, 255].enumerated() {
            view.row(y)[x * 4 + channel] = UInt8(truncatingIfNeeded: value)
          }
        }
      }
    }
  }

  /// One pixel's bytes.
  public subscript(x: Int, y: Int) -> [UInt8] {
    Array(pixels[((y * size.width + x) * format.rawValue)...].prefix(format.rawValue))
  }

  /// The picture as ImageMagick encodes it: a baseline JPEG with the standard Huffman tables, like a webcam's.
  public func jpeg() throws -> [UInt8] {
    try Program.output(
      of: [
        "convert", "png:-", "-type", "TrueColor", "-quality", "95", "-sampling-factor", "2x1", "-define",
        "jpeg:optimize-coding=false", "jpeg:-",
      ], input: PNG.encode(self))
  }
}

/// A YUV4MPEG2 file. `parameters` is the rest of its first line, such as "W4 H2 Cmono".
public func y4m(_ parameters: String, frames: [[UInt8]]) -> [UInt8] {
  Array("YUV4MPEG2 \(parameters)\n".utf8) + frames.flatMap { Array("FRAME\n".utf8) + $0 }
}
