import Posix

/// The files that a peer has passed along with its bytes, until the calls that they came with are delivered.
///
/// The kernel says only which read brought a descriptor, so a file belongs to the calls that lie in that read.
struct Enclosures {
  /// A call takes one, and only a peer that passes them in the midst of a call gets this far.
  private static let maxCount: Int = 4

  /// Each with the bytes that came in its read, as offsets in the stream.
  private var files: [(file: Descriptor, bytes: Range<Int>)] = []
  private(set) var receivedBytes: Int = 0

  mutating func noteRead(of count: Int, with descriptors: [Descriptor]) {
    defer { receivedBytes += count }
    // Holding a socket could keep the peer's own connection open after its death.
    guard let file = descriptors.first, files.count < Self.maxCount, (try? file.status().kind) == .regular
    else { return }
    files.append((file, receivedBytes..<receivedBytes + count))
  }

  /// The file of the call that ends at `offset`, if those of earlier calls have been discarded.
  mutating func take(forCallEndingAt offset: Int) -> Descriptor? {
    guard let first = files.first, first.bytes.lowerBound < offset else { return nil }
    return files.removeFirst().file
  }

  /// Closes the files that no call from `offset` on can have come with.
  mutating func discard(before offset: Int) { files.removeAll { $0.bytes.upperBound <= offset } }
}
