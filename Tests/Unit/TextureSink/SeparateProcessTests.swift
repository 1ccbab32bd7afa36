import Glibc
import TestSupport
import Testing
import TextureSink

/// The writer runs on the test's own thread, so a writer that waited for a reader would never finish.
@Suite(.timeLimit(.minutes(2)))
struct SeparateProcessTests {
  @Test func noFrameTearsAmongFastSlowFrozenKilledAndGarbageReaders() throws {
    let ring = try TestRing()
    let (frozen, killed) = (try ring.startFrozenReader(), try ring.startFrozenReader())
    let garbage = try ring.startReader("garbage")
    try ring.write { garbage.lines == ["ready"] }
    let readers = try [("fast", 1000), ("fast", 1000), ("slow", 50)].map {
      (program: try ring.startReader($0, frames: $1), count: $1)
    }
    try ring.write { readers.allSatisfy { !$0.program.lines.isEmpty } }
    killed.process.kill()
    try ring.write { readers.allSatisfy { !$0.program.isRunning } }
    frozen.process.send(SIGCONT)
    try ring.write { !frozen.isRunning }

    for (program, count) in readers + [(frozen, 1)] {
      #expect(program.lines == ["ready", "whole \(count) torn 0"], "\(program.errors)")
    }
    #expect(garbage.isRunning)
  }

  @Test func readerThatDropsItsPinSeesItsFramesOverwritten() throws {
    let ring = try TestRing()
    let careless = try ring.startReader("careless", frames: 50)
    try ring.write { !careless.isRunning }
    let torn = try #require(careless.lines.last?.split(separator: " ").last.flatMap { Int($0) })
    #expect(torn > 0)
  }

  @Test func writerGoesOnWhileEveryReaderIsFrozenOnItsOwnSlot() throws {
    let ring = try TestRing()
    let readers = try (0..<RingWriter.maxReaders).map { _ in try ring.startFrozenReader() }
    // Far more wake-ups than a socket holds.
    ring.write(3000)
    #expect(ring.slotsUsed.count == RingWriter.maxReaders + 2)
    for reader in readers { reader.process.send(SIGCONT) }
    for reader in readers {
      try reader.wait()
      #expect(reader.lines == ["ready", "whole 1 torn 0"])
    }
  }

  @Test func killedReaderGivesBackItsSlot() throws {
    let ring = try TestRing()
    for _ in 0..<RingWriter.maxReaders + 4 {
      try ring.startFrozenReader().process.kill()
      try ring.write { ring.writer.isUnread }
    }
    #expect(ring.slotsUsed.count <= 3)
  }
}
