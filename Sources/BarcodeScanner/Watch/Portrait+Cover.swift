import BarcodeModel

/// Tells a symbol that has been covered from one that has been taken away.
///
/// Either changes a region of the wide shot. What an item leaves behind goes on seamlessly into the background. A hand
/// has a contour, and is smooth itself.
extension Portrait {
  /// A sample has changed if it differs by this many grey levels.
  private static let leastChange: Float = 14
  /// A cover is of one shade, to within this many grey levels. Other things that move are no part of it.
  private static let shadeTolerance: Float = 45
  /// The region's contour must be this many times as strong as the background's texture. What it has beyond that
  /// texture must be this share of what it had before.
  private static let leastContour: (overTexture: Float, ofBefore: Float) = (1.4, 0.35)
  /// This share of the close-up's blocks must have less than this share of the symbol's variance.
  private static let smoothness: (blocks: Float, variance: Float) = (0.4, 0.04)
  /// With less of the wide shot unchanged than this, too little of the region's edge can be seen.
  private static let leastUnchanged: Float = 0.15
  /// A picture in which no sample is lighter, or none darker, shows nothing at all.
  static let blind: (dark: Float, dazzled: Float) = (40, 250)
  /// A symbol may last have been read in nearly no light, so a fall of this many levels counts towards darkness.
  private static let leastDimming: Float = 2

  func isCovered(at corners: Quad, in pyramid: Pyramid) -> Bool {
    let now = Self.wideShot(of: pyramid)
    let samples = (0..<now.height).flatMap { y in (0..<now.width).map { x in SIMD2(x, y) } }
    func hasChanged(_ sample: SIMD2<Int>) -> Bool { abs(now[sample] - wideShot[sample]) >= Self.leastChange }
    let fewest = Self.leastUnchanged * Float(samples.count)
    let hasDimmed = Float(samples.count { wideShot[$0] - now[$0] < Self.leastDimming }) < fewest
    if hasDimmed, samples.allSatisfy({ now[$0] < Self.blind.dark }) { return true }
    guard Float(samples.count { !hasChanged($0) }) >= fewest else {
      return samples.allSatisfy { now[$0] > Self.blind.dazzled }
    }
    guard isSmooth(at: corners, in: pyramid) else { return false }

    // Flood fill from the symbol. Its own pattern is no contour, and may equal the cover here and there.
    let axes = Self.wideAxes(of: pyramid)
    let middle = SIMD2<Int>(axes.locate(corners.centre), rounding: .down)
    var isInRegion = samples.map { $0 == middle || corners.contains(axes[Point($0) + 0.5]) }
    var frontier = samples.indices.filter { isInRegion[$0] }.map { samples[$0] }
    let shades = frontier.map { now[$0] }.sorted()
    guard let shade = shades.dropFirst(shades.count / 2).first else { return false }
    var contour: (now: Float, before: Float, texture: Float) = (0, 0, 0)
    while let inner = frontier.popLast() {
      for step in [SIMD2(1, 0), SIMD2(-1, 0), SIMD2(0, 1), SIMD2(0, -1)] {
        let outer = inner &+ step
        guard (0..<now.width).contains(outer.x), (0..<now.height).contains(outer.y),
          !isInRegion[outer.y * now.width + outer.x]
        else { continue }
        if hasChanged(outer) {
          guard abs(now[outer] - shade) < Self.shadeTolerance else { continue }
          isInRegion[outer.y * now.width + outer.x] = true
          frontier.append(outer)
        } else if hasChanged(inner) {
          // An edge is blurred over two samples, so the contour is measured from a step farther in.
          let deeper = inner &- step
          contour.now += abs(now[deeper] - now[outer])
          contour.before += abs(wideShot[deeper] - wideShot[outer])
          contour.texture += abs(now[outer &+ step &* 2] - now[outer])
        }
      }
    }
    return contour.now > Self.leastContour.overTexture * contour.texture
      && contour.now - contour.texture > Self.leastContour.ofBefore * (contour.before - contour.texture)
  }

  private func isSmooth(at corners: Quad, in pyramid: Pyramid) -> Bool {
    let now = closeUp(at: corners, extra: 0, in: pyramid)
    let limit = Self.smoothness.variance * closeUp.variance
    let blocks = now.blocks(spacing: Miniature.Block.side, margin: Self.margin)
    let smooth = blocks.count { now.compared(with: now, block: $0).variances.x < limit }
    return Float(smooth) >= Self.smoothness.blocks * Float(blocks.count)
  }
}
