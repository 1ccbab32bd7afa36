import CRing
import Posix

/// Reads the newest frames of a ring that another process writes. Use it from one thread at a time.
public final class RingReader {
  private let memory: Mapping
  private let pinMemory: Mapping
  private let wake: UnixSocket
  private var wakeBytes: [UInt8] = Array(repeating: 0, count: 1024)

  private var ring: UnsafeMutablePointer<BridgedRing> {
    memory.base.assumingMemoryBound(to: BridgedRing.self)
  }
  private var pin: UnsafeMutablePointer<BridgedPin> {
    pinMemory.base.assumingMemoryBound(to: BridgedPin.self)
  }

  /// Maps the ring, after checking that it cannot shrink under the mapping.
  public init(_ access: RingAccess) throws(RingError) {
    memory = try Self.map(access.frames, writable: false, atLeast: MemoryLayout<BridgedRing>.size)
    pinMemory = try Self.map(access.pin, writable: true, atLeast: MemoryLayout<BridgedPin>.size)
    wake = access.wake
    guard bridged_ring_is_valid(ring, memory.size) else { throw .malformed("its header is of another kind") }
  }

  /// It has input when `waitForFrame` would not wait.
  package var wakeDescriptor: Descriptor { wake.descriptor }

  /// Waits until a frame has been published since the last wait.
  /// - Returns: False if the deadline came first.
  /// - Throws: ``RingError/closed`` when no frame will come again.
  public func waitForFrame(until deadline: Instant?) throws(RingError) -> Bool {
    guard try RingError.wrapping(Descriptor.waitForInput([wake.descriptor], until: deadline)) != nil else {
      return false
    }
    guard let count = try? wake.receive(into: &wakeBytes, waits: false), count > 0 else { throw .closed }
    return true
  }

  /// Pins the newest frame while `body` runs. Nil if there is no frame yet.
  public func withLatestFrame<Result, Failure>(
    _ body: (FrameInfo, UnsafeBufferPointer<UInt8>) throws(Failure) -> Result
  ) throws(Failure) -> Result? {
    defer { bridged_pin_store(pin, 0) }
    guard let slot = UInt32(exactly: bridged_ring_pin_latest(ring, pin)) else { return nil }
    let facts = bridged_ring_slot(ring, slot).pointee
    let frame = FrameInfo(
      number: facts.frame, timestamp: Instant(microseconds: facts.timestamp_us),
      width: Int(facts.width), height: Int(facts.height))
    let size = frame.width * frame.height * Int(ring.pointee.bytes_per_pixel)
    return try body(frame, UnsafeBufferPointer(start: bridged_ring_pixels(ring, slot), count: size))
  }

  private static func map(_ file: Descriptor, writable: Bool, atLeast least: Int) throws(RingError) -> Mapping
  {
    guard (try? file.seals())?.contains(.fixedSize) == true else {
      throw .malformed("its memory is not sealed")
    }
    let size = try RingError.wrapping(file.status()).size
    guard size >= least else { throw .malformed("its memory is too small") }
    return try RingError.wrapping(Mapping(file, size: size, writable: writable))
  }
}
