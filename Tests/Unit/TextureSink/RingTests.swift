import Glibc
import Posix
import TestSupport
import Testing
import TextureSink

struct RingTests {
  @Test func readerGetsNothingBeforeTheFirstFrameAndThenTheNewest() throws {
    let ring = try TestRing()
    let reader = try RingReader(ring.writer.addReader())
    #expect(try !reader.waitForFrame(until: .now))
    #expect(reader.withLatestFrame { info, _ in info } == nil)
    ring.write(4)
    let newest = ring.nextFrame
    ring.write()
    let (info, image) = try reader.nextImage()
    #expect(info == newest)
    #expect(image.pixels == Array(repeating: 5, count: TestRing.side * TestRing.side * 4))
    #expect(try !reader.waitForFrame(until: .now))
  }

  @Test func frameThatFailsHalfWayIsNeverSeen() throws {
    let ring = try TestRing()
    ring.write()
    let reader = try RingReader(ring.writer.addReader())
    #expect(throws: TestFailure.self) {
      try ring.writer.write(ring.nextFrame) { slot in
        slot[0] = 99
        throw TestFailure("cut short")
      }
    }
    let (info, image) = try reader.nextImage()
    #expect(info.number == 1 && image.pixels[0] == 1)
  }

  @Test func closedRingSaysSoAndKeepsItsLastFrame() throws {
    var ring: TestRing? = try TestRing()
    let reader = try RingReader(try #require(ring).writer.addReader())
    ring?.write(3)
    ring = nil
    try reader.waitUntilClosed()
    #expect(reader.withLatestFrame { $1.last } == 3)
  }

  @Test func seventeenthReaderIsRefusedUntilOneLeaves() throws {
    let writer = try TestRing().writer
    var readers = try (0..<16).map { _ in try writer.addReader() }
    #expect(throws: RingError.tooManyReaders) { try writer.addReader() }
    readers.removeLast()
    readers.append(try waitFor("a free place") { try? writer.addReader() })
    #expect(throws: RingError.tooManyReaders) { try writer.addReader() }
    withExtendedLifetime(readers) {}
  }

  @Test func readerCannotWriteFrames() throws {
    let frames = try TestRing().writer.addReader().descriptors[0]
    #expect(throws: SystemError.self) { try Mapping(frames, size: 4096, writable: true) }
    #expect(throws: SystemError.self) { try frames.write([1]) }
    let mapping = try Mapping(frames, size: 4096, writable: false)
    withExtendedLifetime(mapping) {
      #expect(mprotect(mapping.base, mapping.size, PROT_READ | PROT_WRITE) == -1)
    }
  }

  @Test(arguments: [0, 1])
  func readerCannotResizeOrSealSharedMemory(descriptor index: Int) throws {
    let file = try TestRing().writer.addReader().descriptors[index]
    let size = try file.status().size
    #expect(ftruncate(file.rawValue, 0) == -1)
    #expect(ftruncate(file.rawValue, size + 4096) == -1)
    #expect(throws: SystemError.self) { try file.seal(.noNewWriters) }
    #expect(try file.status().size == size)
  }

  @Test func readerRefusesMemoryThatIsNotASealedRing() throws {
    let others = try TestRing().writer.addReader().descriptors.dropFirst()
    let file = try Descriptor.memoryFile(named: "not a ring", size: 4096)
    let access = try RingAccess(descriptors: [file] + others)
    #expect(throws: RingError.malformed("its memory is not sealed")) { try RingReader(access) }
    try file.seal(.fixedSize)
    #expect(throws: RingError.malformed("its header is of another kind")) { try RingReader(access) }
    #expect(throws: RingError.self) { try RingAccess(descriptors: [file]) }
  }
}
