/// Turns colours into grey in ways that keep the edges which brightness loses: those of a red code on blue of the
/// same brightness, or of yellow modules on white.
package struct ColourContrast {
  private typealias Colour = SIMD3<Float>

  /// The weights of red, green and blue in brightness (BT.601).
  private static let luma: Colour = Colour(0.299, 0.587, 0.114)
  /// Edges are looked for between pixels this far apart, since JPEG keeps colour at half the resolution.
  private static let gap: Int = 4
  /// An edge is hidden if a channel changes by this much, and brightness by less than this share of that.
  private static let hidden: (leastStep: Float, mostShare: Float) = (40, 0.3)
  /// The smallest symbol has this many such edges on the rows that are looked at.
  private static let fewestEdges: Int = 40
  private static let powerIterations: Int = 8

  private let image: Image
  /// The direction in which the colours at hidden edges differ most. Its parts add up to 1 without their signs.
  private let axis: Colour

  /// Nil if brightness shows all of the picture's edges.
  package init?(of image: Image) {
    guard image.format == .rgba else { return nil }
    var count = 0
    var moments = [Colour](repeating: .zero, count: 3)
    var direction = Colour.zero
    image.withView { view in
      for y in stride(from: 0, to: view.height, by: Self.gap) {
        for x in stride(from: Self.gap, to: view.width, by: Self.gap) {
          let step = Self.colour(view.row(y) + 4 * x) - Self.colour(view.row(y) + 4 * (x - Self.gap))
          let largest = max(step.max(), -step.min())
          guard largest > Self.hidden.leastStep,
            abs((step * Self.luma).sum()) < Self.hidden.mostShare * largest
          else { continue }
          count += 1
          for channel in 0..<3 { moments[channel] += step * step[channel] }
          direction = step
        }
      }
    }
    guard count >= Self.fewestEdges else { return nil }
    for _ in 0..<Self.powerIterations {
      direction = Colour(moments.map { ($0 * direction).sum() })
      direction /= pointwiseMax(direction, -direction).sum()
    }
    self.image = image
    axis = direction
  }

  /// Each pixel's weakest channel, in which every strong colour is dark beside white.
  package var weakestChannel: Image { grey { $0.min() } }

  /// The colours' principal component across the hidden edges.
  package var principalComponent: Image {
    let lowest = 255 * pointwiseMin(axis, .zero).sum()
    return grey { ($0 * axis).sum() - lowest }
  }

  private static func colour(_ pixel: UnsafeMutablePointer<UInt8>) -> Colour {
    Colour(Float(pixel[0]), Float(pixel[1]), Float(pixel[2]))
  }

  private func grey(_ level: (Colour) -> Float) -> Image {
    Image(size: image.size, format: .gray) { target in
      image.withView { source in
        for y in 0..<source.height {
          for x in 0..<source.width {
            target.row(y)[x] = UInt8(clamping: Int(level(Self.colour(source.row(y) + 4 * x))))
          }
        }
      }
    }
  }
}
