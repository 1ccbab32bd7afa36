/// What is known of a newcomer that may not be an item of its own.
struct Doubt {
  /// When and where it was first read.
  let since: Double
  let origin: Quad
  var reads: Int = 1
}
