import BridgeProtocol
import CameraHost

/// The frames of each client's recent detections, for `takePicture`. Clients share a frame's memory.
@MainActor
final class KeptFrames {
  /// Tells the clients apart.
  typealias Owner = ObjectIdentifier

  /// Half a second of continuous lists at 30 fps, or a long queue of tickets, in which a client can ask.
  static func limit(for report: ScanOptions.Report) -> Int { report == .once ? 64 : 16 }

  private let maxBytes: (perOwner: Int, total: Int)
  /// Oldest first.
  private var frames: [Owner: [CapturedFrame]] = [:]
  private var ownerCounts: [ObjectIdentifier: Int] = [:]
  private(set) var byteCount: Int = 0

  init(maxBytes: (perOwner: Int, total: Int) = (48 << 20, 192 << 20)) { self.maxBytes = maxBytes }

  func frame(numbered number: Int, of owner: Owner) -> CapturedFrame? {
    frames[owner]?.first { $0.number == number }
  }

  func newest(of owner: Owner) -> CapturedFrame? { frames[owner]?.last }

  func keep(_ frame: CapturedFrame, for owner: Owner, atMost limit: Int) {
    guard newest(of: owner) !== frame else { return }
    frames[owner, default: []].append(frame)
    if ownerCounts[ObjectIdentifier(frame)] == nil { byteCount += frame.byteCount }
    ownerCounts[ObjectIdentifier(frame), default: 0] += 1
    trim(owner, to: limit)
    while count(of: owner) > 1, bytes(of: owner) > maxBytes.perOwner { dropOldest(of: owner) }
    while byteCount > maxBytes.total, ownerCounts.count > 1,
      let largest = frames.keys.max(by: { bytes(of: $0) < bytes(of: $1) })
    {
      dropOldest(of: largest)
    }
  }

  /// Leaves an owner no more than its newest `count` frames.
  func trim(_ owner: Owner, to count: Int) {
    while self.count(of: owner) > count { dropOldest(of: owner) }
  }

  private func count(of owner: Owner) -> Int { frames[owner]?.count ?? 0 }

  private func bytes(of owner: Owner) -> Int { frames[owner]?.reduce(0) { $0 + $1.byteCount } ?? 0 }

  private func dropOldest(of owner: Owner) {
    guard let frame = frames[owner]?.removeFirst() else { return }
    if count(of: owner) == 0 { frames[owner] = nil }
    let owners = ownerCounts[ObjectIdentifier(frame), default: 1] - 1
    ownerCounts[ObjectIdentifier(frame)] = owners == 0 ? nil : owners
    if owners == 0 { byteCount -= frame.byteCount }
  }
}
