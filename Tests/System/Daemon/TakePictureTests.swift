import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

struct TakePictureTests {
  private static let frameCount: Int = 20

  private let daemon: Daemon
  private let client: BridgeClient

  /// Each frame has the same code, on a ground whose grey tells the frame's number.
  init() throws {
    let label = Image.sheet(width: 140, height: 140, with: [(try Zint.draw("QRCODE", "ticket"), 28, 28)])
    let frames = (0..<Self.frameCount).map { index in
      Image(size: PixelSize(width: 320, height: 240), format: .gray) { frame in
        frame.fill(UInt8(Self.ground(ofFrame: index + 1)))
        label.withView { $0.copy(to: frame.cropped(x: 10..<150, y: 10..<150)) }
      }.pixels
    }
    daemon = try Daemon(playing: y4m("W320 H240 Cmono XCOLORRANGE=FULL", frames: frames), named: "clip.y4m")
    client = try daemon.connect()
  }

  private static func ground(ofFrame number: Int) -> Int { 40 + (number - 1) % frameCount * 10 }

  private func expectGround(of picture: CameraPicture, toBeOfFrame number: Int) throws {
    let image = try Image(decoding: picture.bytes)
    #expect(picture.frame == number)
    #expect(image.size == PixelSize(width: picture.width, height: picture.height))
    #expect(abs(Int(image[picture.width - 1, picture.height - 1][0]) - Self.ground(ofFrame: number)) <= 2)
  }

  private func nextDetectedFrame() throws -> Int {
    try #require(client.nextBarcodes().first?.sighting?.frame)
  }

  @Test func pictureStraightAfterTheStartIsOfTheFrameThatItNames() throws {
    try client.startCamera()
    let picture = try #require(try client.takePicture())
    #expect([picture.width, picture.height] == [320, 240])
    try expectGround(of: picture, toBeOfFrame: picture.frame)
  }

  @Test func frameOfADetectionOutlastsAnotherClientsManyDetections() throws {
    try client.startCamera(scan: ScanOptions(report: .once))
    let frame = try nextDetectedFrame()
    let other = try daemon.connect()
    try other.startCamera()
    for _ in 1...40 { _ = try other.nextBarcodes() }
    try expectGround(of: #require(try client.takePicture(PictureOptions(frame: frame))), toBeOfFrame: frame)
  }

  @Test func frameThatEndedStopAfterFirstIsKeptUntilTheNextStart() throws {
    try client.call("startCamera", ["stopAfterFirst": true])
    let frame = try nextDetectedFrame()
    try client.stopCamera()
    try expectGround(of: #require(try client.takePicture(PictureOptions(frame: frame))), toBeOfFrame: frame)
    #expect(try client.takePicture() == nil)
    #expect(try daemon.connect().takePicture(PictureOptions(frame: frame)) == nil)

    try client.call("startCamera", ["scanning": false])
    try client.stopCamera()
    #expect(try client.takePicture(PictureOptions(frame: frame)) == nil)
  }

  @Test func frameThatIsNoLongerKeptGivesNoPicture() throws {
    try client.startCamera()
    let frames = try (0...16).map { _ in try nextDetectedFrame() }
    #expect(try client.takePicture(PictureOptions(frame: frames[0])) == nil)
  }

  @Test func frameOfAnEarlierStartIsNotMistakenForTheOneWithItsNumber() throws {
    let sightings = try (1...2).map { _ in
      try client.stopCamera()
      try client.startCamera(scan: ScanOptions(report: .once))
      return try #require(client.nextBarcodes().first?.sighting)
    }
    var stale = PictureOptions(of: sightings[0])
    stale.frame = sightings[1].frame
    #expect(try client.takePicture(stale) == nil)
    #expect(try client.takePicture(PictureOptions(of: sightings[1]))?.frame == sightings[1].frame)
  }

  @Test func heldFrameGivesPicturesWithOptionsUntilTheNextStart() throws {
    try client.call("startCamera", ["scanning": false])
    #expect(try client.call("takePicture", ["hold": true]) == .null)
    try client.stopCamera()
    var options = PictureOptions()
    options.maxWidth = 160
    let small = try #require(try client.takePicture(options))
    #expect(small.width == 160)
    try expectGround(of: #require(try client.takePicture()), toBeOfFrame: small.frame)
    try client.startCamera()
    try client.stopCamera()
    #expect(try client.takePicture() == nil)
  }

  @Test(arguments: [0, 90], [nil, false, true])
  func pictureIsTurnedAsTheTextureAndMirroredAsAsked(rotation: Int, mirror: Bool?) throws {
    try client.call("startCamera", ["rotation": ChannelValue(rotation), "mirror": true])
    let seen = try #require(client.nextBarcodes().first).corners.centre
    var options = PictureOptions()
    options.isMirrored = mirror
    let picture = try #require(try client.takePicture(options))
    #expect(try (picture.width, picture.height) == client.previewSize())
    let found = try #require(client.analyzeImage(picture.bytes).first).corners
    #expect(found.isMirrored == (mirror ?? true))
    let expectedX = mirror == false ? Float(picture.width) - seen.x : seen.x
    #expect(abs(found.centre.x - expectedX) < 3 && abs(found.centre.y - seen.y) < 3)
  }

  @Test func sizeAndQualityAreAsAskedWithoutScanning() throws {
    try client.call("startCamera", ["scanning": false])
    var options = PictureOptions()
    options.maxWidth = 1000
    options.maxHeight = 120
    let fine = try #require(try client.takePicture(options))
    #expect([fine.width, fine.height] == [160, 120])
    try expectGround(of: fine, toBeOfFrame: fine.frame)
    options.quality = 5
    #expect(try #require(try client.takePicture(options)).bytes.count < fine.bytes.count / 2)
  }

  @Test func laterCallsWaitForThePicture() throws {
    let raw = try RawClient(daemon)
    let calls = ["startCamera", "takePicture", "stopCamera"].enumerated()
    try raw.send(calls.flatMap { RawClient.frame(MethodCall($1), id: UInt32($0 + 1)) })
    let replies = try calls.map { _ in try #require(try raw.nextReply()) }
    #expect(replies.map(\.id) == [1, 2, 3])
    #expect(try replies[1].response.result(of: "takePicture")["width"] == 320)
  }

  @Test func lostCameraGivesNoPicture() throws {
    try client.startCamera()
    try daemon.folder.write([], to: "clip.y4m")
    try client.firstEvent { if case .cameraLost = $0 { () } else { nil } }
    #expect(try client.takePicture() == nil)
  }

  @Test(
    arguments: [["quality": 0], ["quality": 101], ["maxWidth": 0], ["frame": "7"], ["size": 1], 5]
      as [ChannelValue])
  func badOptionsAreRefused(options: ChannelValue) throws {
    #expect(try refusal { try client.call("takePicture", options) } == "bad_arguments")
  }
}
