import BarcodeModel

/// Gathers what one frame says about items, beyond the values that it has read.
struct Watch {
  /// A symbol may have gone on as before, or a hand may have stopped it or snatched it away.
  private static let paces: [Float] = [1, 0, 2.5, 4]
  /// A symbol that went faster than this many of its lengths a second has not been covered, but has left.
  private static let restingSpeed: Float = 1

  let pyramid: Pyramid
  let read: [Barcode]
  let sceneShift: Point
  /// In microseconds.
  let timestamp: Int

  var circumstances: [Circumstances] {
    let wideShot = read.isEmpty ? [] : Portrait.wideShot(of: pyramid)
    return read.enumerated().map { index, barcode in
      Circumstances(
        appearance: index < Lookout.maxCount
          ? Portrait.appearance(of: barcode, in: pyramid, wideShot: wideShot) : nil,
        margin: AddOnMargin(beside: barcode, in: pyramid))
    }
  }

  func glimpse(for lookout: Lookout) -> Glimpse? {
    let last = lookout.course.corners.shifted(by: sceneShift)
    let advance = lookout.course.advance(by: Double(timestamp) / 1e6)
    func isRead(_ shift: Point) -> Bool { read.contains { $0.corners.contains(last.centre + shift) } }
    guard !isRead(advance), pyramid.contains(last.centre), let portrait = Portrait(lookout.appearance) else {
      return nil
    }
    var searched: [Point] = []
    for shift in Self.paces.map({ advance * $0 }) {
      let isNew = searched.allSatisfy { ($0 - shift).length > Portrait.searchRadius * last.across.length }
      guard isNew, !isRead(shift) else { continue }
      if let place = portrait.find(near: last.shifted(by: shift), in: pyramid) { return .showing(place) }
      searched.append(shift)
    }
    guard lookout.course.velocity.length < Self.restingSpeed * last.across.length else { return nil }
    return portrait.isCovered(at: last, in: pyramid) ? .covered : nil
  }
}
