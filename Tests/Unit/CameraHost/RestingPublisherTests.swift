import Pixels
import Posix
import TestSupport
import Testing

@testable import CameraHost

/// Which frames are converted, on a clock of the test's own at 30 fps.
final class RestingPublisherTests {
  private let scanner: ScanSink = ScanSink()
  private let sinks: FrameSinks
  private let publisher: FramePublisher
  private let empty: [UInt8]
  private let marked: [UInt8]
  private var frames: Int64 = 0

  init() throws {
    let sheet = Image.sheet(width: 160, height: 120)
    sinks = FrameSinks([scanner])
    publisher = try FramePublisher(
      sinks: sinks, sourceSize: sheet.size, orientation: .upright, framesPerSecond: 30)
    empty = try sheet.jpeg()
    marked = try Image.sheet(
      width: 160, height: 120, with: [(Zint.draw("DATAMATRIX", "1", module: 2), 70, 50)]
    ).jpeg()
  }

  /// Publishes a frame over and over to a scanner that keeps up. Returns which of them it got, from 0.
  private func play(_ jpeg: [UInt8], frames count: Int, foundCodes: Bool = false) throws -> [Int] {
    try (0..<count).filter { _ in
      frames += 1
      let number = try jpeg.withUnsafeBytes {
        try publisher.publish(
          RawFrame(.jpeg, size: publisher.format.size, bytes: $0),
          captured: Instant(microseconds: frames * 33_334))
      }
      guard scanner.ring?.latestFrame == number else { return false }
      scanner.demand.noteScan(foundCodes: foundCodes)
      return true
    }
  }

  @Test func stillViewIsSearchedAndThenScannedOnceASecond() throws {
    #expect(try play(empty, frames: 45).count == 45)
    _ = try play(empty, frames: 5)
    #expect(try play(empty, frames: 90).count == 3)
  }

  @Test(arguments: 60...62)
  func smallChangeEndsTheRestWithinThreeFramesAndForAFullSearch(restFrames: Int) throws {
    _ = try play(empty, frames: restFrames)
    let scanned = try play(marked, frames: 45)
    #expect(scanned.count >= 43 && scanned.suffix(43) == Array(2..<45))
  }

  @Test(arguments: 150...152)
  func previewedViewRestsTooAndItsFirstChangedFrameIsScanned(restFrames: Int) throws {
    let preview = PreviewSink()
    try sinks.add(preview)
    let reader = try preview.addReader()
    defer { withExtendedLifetime(reader) {} }
    #expect(try play(empty, frames: restFrames).count { $0 >= 60 } == 3)
    #expect(try play(marked, frames: 45).count == 45)
  }

  @Test func changeDuringASearchBeginsItAgain() throws {
    _ = try play(empty, frames: 40)
    #expect(try play(marked, frames: 45).count == 45)
  }

  @Test func codeInViewKeepsEveryFrameComing() throws {
    #expect(try play(marked, frames: 100, foundCodes: true).count == 100)
  }

  @Test(arguments: [false, true])
  func damageIsNoticedAndThenNoFramePassesUnseen(isScanning: Bool) throws {
    if !isScanning { sinks.remove(scanner) }
    _ = try play(empty, frames: 60)
    let damaged = Array(empty.dropLast(100))
    #expect(throws: ImageError.self) { try self.play(damaged, frames: 30) }
    for _ in 1...5 { #expect(throws: ImageError.self) { try self.play(damaged, frames: 1) } }
  }

  @Test func historyKeepsTheOldestFramesOfASlowScanAndTheNewest() throws {
    _ = try play(marked, frames: 30, foundCodes: true)
    let kept = (1...30).filter { scanner.history.frame(numbered: $0) != nil }
    #expect(kept == Array(1...7) + [30])
  }
}
