import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

/// A webcam's frames while the view is still and nobody watches.
struct RestTests {
  private let empty: [UInt8]
  private let label: [UInt8]
  private let daemon: Daemon
  private let client: BridgeClient

  init() throws {
    label = try Label.picture().jpeg()
    empty = try Image.sheet(width: 320, height: 240).jpeg()
    daemon = try Daemon(playing: empty, named: "clip.mjpeg")
    client = try daemon.connect()
  }

  /// In place, so that the camera is never lost. Whatever follows a picture's end is passed over.
  private func show(_ jpeg: [UInt8]) throws {
    let padding = [UInt8](repeating: 0, count: max(0, label.count - jpeg.count))
    try Descriptor.open(daemon.folder["clip.mjpeg"], for: .device).write(jpeg + padding)
  }

  /// The scans that are made while the camera delivers `count` more frames.
  private func scans(overFrames count: Int) throws -> Int {
    let before = try client.status().activity
    try waitUntil("\(count) frames") {
      try client.status().activity.framesCaptured >= before.framesCaptured + count
    }
    return try client.status().activity.framesScanned - before.framesScanned
  }

  private func waitForRest() throws {
    try waitUntil("a thorough search") { try client.status().activity.framesScanned >= 45 }
    try waitUntil("the scans to thin out") { try scans(overFrames: 20) <= 2 }
  }

  @Test func codeThatAppearsIsReportedInEveryScanForAsLongAsItStays() throws {
    try client.startCamera()
    try waitForRest()
    try show(label)
    _ = try client.nextBarcodes()
    // At rest these would take longer than a test waits.
    let deadline = Instant.now + patience
    for _ in 1...120 { try #require(try client.nextBarcodes { _ in true }.count == 1 && .now < deadline) }
  }

  @Test func previewOrPictureGetsFramesOfARestingCamera() throws {
    let texture = try client.startCamera()
    try waitForRest()
    #expect(try client.takePicture()?.width == 320)
    let reader = try client.attach(textureID: texture)
    var last = try reader.nextImage().info.number
    try waitUntil("two frames in a row") {
      let next = try reader.nextImage(after: last).info.number
      defer { last = next }
      return next == last + 1
    }
  }

  @Test func timeAtRestCountsAsOutOfView() throws {
    try show(label)
    try client.call("startCamera", ["report": "once", "forgetAfterMs": 3000])
    _ = try client.nextBarcodes()
    try show(empty)
    try waitForRest()
    _ = try scans(overFrames: 90)
    try show(label)
    #expect(try client.nextBarcodes().map(\.text) == [Label.text])
  }
}
