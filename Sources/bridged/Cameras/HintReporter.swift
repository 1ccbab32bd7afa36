import BridgeProtocol
import Pixels
import Posix

/// Decides when one client is told about likely codes that stay unread.
struct HintReporter {
  /// People read hints, and cannot follow more than a few changes a second.
  private static let leastInterval: Duration = .milliseconds(200)
  /// A corner that shifts by less than this part of the frame's longer side has only trembled.
  private static let leastMove: Float = 0.01

  private var shown: [ScanHint] = []
  private var lastSent: Instant?

  /// The list to send for a frame, or nil for no event. A change that comes too soon waits for a later frame.
  mutating func report(_ scan: ScanResult, options: ScanOptions) -> [ScanHint]? {
    guard options.isScanning, options.wantsHints else { return nil }
    if let lastSent, scan.captured - lastSent < Self.leastInterval { return nil }
    let hints = scan.hints.filter { options.filter.window?.holds($0.corners.centre, in: scan.size) ?? true }
    let tolerance = Self.leastMove * Float(max(scan.size.width, scan.size.height))
    let isUnchanged =
      hints.count == shown.count
      && hints.allSatisfy { hint in shown.contains { $0.resembles(hint, within: tolerance) } }
    if isUnchanged { return nil }
    shown = hints
    lastSent = scan.captured
    return hints
  }

  /// Withdraws the hints, and says whether the client must be sent an empty list.
  mutating func clear() -> Bool {
    defer { shown = [] }
    return !shown.isEmpty
  }
}

extension ScanHint {
  fileprivate func resembles(_ other: ScanHint, within tolerance: Float) -> Bool {
    guard reason == other.reason else { return false }
    return zip(corners.points, other.corners.points).allSatisfy { ours, theirs in
      abs(ours.x - theirs.x) <= tolerance && abs(ours.y - theirs.y) <= tolerance
    }
  }
}

extension BarcodeFilter.Window {
  fileprivate func holds(_ point: Point, in size: PixelSize) -> Bool {
    let x = Double(point.x) / Double(size.width)
    let y = Double(point.y) / Double(size.height)
    return x >= left && x <= right && y >= top && y <= bottom
  }
}
