extension Image {
  /// Decodes a PNG, JPEG, WebP or PNM file, recognised by its content.
  ///
  /// The result is as a viewer shows it: turned as its EXIF data says, and laid on white where it is
  /// transparent.
  public init(decoding file: UnsafeRawBufferPointer, as format: PixelFormat = .gray) throws(ImageError) {
    let stored: Image
    let exif: UnsafeRawBufferPointer?
    if file.has("\u{89}PNG") {
      (stored, exif) = (try PNG.decode(file, as: format), PNG.exif(in: file))
    } else if file.has("\u{ff}\u{d8}\u{ff}") {
      (stored, exif) = (try JPEGDecoder().decode(file, as: format), JPEGSegments(file).exif)
    } else if file.has("RIFF"), file.has("WEBP", at: 8) {
      (stored, exif) = (try WebP.decode(file, as: format), WebP.exif(in: file))
    } else if PNM.recognises(file) {
      (stored, exif) = (try PNM.decode(file, as: format), nil)
    } else {
      throw file.isEmpty ? .damaged("the file is empty") : .unsupportedFormat(Self.otherFormat(of: file))
    }
    self = stored.turned(exif.flatMap(EXIF.orientation) ?? .upright)
  }

  /// Decodes a PNG, JPEG, WebP or PNM file that is held in an array.
  public init(decoding file: [UInt8], as format: PixelFormat = .gray) throws(ImageError) {
    func decode(_ base: UnsafeRawPointer) throws(ImageError) -> Image {
      try Image(decoding: UnsafeRawBufferPointer(start: base, count: file.count), as: format)
    }
    self = try decode(file)
  }

  /// Decodes as RGBA, lays that on white and converts it.
  init(
    flattening size: PixelSize, as format: PixelFormat, decode: (PixelView) throws(ImageError) -> Void
  ) throws(ImageError) {
    let colours = try Image(size: size, format: .rgba) { view throws(ImageError) in
      try decode(view)
      view.flattenOnWhite()
    }
    self =
      format == .rgba
      ? colours : Image(size: size, format: format) { gray in colours.withView { $0.copy(to: gray) } }
  }

  private static func otherFormat(of file: UnsafeRawBufferPointer) -> String? {
    let signatures: [(text: String, offset: Int, name: String)] = [
      ("GIF8", 0, "GIF"), ("BM", 0, "BMP"), ("II*\0", 0, "TIFF"), ("MM\0*", 0, "TIFF"), ("%PDF", 0, "PDF"),
      ("ftypavi", 4, "AVIF"), ("ftyphei", 4, "HEIC"), ("ftypmif1", 4, "HEIF"), ("<svg", 0, "SVG"),
      ("\u{ff}\n", 0, "JPEG XL"), ("JXL ", 4, "JPEG XL"), ("P7\n", 0, "PAM"),
    ]
    return signatures.first { file.has($0.text, at: $0.offset) }?.name
  }
}

extension UnsafeRawBufferPointer {
  /// Whether the bytes at `offset` are the Latin-1 form of `signature`.
  func has(_ signature: String, at offset: Int = 0) -> Bool {
    dropFirst(offset).starts(with: signature.unicodeScalars) { UInt32($0) == $1.value }
  }

  /// An unsigned number, or nil if it does not lie wholly inside.
  func number(at offset: Int, bytes: Int, bigEndian: Bool = true) -> Int? {
    guard let digits = part(at: offset, count: bytes) else { return nil }
    return (0..<bytes).reduce(0) { $0 << 8 | Int(digits[bigEndian ? $1 : bytes - 1 - $1]) }
  }

  /// Some of the bytes, or nil if they do not lie wholly inside.
  func part(at offset: Int, count length: Int) -> UnsafeRawBufferPointer? {
    guard offset >= 0, length >= 0, offset <= count, length <= count - offset else { return nil }
    return UnsafeRawBufferPointer(rebasing: self[offset..<offset + length])
  }

  var start: UnsafePointer<UInt8>? { baseAddress?.assumingMemoryBound(to: UInt8.self) }
}
