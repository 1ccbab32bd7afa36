import CImaging

extension PixelSize {
  /// The largest size of this shape within the limits. It is never larger than this one, nor empty.
  public func fitted(maxWidth: Int?, maxHeight: Int?) -> PixelSize {
    let room = PixelSize(width: min(width, maxWidth ?? width), height: min(height, maxHeight ?? height))
    if room.width * height <= room.height * width {
      return PixelSize(width: room.width, height: max(1, (height * room.width + width / 2) / width))
    }
    return PixelSize(width: max(1, (width * room.height + height / 2) / height), height: room.height)
  }
}

extension PixelView {
  /// libyuv's positions have 15 bits before the point.
  private static let maxFilteredSide: Int = 32767
  /// libyuv adds up rows in 16 bits.
  private static let maxRowsAveraged: Int = 256

  /// Averages the pixels into a view of the same format that is no larger.
  public func shrink(into target: PixelView) {
    precondition(format == target.format && target.width <= width && target.height <= height)
    guard max(width, height) <= Self.maxFilteredSide, height / target.height < Self.maxRowsAveraged else {
      return sample(into: target)
    }
    scale(into: target, filter: kFilterBox)
  }

  /// Scales the pixels into a view of the same format and any size.
  func resize(into target: PixelView) {
    if target.size == size { return copy(to: target) }
    if target.width <= width, target.height <= height { return shrink(into: target) }
    enlarge(into: target)
  }

  /// Interpolates the pixels into a view of the same format.
  fileprivate func enlarge(into target: PixelView) {
    guard max(width, height, target.width, target.height) <= Self.maxFilteredSide else {
      return sample(into: target)
    }
    scale(into: target, filter: kFilterBilinear)
  }

  private func scale(into target: PixelView, filter: FilterMode) {
    if format == .gray {
      ScalePlane(
        base, stride32, width32, height32, target.base, target.stride32, target.width32, target.height32,
        filter)
    } else {
      ARGBScale(
        base, stride32, width32, height32, target.base, target.stride32, target.width32, target.height32,
        filter)
    }
  }

  private func sample(into target: PixelView) {
    let pixelBytes = format.rawValue
    for y in 0..<target.height {
      let source = row(y * height / target.height)
      for x in 0..<target.width {
        let pixel = source + x * width / target.width * pixelBytes
        (target.row(y) + x * pixelBytes).update(from: pixel, count: pixelBytes)
      }
    }
  }
}

extension Image {
  func enlarged(to size: PixelSize) -> Image {
    if size == self.size { return self }
    return Image(size: size, format: format) { target in withView { $0.enlarge(into: target) } }
  }
}
