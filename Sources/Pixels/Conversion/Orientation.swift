import CImaging

/// A turn, clockwise, followed by an optional flip from left to right.
public struct Orientation: Equatable, Sendable {
  public enum Rotation: Int, CaseIterable, Sendable {
    case none = 0
    case quarter = 90
    case half = 180
    case threeQuarters = 270
  }

  public var rotation: Rotation
  public var isMirrored: Bool

  public init(rotation: Rotation = .none, isMirrored: Bool = false) {
    self.rotation = rotation
    self.isMirrored = isMirrored
  }

  public static let upright: Orientation = Orientation()

  public func applied(to size: PixelSize) -> PixelSize {
    rotation.rawValue % 180 == 0 ? size : PixelSize(width: size.height, height: size.width)
  }

  /// Writes `source`, turned, to a view of the turned size and the same format.
  public func apply(_ source: PixelView, to target: PixelView) {
    precondition(target.size == applied(to: source.size) && target.format == source.format)
    // libyuv flips top to bottom first when the height is negative, so one pass does both:
    // turning by r and mirroring equals flipping and turning by 180 - r.
    let degrees = isMirrored ? (540 - rotation.rawValue) % 360 : rotation.rawValue
    let height = isMirrored ? -source.height32 : source.height32
    let rotate = source.format == .gray ? RotatePlane : ARGBRotate
    _ = rotate(
      source.base, source.stride32, target.base, target.stride32, source.width32, height,
      RotationMode(UInt32(degrees)))
  }
}

extension Image {
  public func turned(_ orientation: Orientation) -> Image {
    if orientation == .upright { return self }
    return Image(size: orientation.applied(to: size), format: format) { target in
      withView { orientation.apply($0, to: target) }
    }
  }
}
