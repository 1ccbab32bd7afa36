extension PixelView {
  /// A pixel is transparent below this alpha.
  private static let leastOpaque: UInt8 = 128
  /// A colour whose weakest channel reaches this hardly shows on white.
  private static let leastPale: Int = 176
  /// The share of a drawing's rim that must be pale. A dark symbol with opaque light modules has about a third.
  private static let paleRimShare: Double = 0.9

  /// Lays RGBA pixels on a backdrop, which leaves them opaque. That is white, or black for a drawing
  /// that was made for a dark page and would vanish on white.
  package func flatten(isPremultiplied: Bool = false) {
    guard format == .rgba else { return }
    let backdrop = hasPaleRim(isPremultiplied: isPremultiplied) ? 0 : 255
    for y in 0..<height {
      for pixel in Swift.stride(from: row(y), to: row(y) + 4 * width, by: 4) where pixel[3] != 255 {
        let alpha = Int(pixel[3])
        for channel in 0..<3 {
          let own = Int(pixel[channel]) * (isPremultiplied ? 255 : alpha)
          pixel[channel] = UInt8(clamping: (own + backdrop * (255 - alpha) + 254) / 255)
        }
        pixel[3] = 255
      }
    }
  }

  /// Whether the pixels beside transparent ones are pale, and are the rim of a pattern and not of one plain card.
  private func hasPaleRim(isPremultiplied: Bool) -> Bool {
    var rim = 0
    var pale = 0
    var rowsWithRim = 0
    for y in 0..<height {
      let before = rim
      for left in Swift.stride(from: row(y), to: row(y) + 4 * (width - 1), by: 4)
      where (left[3] < Self.leastOpaque) != (left[7] < Self.leastOpaque) {
        let pixel = left[3] < Self.leastOpaque ? left + 4 : left
        let weakest = Int(min(pixel[0], pixel[1], pixel[2]))
        rim += 1
        if weakest * 255 >= Self.leastPale * (isPremultiplied ? Int(pixel[3]) : 255) { pale += 1 }
      }
      if rim > before { rowsWithRim += 1 }
    }
    return rim > 2 * rowsWithRim && Double(pale) > Self.paleRimShare * Double(rim)
  }
}
