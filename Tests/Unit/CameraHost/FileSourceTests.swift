import Pixels
import Posix
import TestSupport
import Testing
import TextureSink

@testable import CameraHost

struct FileSourceTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  /// The texture's first frames, through the same publisher as a device's.
  private func play(_ path: String, frames count: Int, orientation: Orientation = .upright) throws -> [Image]
  {
    let source = try CameraSource(argument: path).open(CameraSettings())
    let previews = PreviewSink()
    let publisher = try FramePublisher(
      sinks: FrameSinks([previews]), sourceSize: source.size, orientation: orientation, framesPerSecond: 30)
    let stop = try Alarm()
    var images: [Result<Image, any Error>] = []
    try waitUntil("\(count) frames") {
      try source.nextFrame(stop: stop) { frame, captured in
        images.append(
          Result {
            _ = try publisher.prepare(for: frame.size, framesPerSecond: 30)
            let reader = try RingReader(previews.addReader())
            return try reader.nextImage(after: publisher.publish(frame, captured: captured) - 1).image
          })
      }
      return images.count == count
    }
    return try images.map { try $0.get() }
  }

  private func flat(_ level: UInt8, width: Int = 16) -> Image {
    Image(size: PixelSize(width: width, height: 8), format: .gray) { $0.fill(level) }
  }

  @Test func pictureRepeatsExactly() throws {
    let picture = Image.pattern(width: 33, height: 17)
    #expect(try play(folder.write(PNG.encode(picture), to: "a.png"), frames: 2) == [picture, picture])
  }

  @Test func framesAreTurnedOnTheirWayIntoTheRing() throws {
    let picture = Image.pattern(width: 33, height: 17)
    let orientation = Orientation(rotation: .quarter, isMirrored: true)
    let frames = try play(folder.write(PNG.encode(picture), to: "a.png"), frames: 1, orientation: orientation)
    #expect(frames == [picture.turned(orientation)])
  }

  @Test func folderLoopsInNumberOrderPastBadFilesAndNewSizes() throws {
    let pictures = [flat(10), flat(20, width: 9000), flat(30, width: 4)]
    for (name, picture) in zip(["1.png", "2.PNG", "10.png"], pictures) {
      try folder.write(PNG.encode(picture), to: name)
    }
    try folder.write([1, 2, 3], to: "3.png")
    try folder.write(PNG.encode(flat(99)), to: "0.txt")
    #expect(try play(folder.path, frames: 4) == (pictures + [pictures[0]]).map { $0.converted(to: .rgba) })
  }

  @Test(arguments: [("", 8), ("C420jpeg", 8), ("C422", 12), ("C444", 18), ("Cmono", 0)])
  func y4mLoopsOverItsWholeFrames(space: String, chromaBytes: Int) throws {
    let frames = [16, 235, 99].map {
      [UInt8](repeating: $0, count: 9) + repeatElement(128, count: chromaBytes)
    }
    let clip = try folder.write(y4m("W3 H3 F500:1 \(space)", frames: frames).dropLast(), to: "a.y4m")
    #expect(
      try play(clip, frames: 3).map { $0[2, 2] } == [[0, 0, 0, 255], [255, 255, 255, 255], [0, 0, 0, 255]])
  }

  @Test func y4mHonoursItsRangeAndRate() throws {
    let clip = try folder.write(y4m("W1 H1 F25:2 Cmono XCOLORRANGE=FULL", frames: [[16]]), to: "a.y4m")
    #expect(try play(clip, frames: 1)[0].pixels == [16, 16, 16, 255])
    let mode = CameraMode(format: "file", size: PixelSize(width: 1, height: 1), framesPerSecond: 12.5)
    #expect(try CameraSource(argument: clip).describe().modes == [mode])
  }

  @Test func mjpegLoopsPastBoundariesAndCutFrames() throws {
    let (dark, light) = (try flat(40).jpeg(), try flat(200).jpeg())
    // The gap is longer than the clip is read at a time.
    let gap = Array("\r\n--boundary\r\n".utf8) + [UInt8](repeating: 0, count: (512 << 10) - 100)
    let clip = try folder.write(
      [dark, gap, light, dark.dropLast(6), light, dark.dropLast(6)].flatMap(\.self), to: "a.mjpeg")
    #expect(try play(clip, frames: 4).map { $0[0, 0][0] } == [40, 200, 200, 40])
  }

  @Test func mjpegPlaysFramesThatLackTheirEndMarkers() throws {
    let frames = try [40, 120, 200].flatMap { try flat($0).jpeg().dropLast(2) }
    #expect(
      try play(folder.write(frames, to: "a.mjpeg"), frames: 4).map { $0[0, 0][0] } == [40, 120, 200, 40])
  }

  @Test func mjpegGoesOnAfterAFrameCutAnywhere() throws {
    let (dark, light) = (try flat(40).jpeg(), try flat(200).jpeg())
    for count in 3..<dark.count - 2 {
      let clip = try MJPEGClip(path: folder.write(dark.prefix(count) + light + light, to: "a.mjpeg"))
      var luma = flat(0)
      try clip.withNextFrame { frame in
        guard frame.size == luma.size else { return }
        try? luma.withMutableView { try FrameConverter().convert(frame, luma: $0, rgba: nil) }
      }
      try #require(luma == flat(200), "cut at \(count)")
    }
  }

  @Test func demoMoves() throws {
    let frames = try play("demo", frames: 2)
    #expect(frames[0].size == PixelSize(width: 1920, height: 1080))
    let isStill = frames[0] == frames[1]
    #expect(!isStill)
  }

  @Test(arguments: [
    ("a.y4m", "RIFF\n", "YUV4MPEG2"), ("a.y4m", "YUV4MPEG2 W0 H2\n", "size"),
    ("a.y4m", "YUV4MPEG2 W99999999999 H99999999999\n", "megapixels"),
    ("a.y4m", "YUV4MPEG2 W2 H2 F1:0\n", "frame rate"), ("a.y4m", "YUV4MPEG2 W2 H2 C420p10\n", "colour space"),
    ("a.y4m", "YUV4MPEG2 W2 H2\nFRAME\nab", "no whole frame"), ("a.mjpeg", "text", "no whole JPEG"),
    ("a.png", "text", "not a PNG"),
  ])
  func fileThatCannotPlayIsRefusedWithItsFault(name: String, contents: String, fault: String) throws {
    let path = try folder.write(Array(contents.utf8), to: name)
    let error = try #require(throws: CameraError.self) { try CameraSource(argument: path) }
    #expect(error.description.contains(path) && error.description.contains(fault))
  }

  @Test func missingFileAndEmptyFolderAreRefused() {
    #expect(throws: CameraError.self) { try CameraSource(argument: folder["absent.png"]) }
    #expect(throws: CameraError.self) { try CameraSource(argument: folder.path) }
  }
}
