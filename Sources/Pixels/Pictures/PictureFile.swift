extension Image {
  /// Decodes a PNG, JPEG, WebP, TIFF, GIF, BMP or PNM file, recognised by its content. Of a file with
  /// several pages or frames, this is the first.
  ///
  /// The result is as a viewer shows it: turned as its orientation says, with square pixels, and laid on
  /// white where it is transparent. A pale drawing that would vanish there is laid on black.
  public init(decoding file: UnsafeRawBufferPointer, as format: PixelFormat = .gray) throws(ImageError) {
    self = try PageReader(file).nextPage(as: format)
  }

  /// Decodes a picture file that is held in an array.
  public init(decoding file: [UInt8], as format: PixelFormat = .gray) throws(ImageError) {
    func decode(_ base: UnsafeRawPointer) throws(ImageError) -> Image {
      try Image(decoding: UnsafeRawBufferPointer(start: base, count: file.count), as: format)
    }
    self = try decode(file)
  }

  /// Decodes as RGBA, lays that on its backdrop and converts it.
  init(
    flattening size: PixelSize, as format: PixelFormat, decode: (PixelView) throws(ImageError) -> Void
  ) throws(ImageError) {
    let colours = try Image(size: size, format: .rgba) { view throws(ImageError) in
      try decode(view)
      view.flatten()
    }
    self =
      format == .rgba
      ? colours : Image(size: size, format: format) { gray in colours.withView { $0.copy(to: gray) } }
  }
}

extension UnsafeRawBufferPointer {
  /// Whether the bytes at `offset` are the Latin-1 form of `signature`.
  package func has(_ signature: String, at offset: Int = 0) -> Bool {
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
