extension PixelView {
  /// Draws a closed green line through `corners` on RGBA pixels, with a red dot on the first.
  public func outline(_ corners: [SIMD2<Float>]) {
    let radius = max(1, min(width, height) / 400)
    stroke(corners, radius: radius, [0, 230, 80, 255])
    if let first = corners.first { dot(at: first, radius: 3 * radius, [255, 40, 40, 255]) }
  }

  /// Draws a closed line on RGBA pixels.
  package func stroke(_ corners: [SIMD2<Float>], radius: Int, _ colour: SIMD4<UInt8>) {
    for (from, to) in zip(corners, corners.dropFirst() + corners.prefix(1)) {
      let steps = Int(min(max(abs(to.x - from.x), abs(to.y - from.y), 1), Float(width + height)))
      for step in 0...steps {
        dot(at: from + (to - from) * (Float(step) / Float(steps)), radius: radius, colour)
      }
    }
  }

  /// Fills a square that reaches `radius` pixels beyond its middle one, as far as it lies in the view.
  package func dot(at centre: SIMD2<Float>, radius: Int, _ colour: SIMD4<UInt8>) {
    precondition(format == .rgba)
    guard let x = Int32(exactly: centre.x.rounded()), let y = Int32(exactly: centre.y.rounded()) else {
      return
    }
    for line in (Int(y) - radius..<Int(y) + radius + 1).clamped(to: 0..<height) {
      for column in (Int(x) - radius..<Int(x) + radius + 1).clamped(to: 0..<width) {
        UnsafeMutableRawPointer(row(line) + column * 4).storeBytes(of: colour, as: SIMD4<UInt8>.self)
      }
    }
  }
}
