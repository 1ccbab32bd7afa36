import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport

/// What the soak's cameras show: a QR code that moves over a background that changes. Any two frames
/// differ in every row, and a frame's number says which one it must be.
struct Footage {
  enum Camera: String, CaseIterable {
    /// Open from start to end, so that whatever it leaks adds up.
    case busy
    /// Wanted so seldom that it keeps opening and closing.
    case quiet
  }

  static let text: String = "soak"
  static let size: PixelSize = PixelSize(width: 320, height: 240)

  private static let frameCount: Int = 23
  private static let frameBytes: Int = size.area * PixelFormat.rgba.rawValue

  let folder: String
  /// One frame as a PNG file.
  let still: [UInt8]

  private let colours: Mapping

  /// Writes the files that the daemon plays and that clients compare with.
  static func write(to folder: TemporaryFolder) throws -> Footage {
    let code = try Zint.draw("QRCODE", text)
    let frames = (0..<frameCount).map { index in
      Image(size: size, format: .gray) { view in
        view.fill(UInt8(255 - index))
        let (x, y) = (40 + 4 * index, 60)
        code.withView { $0.copy(to: view.cropped(x: x..<x + $0.width, y: y..<y + $0.height)) }
      }
    }
    let clip = y4m(
      "W\(size.width) H\(size.height) F60:1 Cmono XCOLORRANGE=FULL", frames: frames.map(\.pixels))
    for camera in Camera.allCases { try folder.write(clip, to: "\(camera).y4m") }
    try folder.write(frames.reduce(into: []) { $0 += $1.converted(to: .rgba).pixels }, to: "frames.rgba")
    try folder.write(PNG.encode(frames[0]), to: "still.png")
    return try Footage(in: folder.path)
  }

  init(in folder: String) throws {
    self.folder = folder
    still = try readFile("\(folder)/still.png")
    colours = try Mapping(
      .open("\(folder)/frames.rgba"), size: Self.frameCount * Self.frameBytes, writable: false)
  }

  func path(of camera: Camera) -> String { "\(folder)/\(camera).y4m" }

  func isWhole(_ frame: FrameInfo, _ pixels: UnsafeBufferPointer<UInt8>) -> Bool {
    guard let base = pixels.baseAddress, pixels.count == Self.frameBytes, frame.number > 0 else {
      return false
    }
    let index = Int((frame.number - 1) % UInt64(Self.frameCount))
    return memcmp(base, colours.base + index * Self.frameBytes, Self.frameBytes) == 0
  }
}
