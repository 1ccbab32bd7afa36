/// What the items in view say about the places of those that the camera has turned from.
struct Survey {
  /// A camera turns or zooms by less than this share from frame to frame. More is the item's own doing.
  private static let greatestChange: Float = 0.05

  private var errors: [Point] = []
  /// Each is a turn and a zoom as one complex number, less 1.
  private var changes: [Point] = []

  /// An item that the camera has come back to shows how far the places have drifted.
  mutating func add(returned outline: Quad, expected: Quad) {
    errors.append(outline.centre - expected.centre)
  }

  /// An item that stays in view shows how the camera turns and zooms, which the scene's shift leaves out.
  mutating func add(followed outline: Quad, from last: Quad) {
    let before = last.across
    let ratio = Point(before.dot(outline.across), before.cross(outline.across)) / max(before.dot(before), 1)
    let change = ratio - Point(1, 0)
    if change.length < Self.greatestChange { changes.append(change) }
  }

  /// How far an item at this place is to be moved.
  func correction(at place: Point, in view: View) -> Point {
    func mean(_ points: [Point]) -> Point { points.reduce(.zero, +) / Float(max(points.count, 1)) }
    let change = mean(changes)
    let lever = place - view.size / 2
    return mean(errors) + lever * change.x + lever.perpendicular * change.y
  }
}
