import BarcodeModel

/// Gathers what one frame says about items, beyond the values that it has read.
struct Watch {
  /// For this many seconds after it was last seen, a symbol is also looked for far from its course.
  private static let chaseTime: Double = 0.15
  /// A symbol that went faster than this many of its lengths a second has not been covered, but has left.
  private static let restingSpeed: Float = 1

  let pyramid: Pyramid
  let read: [Barcode]
  let sceneShift: Point
  /// In microseconds.
  let timestamp: Int

  var circumstances: [Circumstances] {
    guard !read.isEmpty else { return [] }
    let wideShot = Portrait.wideShot(of: pyramid)
    return read.enumerated().map { index, barcode in
      Circumstances(
        appearance: index < Lookout.maxCount
          ? Portrait.appearance(of: barcode, in: pyramid, wideShot: wideShot) : nil,
        margin: AddOnMargin(beside: barcode, in: pyramid))
    }
  }

  func glimpse(for lookout: Lookout) -> Glimpse? {
    let last = lookout.course.corners.shifted(by: sceneShift)
    let time = Double(timestamp) / 1e6
    let expected = last.shifted(by: lookout.course.advance(by: time))
    guard !isRead(expected), pyramid.contains(last.centre), let portrait = Portrait(lookout.appearance) else {
      return nil
    }
    if let place = portrait.find(near: expected, in: pyramid) { return .showing(place) }
    if time - lookout.course.time < Self.chaseTime {
      let guess = portrait.likeliestPlace(around: last, in: pyramid)
      if !isRead(guess), let place = portrait.find(near: guess, in: pyramid) { return .showing(place) }
    }
    guard lookout.course.velocity.length < Self.restingSpeed * last.across.length else { return nil }
    return portrait.isCovered(at: last, in: pyramid) ? .covered : nil
  }

  private func isRead(_ place: Quad) -> Bool { read.contains { $0.corners.contains(place.centre) } }
}
