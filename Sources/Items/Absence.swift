/// Counts the seconds for which an item has not been seen, and decides when it has gone.
struct Absence {
  /// What lies in front of an item's place for this long has taken that place.
  private static let longestCover: Double = 10
  /// A hand that is still coming down can pass for something else for this long.
  private static let longestDoubt: Double = 0.4
  /// How long an item is remembered while the camera looks elsewhere. Errors in its place add up meanwhile.
  private static let longestLookAway: Double = 60
  /// An item that stood through a pause is found within this much searching.
  private static let searchAfterPause: Double = 0.3
  /// A place that has shown something else for this long is no longer watched, which would cost every frame.
  private static let longestWatch: Double = 1.5

  /// While its place showed something else, or it was beyond an edge.
  var missing: Double = 0
  /// While the camera had turned from its place.
  var lookedAway: Double = 0
  var covered: Double = 0
  /// While the camera was closed. That counts as missing if it is not there afterwards.
  var paused: Double = 0

  /// What comes once its place has shown something else covers only that.
  var mayBeCovered: Bool { covered <= Self.longestCover && missing < Self.longestDoubt }
  var isTooLongToKnowAgain: Bool { missing > Self.longestWatch }

  func hasGone(forgetAfter: Double) -> Bool {
    let known = missing + (missing >= Self.searchAfterPause ? paused : 0)
    return known >= forgetAfter || (lookedAway > Self.longestLookAway && known + lookedAway >= forgetAfter)
  }
}
