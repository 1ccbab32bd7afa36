import BarcodeModel

/// Two values that were each verified on the same bars. At most one of them is there.
enum Conflict {
  /// The other is spelt by a part of its bars.
  case firstWins, secondWins
  case neitherWins

  /// A part of a symbol is shorter than this share of it. Lengths that are nearer count as the same.
  private static let partShare: Float = 0.9
  /// The cosine of the widest angle between two outlines of the same bars.
  private static let leastAlignment: Float = 0.95
  /// Printed digits part two retail codes, so outlines within this share of their length lie on the same bars.
  private static let retailGap: Float = 0.03

  /// Nil if the two can both be there.
  init?(between first: Barcode, and second: Barcode) {
    guard FormatSet.linear.has(first.format), FormatSet.linear.has(second.format),
      !first.hasSameValue(as: second),
      abs(first.corners.across.unit.dot(second.corners.across.unit)) > Self.leastAlignment
    else { return nil }
    if Self.isPart(second.corners, of: first.corners) {
      self = .firstWins
    } else if Self.isPart(first.corners, of: second.corners) {
      self = .secondWins
    } else if Self.areAlike(ZBar.spelling(of: first), ZBar.spelling(of: second)),
      Self.shareBars(first, second)
    {
      self = .neitherWins
    } else {
      return nil
    }
  }

  private static func isPart(_ part: Quad, of whole: Quad) -> Bool {
    part.across.length < partShare * whole.across.length && whole.contains(part.centre)
      && part.down.length > whole.down.length / 2
  }

  /// Damage changes a few characters. Values that differ all along are neighbours whose outlines ran together.
  static func areAlike(_ first: [UInt8], _ second: [UInt8]) -> Bool {
    2 * zip(first, second).count { $0 == $1 } >= max(first.count, second.count)
  }

  private static func shareBars(_ first: Barcode, _ second: Barcode) -> Bool {
    let length = first.corners.across.length
    let offset = second.corners.centre - first.corners.centre
    guard abs(offset.dot(first.corners.across.unit)) < (1 - partShare) * length else { return false }
    let heights = Point(first.corners.down.length, second.corners.down.length)
    let distance = abs(offset.dot(first.corners.down.unit))
    // Other formats are stacked with no gap, so there one outline must reach the other's middle.
    guard first.format.isRetail else { return distance < heights.min() / 2 }
    return distance - heights.sum() / 2 < retailGap * length
  }
}
