import BridgeClient
import Pixels
import TestSupport

/// A 320x240 picture with one upright QR code, whose 21 modules span (60, 40) to (186, 166).
enum Label {
  static let text: String = "hello"

  static func picture() throws -> Image {
    .sheet(width: 320, height: 240, with: [(try Zint.draw("QRCODE", text, module: 6), 60, 40)])
  }
}

extension Daemon {
  static func showing(_ picture: Image) throws -> Daemon {
    try Daemon(playing: PNG.encode(picture), named: "picture.png")
  }

  static func showingNothing() throws -> Daemon { try showing(.sheet(width: 320, height: 240)) }

  /// Plays a clip, which like a device is held open for as long as the camera is.
  static func playingClip() throws -> Daemon { try Daemon(playing: clip, named: "clip.y4m") }

  static let clip: [UInt8] = y4m("W64 H48 Cmono", frames: [Array(repeating: 99, count: 64 * 48)])

  var cameraOpenCount: Int { process.openFiles.count { $0.hasSuffix("/clip.y4m") } }
}

/// The code of the daemon's refusal, or nil if `body` succeeds.
func refusal<Result>(_ body: () throws -> Result) throws -> String? {
  do {
    _ = try body()
    return nil
  } catch let error as MethodError {
    return error.code
  }
}
