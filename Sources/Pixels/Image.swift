/// A picture in memory, with tightly packed rows.
public struct Image: Equatable, Sendable {
  public let size: PixelSize
  public let format: PixelFormat
  public private(set) var pixels: [UInt8]

  /// - Throws: If the size is empty or beyond ``maxPixels``, or `pixels` is not exactly that many.
  public init(size: PixelSize, format: PixelFormat, pixels: [UInt8]) throws(ImageError) {
    try Self.check(size)
    guard pixels.count == size.area * format.rawValue else {
      throw .damaged("\(pixels.count) bytes are not \(size) pixels of \(format)")
    }
    self.size = size
    self.format = format
    self.pixels = pixels
  }

  /// An image of which `draw` sets every pixel.
  public init<Failure>(
    size: PixelSize, format: PixelFormat, draw: (PixelView) throws(Failure) -> Void
  ) throws(Failure) {
    self.size = size
    self.format = format
    pixels = [UInt8](unsafeUninitializedCapacity: size.area * format.rawValue) {
      $1 = size.area * format.rawValue
    }
    try withMutableView(draw)
  }

  /// Lends the pixels for reading.
  public func withView<Result, Failure>(_ body: (PixelView) throws(Failure) -> Result) throws(Failure)
    -> Result
  {
    func lend(_ base: UnsafePointer<UInt8>) throws(Failure) -> Result {
      try body(PixelView(base, size: size, format: format))
    }
    return try lend(pixels)
  }

  /// Lends the pixels for writing.
  public mutating func withMutableView<Failure>(_ body: (PixelView) throws(Failure) -> Void) throws(Failure) {
    let (size, format) = (size, format)
    func lend(_ base: UnsafeMutablePointer<UInt8>) throws(Failure) {
      try body(PixelView(base, size: size, format: format))
    }
    try lend(&pixels)
  }

  /// The same picture in another format. Transparent parts become white in grey, or black behind a pale drawing.
  public func converted(to format: PixelFormat) -> Image {
    if format == self.format { return self }
    var source = self
    if format == .gray { source.withMutableView { $0.flatten() } }
    return Image(size: size, format: format) { target in source.withView { $0.copy(to: target) } }
  }

  /// The largest picture or frame that is accepted.
  public static let maxPixels: Int = 100_000_000

  /// Refuses a size from outside that is empty or too large.
  public static func check(_ size: PixelSize) throws(ImageError) {
    guard size.width > 0, size.height > 0 else { throw .damaged("its size is \(size)") }
    guard size.width <= maxPixels / size.height else { throw .tooLarge(size) }
  }
}

/// Why pixels could not be read.
public enum ImageError: Error, Equatable, Sendable, CustomStringConvertible {
  /// Carries the format's name, when it is a known one.
  case unsupportedFormat(String?)
  case damaged(String)
  case tooLarge(PixelSize)

  public var description: String {
    switch self {
    case .unsupportedFormat(let name?): "\(name) is not supported; \(PictureFormat.conversion(from: name))"
    case .unsupportedFormat(nil): "not a \(Image.formatNames) picture"
    case .damaged(let fault): "damaged picture: \(fault)"
    case .tooLarge(let size):
      "\(size) is over the limit of \(Image.maxPixels / 1_000_000) megapixels; scale it down"
    }
  }
}
