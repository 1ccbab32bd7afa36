import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing
import TextureSink

struct CameraTests {
  private let picture = Image.pattern(width: 101, height: 57)

  @Test func startGivesOneTextureOfTheRealSizeWithTheExactPixels() throws {
    let daemon = try Daemon.showing(picture)
    let client = try daemon.connect()
    #expect(try client.previewSize() == (1920, 1080))
    let started = Instant.now
    let texture = try #require(try client.call("startCamera").int)
    #expect(try client.startCamera() == texture)
    #expect(try client.previewSize() == (101, 57))

    let reader = try client.attach(textureID: texture)
    let first = try reader.nextImage()
    let second = try reader.nextImage(after: first.info.number)
    #expect(first.image == picture && second.image == picture)
    #expect(started < first.info.timestamp && first.info.timestamp < second.info.timestamp)
    #expect(second.info.timestamp <= .now)
  }

  @Test func firstClientDecidesTheOrientation() throws {
    let daemon = try Daemon.showing(picture)
    let (first, second) = (try daemon.connect(), try daemon.connect())
    try first.call("startCamera", ["rotation": 90, "mirror": true])
    let image = try second.attach(textureID: second.startCamera()).nextImage().image
    #expect(try second.previewSize() == (57, 101))
    #expect(image[5, 80] == picture[80, 5])
  }

  @Test func sharedCameraIsOpenOnlyWhileAClientWantsIt() throws {
    let daemon = try Daemon.playingClip()
    let (first, second) = (try daemon.connect(), try daemon.connect())
    #expect(daemon.cameraOpenCount == 0)
    let texture = try first.startCamera()
    #expect(try second.startCamera() == texture)
    #expect(daemon.cameraOpenCount == 1)

    let reader = try second.attach(textureID: texture)
    try first.stopCamera()
    let stopped = Instant.now
    try waitUntil("a later frame") { try reader.nextImage().info.timestamp > stopped }
    try second.stopCamera()
    #expect(daemon.cameraOpenCount == 0)
    #expect(daemon.process.children.isEmpty)
    try reader.waitUntilClosed()

    #expect(try first.startCamera() != texture)
    #expect(daemon.cameraOpenCount == 1)
    first.close()
    try waitUntil("the camera to close") { daemon.cameraOpenCount == 0 }
  }

