import BarcodeModel
import Pixels

/// Measures how the whole scene moves through the picture, as it does when the camera pans.
///
/// Each frame is registered against a key frame, which is renewed once the scene has moved far enough to judge
/// whether all of it has. A background that stays behind says that an item moved, and not the camera.
struct SceneMotion {
  /// The finest level of the pyramid that has no more pixels than this is used.
  private static let mostPixels: Int = 10_000
  /// In that level's pixels: how far from the expected shift it looks, and when the key frame is renewed.
  private static let reach: Int = 12
  private static let keyDistance: Float = 2
  private static let leastCorrelation: Float = 0.6
  /// A frame that is this like the key frame at the expected shift needs no wide search.
  private static let sureCorrelation: Float = 0.9
  /// A block shows a shift if that changes its levels by this variance, which noise does not.
  private static let leastDifference: Float = 2.5
  /// With fewer blocks that could show a shift, the view is blank.
  private static let fewestBlocks: Int = 3
  /// The share of a shift's effect that a block shows if it has stayed, and if it has moved. One that shows
  /// something else altogether is at a half.
  private static let effect: (stayed: Float, moved: Float) = (0.2, 0.6)
  /// A clock that is drawn into the picture stays, and so may this share of the blocks.
  private static let mostStayed: Float = 0.15

  private var key: (fine: Miniature, coarse: Miniature)?
  /// Since the key frame, and since the last frame, in the level's pixels.
  private var shift: Point = .zero
  private var step: Point = .zero
  /// Whether the scene has been seen to move as a whole, and nothing has spoken against that since.
  private var isWhole: Bool = false

  /// The shift in pixels since the last frame, or nil if it is not known to be the scene's.
  mutating func measure(in pyramid: Pyramid) -> Point? {
    guard let level = pyramid.levels.firstIndex(where: { $0.size.area <= Self.mostPixels }),
      min(pyramid.levels[level].width, pyramid.levels[level].height) > 1
    else {
      return nil
    }
    let fine = Miniature(size: pyramid.levels[level].size, fill: pyramid.levels[level].copy)
    let now = (fine: fine, coarse: fine.halved)
    guard let key, key.fine.width == fine.width, key.fine.height == fine.height,
      let measured = Self.register(key, with: now, expecting: shift + step),
      Self.isTextured(fine),
      measured.length < Self.keyDistance || Self.hasMovedWhole(key.fine, to: fine, by: measured)
    else {
      self = SceneMotion()
      key = now
      return nil
    }
    let isFar = measured.length >= Self.keyDistance
    let told = isWhole ? shift : .zero
    isWhole = isWhole || isFar
    step = measured - shift
    shift = isFar ? .zero : measured
    if isFar { self.key = now }
    return isWhole ? (measured - told) * Float(1 << level) : nil
  }

  private static func register(
    _ key: (fine: Miniature, coarse: Miniature), with now: (fine: Miniature, coarse: Miniature),
    expecting expected: Point
  ) -> Point? {
    let around = SIMD2<Int>(expected / 2, rounding: .toNearestOrEven)
    let isAsExpected = key.coarse.compared(with: now.coarse, at: around).correlation > sureCorrelation
    let coarse = key.coarse.bestOffset(in: now.coarse, around: around, reach: isAsExpected ? 1 : reach / 2)
    let whole = key.fine.bestOffset(in: now.fine, around: coarse &* 2, reach: 1)
    func correlation(_ step: SIMD2<Int>) -> Float {
      key.fine.compared(with: now.fine, at: whole &+ step).correlation
    }
    let peak = correlation(.zero)
    guard peak > leastCorrelation else { return nil }
    /// The top of the parabola through the peak and its two neighbours.
    func fraction(along step: SIMD2<Int>) -> Float {
      let before = correlation(0 &- step)
      let after = correlation(step)
      let curvature = 2 * peak - before - after
      return curvature > 0 ? ((after - before) / (2 * curvature)).clamped(to: -1...1) : 0
    }
    return Point(whole) + Point(fraction(along: SIMD2(1, 0)), fraction(along: SIMD2(0, 1)))
  }

  private static func isTextured(_ now: Miniature) -> Bool {
    let blocks = now.blocks(spacing: Miniature.Block.side, margin: 0)
    let probe = Int(keyDistance)
    let textured = blocks.count { block in
      [SIMD2(probe, 0), SIMD2(0, probe)].contains {
        now.compared(with: now, at: $0, block: block).difference > leastDifference
      }
    }
    return textured >= fewestBlocks
  }

  private static func hasMovedWhole(_ key: Miniature, to now: Miniature, by shift: Point) -> Bool {
    let blocks = key.blocks(spacing: Miniature.Block.side, margin: 0)
    let picture = Pyramid()
    picture.build(from: key.pixels)
    let predicted = Miniature(size: key.pixels.size, along: Axes(origin: -shift), in: picture)
    let effects: [Float] = blocks.compactMap { block in
      let due = key.compared(with: predicted, block: block).difference
      guard due > leastDifference else { return nil }
      // By the law of cosines, the projection of the change that is seen on the change that is due.
      let seen = key.compared(with: now, block: block).difference
      let miss = predicted.compared(with: now, block: block).difference
      return (seen + due - miss) / (2 * due)
    }
    let stayed = Float(effects.count { $0 < effect.stayed })
    let moved = effects.count { $0 > effect.moved }
    return stayed <= mostStayed * Float(effects.count) && 2 * moved >= max(effects.count, 1)
  }
}
