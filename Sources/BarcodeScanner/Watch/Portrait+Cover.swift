import BarcodeModel

/// Tells a symbol that has been covered from one that has been taken away.
///
/// Either changes a region of the wide shot. What an item leaves behind goes on seamlessly into the background. A hand
/// has a contour, and is smooth itself.
extension Portrait {
  /// A sample has changed if it differs by this many grey levels.
  private static let leastChange: Float = 14
  /// A cover is of one shade, to within this many grey levels. Other things that move are no part of it.
  private static let shadeTolerance: Float = 30
  /// Steps and changes of up to this many grey levels are noise.
  private static let noise: Float = 4
  /// A contour is this many times as strong as the texture within it, and keeps this share of what it was.
  private static let leastContour: (overInside: Float, ofBefore: Float) = (3, 0.35)
  /// A background's grain gives a few votes by chance.
  private static let strayVotes: Int = 4
  /// This share of the close-up's blocks must have less than this share of the symbol's variance.
  private static let smoothness: (blocks: Float, variance: Float) = (0.4, 0.04)
  /// With less of the wide shot unchanged than this, too little of the region's edge can be seen.
  private static let leastUnchanged: Float = 0.15
  /// A picture in which no sample is lighter, or none darker, shows nothing at all.
  static let blind: (dark: Float, dazzled: Float) = (40, 250)
  /// A symbol may last have been read in nearly no light, so in the dark this many levels are a change.
  private static let leastChangeInDark: Float = 2
  /// A close-up with less variance than this is lost in the noise, so that its going would not show.
  private static let faintVariance: Float = 9

  func isCovered(at corners: Quad, in pyramid: Pyramid) -> Bool {
    let now = Self.wideShot(of: pyramid)
    let samples = (0..<now.height).flatMap { y in (0..<now.width).map { x in SIMD2(x, y) } }
    let isDark = samples.allSatisfy { now[$0] < Self.blind.dark }
    if isDark, closeUp.variance < Self.faintVariance { return true }
    let leastChange = isDark ? Self.leastChangeInDark : Self.leastChange
    func change(_ sample: SIMD2<Int>) -> Float { abs(now[sample] - wideShot[sample]) }
    let slightChanges = samples.map(change).filter { $0 < leastChange }.sorted()
    guard Float(slightChanges.count) >= Self.leastUnchanged * Float(samples.count) else {
      return isDark || samples.allSatisfy { now[$0] > Self.blind.dazzled }
    }
    guard isSmooth(at: corners, in: pyramid) else { return false }

    // Flood fill from the symbol. Its own pattern is no contour, and may equal the cover here and there.
    let axes = Self.wideAxes(of: pyramid)
    let middle = SIMD2<Int>(axes.locate(corners.centre), rounding: .down)
    var isInRegion = samples.map { $0 == middle || corners.contains(axes[Point($0) + 0.5]) }
    var frontier = samples.indices.filter { isInRegion[$0] }.map { samples[$0] }
    let shades = frontier.map { now[$0] }.sorted()
    guard let shade = shades.dropFirst(shades.count / 2).first else { return false }
    let usualChange = slightChanges[slightChanges.count / 2]
    var votes = 0
    while let inner = frontier.popLast() {
      for way in [SIMD2(1, 0), SIMD2(-1, 0), SIMD2(0, 1), SIMD2(0, -1)] {
        let outer = inner &+ way
        guard (0..<now.width).contains(outer.x), (0..<now.height).contains(outer.y),
          !isInRegion[outer.y * now.width + outer.x]
        else { continue }
        if change(outer) >= leastChange, abs(now[outer] - shade) < Self.shadeTolerance {
          isInRegion[outer.y * now.width + outer.x] = true
          frontier.append(outer)
        } else if change(inner) >= leastChange {
          // A sample on the edge is a mix of both sides.
          let beyond = change(outer) >= leastChange ? outer &+ way : outer
          // Where the background had nearly the cover's grey, the change fades and the cover goes on.
          let changeBeyond = (0..<3).reduce(0) { $0 + change(beyond &+ way &* $1) } / 3
          if changeBeyond < usualChange + Self.noise { votes += vote(at: beyond, outwards: way, in: now) }
        }
      }
    }
    return votes > Self.strayVotes
  }

  /// 1 where the region's edge shows a contour, -1 where one has gone, and 0 where it shows only texture. Strength does
  /// not count, since a label's outline is far stronger than a hand's. An edge is blurred over two samples.
  private func vote(at outside: SIMD2<Int>, outwards way: SIMD2<Int>, in now: Miniature) -> Int {
    func step(from offset: Int, in shot: Miniature) -> Float {
      abs(shot[outside &+ way &* offset] - shot[outside &+ way &* (offset + 2)])
    }
    let texture = (outside: step(from: 0, in: now), inside: step(from: -4, in: now))
    let edge = (now: step(from: -2, in: now), before: step(from: -2, in: wideShot))
    guard edge.now > Self.leastContour.ofBefore * edge.before else {
      return edge.before > texture.outside + Self.noise ? -1 : 0
    }
    return edge.now > max(texture.outside, Self.leastContour.overInside * texture.inside) + Self.noise ? 1 : 0
  }

  private func isSmooth(at corners: Quad, in pyramid: Pyramid) -> Bool {
    let now = closeUp(at: corners, extra: 0, in: pyramid)
    let limit = Self.smoothness.variance * closeUp.variance
    let blocks = now.blocks(spacing: Miniature.Block.side, margin: Self.margin)
    let smooth = blocks.count { now.compared(with: now, block: $0).variances.x < limit }
    return Float(smooth) >= Self.smoothness.blocks * Float(blocks.count)
  }
}
