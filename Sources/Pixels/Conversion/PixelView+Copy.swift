import CImaging

extension PixelView {
  /// Copies to a view of the same size, converting between grey and RGBA as needed.
  public func copy(to target: PixelView) {
    precondition(size == target.size)
    switch (format, target.format) {
    case (.gray, .rgba): J400ToARGB(base, stride32, target.base, target.stride32, width32, height32)
    case (.rgba, .gray): ABGRToJ400(base, stride32, target.base, target.stride32, width32, height32)
    default: CopyPlane(base, stride32, target.base, target.stride32, Int32(width * format.rawValue), height32)
    }
  }
}

extension PixelView {
  /// Averages each 2 × 2 block of grey pixels into a view of half the size, rounded down.
  public func halve(into target: PixelView) {
    precondition(format == .gray && target.width == width / 2 && target.height == height / 2)
    ScalePlane(
      base, stride32, 2 * target.width32, 2 * target.height32, target.base, target.stride32, target.width32,
      target.height32, kFilterBox)
  }
}