  @Test func absentDeviceGivesNoCamera() throws {
    let daemon = try Daemon(cameras: ["/dev/bridged-test-absent"])
    let client = try daemon.connect()
    for _ in 0..<2 {
      let cure: ChannelValue = "plug in the camera, or check its cable"
      #expect(throws: MethodError(code: "no_camera", message: "No camera available", details: cure)) {
        try client.startCamera()
      }
    }
    #expect(try client.call("stopCamera") == .null)
  }

  @Test(
    .enabled(
      if: try !FileSystem.names(in: "/dev").contains { $0.hasPrefix("video") },
      "this machine has video devices"))
  func machineWithoutCamerasNeverFallsBackToTheDemo() throws {
    let daemon = try Daemon(cameras: [])
    #expect(try refusal { try daemon.connect().startCamera() } == "no_camera")
    #expect(try daemon.run("cameras").wait() == .exited(1))
  }

  @Test func clientChoosesAmongTheDaemonsCamerasButCannotNameAFile() throws {
    let folder = try TemporaryFolder()
    let paths = try ["listed.png", "other.png"].map { try folder.write(PNG.encode(picture), to: $0) }
    let daemon = try Daemon(cameras: ["demo", paths[0]], in: folder)
    let client = try daemon.connect()
    #expect(try client.listCameras().map(\.id) == ["demo", paths[0]])
    #expect(try refusal { try client.call("startCamera", ["device": .string(paths[1])]) } == "bad_arguments")
    try client.call("startCamera", ["device": .string(paths[0])])
    #expect(try client.previewSize() == (101, 57))
  }

  @Test func twoCamerasRunAtOnceForDifferentClients() throws {
    let folder = try TemporaryFolder()
    let pictures = [picture, Image.pattern(width: 40, height: 30)]
    let paths = try pictures.map { try folder.write(PNG.encode($0), to: "\($0.size).png") }
    let daemon = try Daemon(cameras: paths, in: folder)
    let clients = try paths.map { _ in try daemon.connect() }
    let textures = try zip(clients, paths).map {
      try #require($0.call("startCamera", ["device": .string($1)]).int)
    }
    #expect(textures[0] != textures[1])
    #expect(try zip(clients, textures).map { try $0.attach(textureID: $1).nextImage().image } == pictures)
  }

  @Test func filesHaveNoControlsAndAnAbsentDeviceCannotBeAsked() throws {
    let daemon = try Daemon(cameras: ["demo", "v4l2:bridged-test-absent"])
    let client = try daemon.connect()
    #expect(try client.controls().isEmpty && client.setControls([:]).isEmpty)
    #expect(try refusal { try client.setControls(["focus": 1]) } == "bad_arguments")
    #expect(try refusal { try client.controls(device: "v4l2:bridged-test-absent") } == "no_camera")
    #expect(try refusal { try client.controls(device: daemon.socketPath) } == "bad_arguments")
  }

  @Test(
    arguments: [
      (.null, "needs controls"), (["controls": 1], "must be a Map"), (["controls": [1: 1]], "must be a Map"),
      (["controls": ["focus": 0.5]], "not 0.5"), (["controls": [:], "device": 1], "device must be"),
      (["focus": 1], "unknown option"),
      (["controls": [:], "device": .string(String(repeating: "a", count: 4097))], "device must be"),
    ] as [(ChannelValue, String)])
  func malformedControlsAreRefusedWithTheCause(argument: ChannelValue, complaint: String) throws {
    let daemon = try Daemon.showingNothing()
    let error = try #require(throws: MethodError.self) { try daemon.connect().call("setControls", argument) }
    #expect(error.code == "bad_arguments" && error.description.contains(complaint), "\(error)")
  }

  @Test func attachNeedsThisConnectionsTextureAndAFreePlace() throws {
    let daemon = try Daemon.playingClip()
    let client = try daemon.connect()
    let texture = try client.startCamera()
    #expect(try refusal { try client.attach(textureID: texture + 1) } == "bad_arguments")
    #expect(try refusal { try daemon.connect().attach(textureID: texture) } == "bad_arguments")
    let readers = try (0..<8).map { _ in try client.attach(textureID: texture) }
    #expect(try refusal { try client.attach(textureID: texture) } == "limit_exceeded")
    withExtendedLifetime(readers) {}
  }

  @Test func lostCameraComesBackAndALargerOneNeedsANewRing() throws {
    let daemon = try Daemon.playingClip()
    let client = try daemon.connect()
    let texture = try client.startCamera()
    let reader = try client.attach(textureID: texture)
    try daemon.folder.write([], to: "clip.y4m")
    try client.firstEvent { if case .cameraLost = $0 { () } else { nil } }

    try daemon.folder.write(
      y4m("W640 H480 Cmono", frames: [Array(repeating: 235, count: 640 * 480)]), to: "clip.y4m")
    try client.firstEvent { $0 == .cameraResized(width: 640, height: 480) ? () : nil }
    try client.firstEvent { $0 == .cameraBack ? () : nil }
    try reader.waitUntilClosed()
    #expect(try client.previewSize() == (640, 480))
    #expect(try client.attach(textureID: texture).nextImage().image[639, 479] == [255, 255, 255, 255])
  }

  @Test func clientsLeaveNoDescriptorThreadOrProcessBehind() throws {
    let daemon = try Daemon.playingClip()
    let before = (files: daemon.process.openFiles, threads: daemon.process.threadCount)
    for round in 0..<9 {
      let client = try daemon.connect()
      _ = try client.attach(textureID: client.startCamera()).nextImage()
      if round % 3 == 0 { try client.stopCamera() }
      if round % 3 == 1 { _ = try client.analyzeImage(PNG.encode(picture)) }

      // This one sends a descriptor of its own, and leaves in the middle of starting.
      let hasty = try RawClient(daemon)
      try hasty.socket.sendAll(
        RawClient.frame(MethodCall("startCamera"), id: 1) + [1, 2], descriptors: [.memoryFile(named: "gift")])
    }
    try waitUntil("only \(before.files), not \(daemon.process.openFiles)") {
      daemon.process.openFiles == before.files && daemon.process.threadCount == before.threads
        && daemon.process.children.isEmpty
    }
  }
}
