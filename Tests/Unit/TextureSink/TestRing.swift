import Posix
import TestSupport
import TextureSink

/// A ring in which every byte of frame n is n's low byte, and its timestamp is n.
final class TestRing {
  static let side: Int = 128

  let writer: RingWriter
  private(set) var written: UInt64 = 0
  private(set) var slotsUsed: Set<UnsafeMutablePointer<UInt8>> = []

  init() throws { writer = try RingWriter(width: Self.side, height: Self.side, bytesPerPixel: 4) }

  var nextFrame: FrameInfo {
    FrameInfo(
      number: written + 1, timestamp: Instant(microseconds: Int64(written + 1)), width: Self.side,
      height: Self.side)
  }

  func write(_ count: Int = 1) {
    for _ in 0..<count {
      writer.write(nextFrame) { slot in
        slotsUsed.insert(slot)
        UnsafeMutableRawPointer(slot).initializeMemory(
          as: UInt8.self, repeating: UInt8(truncatingIfNeeded: written + 1), count: Self.side * Self.side * 4)
      }
      written += 1
    }
  }

  /// Writes frames flat out until `condition` holds.
  func write(until condition: () -> Bool) throws {
    let deadline = Instant.now + patience
    while !condition() {
      guard Instant.now < deadline else { throw TestFailure("gave up writing frames") }
      write(7)
    }
  }

  /// Starts a `RingReaderHelper` on this ring.
  func startReader(_ behaviour: String, frames: Int = 1) throws -> Program {
    let (ours, theirs) = try UnixSocket.pair()
    try ours.sendAll([0], descriptors: writer.addReader().descriptors)
    return try Program([Program.built("RingReaderHelper"), behaviour, "\(frames)"], input: theirs.descriptor)
  }

  /// Starts a reader, and returns once it has frozen with a newly written frame pinned.
  func startFrozenReader() throws -> Program {
    write()
    let reader = try startReader("frozen")
    try waitUntil("the reader to freeze") { ProcessEntry(id: reader.process.id).isStopped }
    return reader
  }
}
