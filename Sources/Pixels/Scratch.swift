/// Working memory that is kept between frames, so that the pixel path does not allocate.
///
/// Each request ends the life of the pointer that the last one returned. The contents are undefined.
public final class Scratch<Element: BitwiseCopyable> {
  private var storage: UnsafeMutablePointer<Element> = .allocate(capacity: 1)
  private var capacity: Int = 1

  public init() {}

  deinit { storage.deallocate() }

  public func take(_ count: Int) -> UnsafeMutablePointer<Element> {
    if count > capacity {
      storage.deallocate()
      capacity = count + count / 4
      storage = .allocate(capacity: capacity)
    }
    return storage
  }
}

extension Scratch<UInt8> {
  public func view(_ size: PixelSize, _ format: PixelFormat = .gray) -> PixelView {
    PixelView(take(size.area * format.rawValue), size: size, format: format)
  }
}
