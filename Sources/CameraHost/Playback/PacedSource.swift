import Pixels
import Posix

/// Frames that can be had at any time, over and over.
protocol Playback: AnyObject {
  /// The first frame's size.
  var size: PixelSize { get }
  var framesPerSecond: Double { get }

  /// Lends the next frame, or none if that one is bad.
  func withNextFrame(_ body: (RawFrame) -> Void) throws(CameraError)
}

/// The rate of files that name none.
let defaultFramesPerSecond: Double = 30

/// Plays frames at their own rate, as a device would deliver them.
final class PacedSource: FrameSource {
  private let playback: any Playback
  private var due: Instant = .now

  init(_ playback: any Playback) { self.playback = playback }

  var size: PixelSize { playback.size }
  var framesPerSecond: Double { playback.framesPerSecond }
  var mode: CameraMode? { nil }
  var patience: Duration? { nil }

  func nextFrame(stop: Alarm, deliver: (RawFrame, Instant) -> Void) throws(CameraError) -> Int {
    if stop.wait(until: due) { return 0 }
    let captured = Instant.now
    // Keeps to the beat, but does not rush to make up for a long delay.
    due = max(due + .seconds(1 / playback.framesPerSecond), captured)
    var bad = 1
    try playback.withNextFrame {
      bad = 0
      deliver($0, captured)
    }
    return bad
  }
}
