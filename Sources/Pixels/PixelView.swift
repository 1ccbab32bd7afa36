/// A width and a height in pixels.
public struct PixelSize: Hashable, Sendable, CustomStringConvertible {
  public var width: Int
  public var height: Int

  public init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  public var area: Int { width * height }
  public var description: String { "\(width)x\(height)" }
}

/// How a pixel is stored. The raw value is its size in bytes.
public enum PixelFormat: Int, Sendable {
  case gray = 1
  /// Red, green, blue and alpha, in that order in memory.
  case rgba = 4
}

/// Rows of pixels in memory that something else owns.
public struct PixelView {
  public let base: UnsafeMutablePointer<UInt8>
  public let width: Int
  public let height: Int
  /// Bytes from one row to the next.
  public let stride: Int
  public let format: PixelFormat

  /// Rows are tightly packed unless `stride` says otherwise.
  public init(_ base: UnsafePointer<UInt8>, size: PixelSize, format: PixelFormat, stride: Int? = nil) {
    self.base = UnsafeMutablePointer(mutating: base)
    width = size.width
    height = size.height
    self.stride = stride ?? size.width * format.rawValue
    self.format = format
  }

  public var size: PixelSize { PixelSize(width: width, height: height) }

  @inlinable public func row(_ y: Int) -> UnsafeMutablePointer<UInt8> { base + y &* stride }

  /// A part of the same memory.
  /// - Precondition: The part lies inside the view.
  public func cropped(x: Range<Int>, y: Range<Int>) -> PixelView {
    precondition(x.lowerBound >= 0 && x.upperBound <= width && y.lowerBound >= 0 && y.upperBound <= height)
    return PixelView(
      row(y.lowerBound) + x.lowerBound * format.rawValue, size: PixelSize(width: x.count, height: y.count),
      format: format, stride: stride)
  }

  /// Sets every byte.
  public func fill(_ value: UInt8) {
    for y in 0..<height { row(y).update(repeating: value, count: width * format.rawValue) }
  }

  // libyuv counts in 32 bits.
  var width32: Int32 { Int32(width) }
  var height32: Int32 { Int32(height) }
  var stride32: Int32 { Int32(stride) }
}
