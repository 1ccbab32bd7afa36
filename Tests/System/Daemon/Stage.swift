import BridgeClient
import Pixels
import Posix
import TestSupport

/// A daemon's camera in front of which a test holds up codes, with a shaking hand.
///
/// An Aztec code stays in view, so that every scanned frame reaches an observing client. That tells
/// the test how far the daemon has got, and so when a client's silence means something.
final class Stage {
  typealias Symbol = (image: Image, x: Int, y: Int)

  private static let shake: [(x: Int, y: Int)] = [(0, 0), (14, -9), (-11, 12), (7, 15), (-15, -6)]
  /// The daemon does not count a stall as time out of view, so neither may a test on a busy machine.
  private static let longestCountedGap: Duration = .milliseconds(250)

  let daemon: Daemon
  private let observer: BridgeClient
  private let marker: Symbol

  init() throws {
    marker = (try Zint.draw("AZTEC", "marker"), 210, 220)
    daemon = try Daemon(playing: Self.clip(of: [], marker: marker), named: "clip.y4m")
    observer = try daemon.connect()
    try observer.startCamera()
  }

  /// Shows just these symbols, until they have been read over `span` of the camera's time.
  func show(_ symbols: [Symbol], for span: Duration = .milliseconds(300)) throws {
    // In place and at the same length, so that the camera is never lost.
    try Descriptor.open(daemon.folder["clip.y4m"], for: .device).write(Self.clip(of: symbols, marker: marker))
    func nextLook(after moment: Instant) throws -> Instant {
      Self.captured(try observer.nextBarcodes { $0.count == symbols.count + 1 && Self.captured($0) > moment })
    }
    var last = try nextLook(after: .now)
    var searched = Duration.zero
    while searched <= span {
      let look = try nextLook(after: last)
      searched += min(look - last, Self.longestCountedGap)
      last = look
    }
  }

  private static func captured(_ barcodes: [Barcode]) -> Instant {
    Instant(microseconds: Int64(barcodes.first?.sighting?.timestamp ?? 0))
  }

  private static func clip(of symbols: [Symbol], marker: Symbol) -> [UInt8] {
    let frames = shake.map { shift in
      let shaken = symbols.map { ($0.image, $0.x + shift.x, $0.y + shift.y) }
      return Image.sheet(width: 480, height: 320, with: shaken + [marker]).pixels
    }
    return y4m("W480 H320 Cmono", frames: frames)
  }
}

extension BridgeClient {
  /// Takes every list that the daemon has sent so far.
  func listsSoFar() throws -> [[Barcode]] {
    // The reply queues behind them.
    try call("getPreviewWidth")
    var lists: [[Barcode]] = []
    while let event = try nextEvent(timeout: .zero) {
      if case .barcodes(let barcodes) = event { lists.append(barcodes) }
    }
    return lists
  }

  func textsSoFar() throws -> [String] { try listsSoFar().joined().map(\.text) }

  /// The sorted texts of the next frame that is captured from now on and has `count` codes.
  func freshTexts(count: Int) throws -> [String] {
    let now = Instant.now.microseconds
    return try nextBarcodes { $0.count == count && ($0.first?.sighting?.timestamp ?? 0) > now }
      .map(\.text).sorted()
  }
}
