import Posix

/// Counts in shared memory, which outlive the client that made them. Each has one writer at a time.
final class Scoreboard {
  enum Count: Int, CaseIterable {
    case connections, replies, missedReplies, wholeFrames, tornFrames
    /// When the frame of the newest barcode was captured, in microseconds.
    case lastSighting
    /// The supervisor's: not 0 when the seat's client should finish what it does and exit.
    case dismissals
  }

  let file: Descriptor

  private let memory: Mapping
  private let counts: UnsafeMutableBufferPointer<Int>

  convenience init(seats: Int) throws {
    try self.init(.memoryFile(named: "scores", size: seats * Count.allCases.count * MemoryLayout<Int>.size))
  }

  init(_ file: Descriptor) throws {
    self.file = file
    memory = try Mapping(file, size: file.status().size, writable: true)
    counts = UnsafeMutableRawBufferPointer(start: memory.base, count: memory.size).bindMemory(to: Int.self)
  }

  subscript(seat: Int, count: Count) -> Int {
    get { counts[seat * Count.allCases.count + count.rawValue] }
    set { counts[seat * Count.allCases.count + count.rawValue] = newValue }
  }

  func total(_ count: Count) -> Int {
    (0..<counts.count / Count.allCases.count).reduce(0) { $0 + self[$1, count] }
  }
}
