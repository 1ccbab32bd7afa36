import BridgeClient
import Pixels
import TestSupport
import Testing

struct SizedPreviewTests {
  @Test(arguments: ["clip.mjpeg", "picture.png"], [0, 90])
  func readersOfSeveralSizesSeeTheSamePicture(file: String, rotation: Int) throws {
    let picture = try Label.picture()
    let daemon = try Daemon(
      playing: file.hasSuffix("png") ? PNG.encode(picture) : picture.jpeg(), named: file)
    let client = try daemon.connect()
    let texture = try #require(client.call("startCamera", ["rotation": ChannelValue(rotation)]).int)
    let half = try client.attach(textureID: texture, maxWidth: 160, maxHeight: 160)
    let roomy = try client.attach(textureID: texture, maxWidth: nil, maxHeight: 5000)
    let full = try client.attach(textureID: texture).nextImage().image
    #expect(try roomy.nextImage().image == full)

    let small = try half.nextImage().image
    try #require(small.size == PixelSize(width: full.size.width / 2, height: full.size.height / 2))
    // The label's modules begin on even pixels, so halving it blends none.
    let worst = (0..<small.size.area).map { index in
      let (x, y) = index.quotientAndRemainder(dividingBy: small.size.height)
      return abs(Int(small[x, y][1]) - Int(full[2 * x, 2 * y][1]))
    }.max()
    #expect(try #require(worst) <= 16)

    #expect(try client.previewSize() == (full.size.width, full.size.height))
    let centre = try #require(client.nextBarcodes().first).corners.centre
    let expected: Point = rotation == 0 ? [123, 103] : [137, 123]
    #expect(abs(centre.x - expected.x) < 3 && abs(centre.y - expected.y) < 3)
  }

  @Test func readersOfAllSizesShareOneLimit() throws {
    let daemon = try Daemon.showingNothing()
    let client = try daemon.connect()
    let texture = try client.startCamera()
    let viewers = try (1...16).map { _ in try daemon.connect() }
    var readers = try zip(viewers, 1...16).map { viewer, width in
      try viewer.attach(textureID: viewer.startCamera(), maxWidth: width, maxHeight: nil)
    }
    for viewer in viewers { try viewer.stopCamera() }
    #expect(try readers.map { try $0.nextImage().info.width } == Array(1...16))
    #expect(try refusal { try client.attach(textureID: texture) } == "limit_exceeded")
    readers.removeLast()
    try waitUntil("room for a reader") { try refusal { try client.attach(textureID: texture) } == nil }
    try client.stopCamera()
    for reader in readers { try reader.waitUntilClosed() }
  }

  @Test func smallRingThatANewShapeOutgrowsCloses() throws {
    func clip(width: Int, height: Int) -> [UInt8] {
      y4m("W\(width) H\(height) Cmono", frames: [Array(repeating: 99, count: width * height)])
    }
    let daemon = try Daemon(playing: clip(width: 640, height: 320), named: "clip.y4m")
    let client = try daemon.connect()
    let texture = try client.startCamera()
    let reader = try client.attach(textureID: texture, maxWidth: 200, maxHeight: nil)
    #expect(try reader.nextImage().info.height == 100)
    try daemon.folder.write(clip(width: 200, height: 400), to: "clip.y4m")
    try client.firstEvent { $0 == .cameraResized(width: 200, height: 400) ? () : nil }
    try reader.waitUntilClosed()
    #expect(
      try client.attach(textureID: texture, maxWidth: 200, maxHeight: nil).nextImage().info.height == 400)
  }

  @Test(
    arguments: [["id": 2], ["maxWidth": 9], ["id": 1, "maxWidth": 0], ["id": 1, "width": 9]] as [ChannelValue]
  )
  func badRequestsAreRefused(request: ChannelValue) throws {
    let daemon = try Daemon.showingNothing()
    let client = try daemon.connect()
    try #require(client.startCamera() == 1)
    #expect(try refusal { try client.call("attach", request, on: Channel.texture) } == "bad_arguments")
    withExtendedLifetime(daemon) {}
  }
}
