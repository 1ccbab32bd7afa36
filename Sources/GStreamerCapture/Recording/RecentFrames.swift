/// The newest stretch of an encoded video, bounded in time and in bytes. It always begins with a key frame.
struct RecentFrames<Payload> {
  struct Frame {
    let payload: Payload
    let time: Duration
    let byteCount: Int
    let isKeyFrame: Bool
  }

  private let span: Duration
  private let maxBytes: Int
  /// Each is a key frame with the frames that depend on it. Oldest first.
  private var groups: [[Frame]] = []
  private(set) var byteCount: Int = 0

  init(span: Duration, maxBytes: Int) {
    self.span = span
    self.maxBytes = maxBytes
  }

  mutating func append(_ frame: Frame) {
    if frame.isKeyFrame { groups.append([]) }
    guard !groups.isEmpty else { return }
    groups[groups.count - 1].append(frame)
    byteCount += frame.byteCount
    while let oldest = groups.first, byteCount > maxBytes || !Self.reaches(oldest, frame.time - span) {
      byteCount -= groups.removeFirst().reduce(0) { $0 + $1.byteCount }
    }
  }

  /// The frames of the `wanted` time up to the newest, and those before it back to a key frame.
  func newest(_ wanted: Duration) -> [Frame] {
    guard let end = groups.last?.last?.time else { return [] }
    return Array(groups.drop { !Self.reaches($0, end - wanted) }.joined())
  }

  private static func reaches(_ group: [Frame], _ time: Duration) -> Bool {
    group.last.map { $0.time >= time } ?? false
  }
}

extension RecentFrames.Frame: Sendable where Payload: Sendable {}
