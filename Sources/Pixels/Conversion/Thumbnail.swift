/// The mean brightness of each whole block of 8 × 8 pixels, which is what a JPEG gives most cheaply.
public struct Thumbnail {
  static let blockSide: Int = 8

  let means: Image

  /// Averages a grey picture.
  public init(of luma: PixelView) {
    means = Image(size: Self.size(for: luma.size), format: .gray) { means in
      let width = min(luma.width, means.width * Self.blockSide)
      let height = min(luma.height, means.height * Self.blockSide)
      luma.cropped(x: 0..<width, y: 0..<height).shrink(into: means)
    }
  }

  /// Takes the whole blocks of a picture of `size` from a view that may also have the partial ones.
  init(blocks: PixelView, ofPictureSized size: PixelSize) {
    means = Image(size: Self.size(for: size), format: .gray) { means in
      blocks.cropped(x: 0..<means.width, y: 0..<means.height).copy(to: means)
    }
  }

  private static func size(for picture: PixelSize) -> PixelSize {
    PixelSize(width: max(1, picture.width / blockSide), height: max(1, picture.height / blockSide))
  }

  /// The most that any block differs, in grey levels. Pictures of different sizes differ by 255.
  public func difference(from other: Thumbnail) -> UInt8 {
    guard means.size == other.means.size else { return .max }
    return zip(means.pixels, other.means.pixels).reduce(0) { most, pair in
      max(most, max(pair.0, pair.1) &- min(pair.0, pair.1))
    }
  }
}
