import Pixels
import Posix

/// Tells from thumbnails whether the view has changed.
struct ChangeWatch {
  /// Every third frame at 30 fps. That leaves 60 ms to decode and scan a code that has just appeared,
  /// for it to be reported within 150 ms.
  private static let interval: Duration = .milliseconds(90)
  /// In grey levels of a block's mean. Sensor noise of σ = 5 moves none of a 1080p frame's blocks as much.
  /// A noisier view seems to keep changing, and so keeps the frames that the scanner pools against noise.
  private static let leastChange: UInt8 = 6

  /// The view at the last change, so that a slow drift adds up.
  private var reference: Thumbnail?
  private var lastLook: Instant?

  func isDue(at moment: Instant) -> Bool { lastLook.map { moment - $0 >= Self.interval } ?? true }

  mutating func seesChange(in thumbnail: Thumbnail, at moment: Instant) -> Bool {
    lastLook = moment
    if let reference, thumbnail.difference(from: reference) < Self.leastChange { return false }
    reference = thumbnail
    return true
  }
}
