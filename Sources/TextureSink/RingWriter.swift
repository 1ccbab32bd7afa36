import CRing
import Posix

/// Publishes frames to readers in other processes, and never waits for one.
///
/// One thread writes; any thread may add readers. Releasing the writer closes the ring, and the
/// frames in it stay as they are for as long as a reader has them mapped.
public final class RingWriter: Sendable {
  public static let maxReaders: Int = Int(BRIDGED_RING_MAX_READERS)

  /// The largest page size in use, so that slots start on a page everywhere.
  private static let alignment: Int = 64 << 10

  package struct Slot {
    fileprivate let index: UInt32
    package let pixels: UnsafeMutablePointer<UInt8>
  }

  private struct Reader {
    let pin: Mapping
    let wake: UnixSocket

    var ticket: UInt64 { bridged_pin_load(pin.base.assumingMemoryBound(to: BridgedPin.self)) }
  }

  private let file: Descriptor
  private let memory: Mapping
  private let slotBytes: Int
  private let bytesPerPixel: Int
  private let readers: Locked<[Reader]> = Locked([])

  private var ring: UnsafeMutablePointer<BridgedRing> {
    memory.base.assumingMemoryBound(to: BridgedRing.self)
  }

  /// Makes a ring for frames of up to `width` × `height` pixels. Only slots in use take memory.
  public init(width: Int, height: Int, bytesPerPixel: Int) throws(SystemError) {
    self.bytesPerPixel = bytesPerPixel
    slotBytes = (width * height * bytesPerPixel + Self.alignment - 1) / Self.alignment * Self.alignment
    let size = Self.alignment + slotBytes * Int(BRIDGED_RING_SLOTS)
    file = try .memoryFile(named: "bridged-frames", size: size)
    memory = try Mapping(file, size: size, writable: true)
    try file.seal([.fixedSize, .noNewWriters, .noMoreSeals])
    ring.pointee.magic = UInt32(BRIDGED_RING_MAGIC)
    ring.pointee.version = UInt32(BRIDGED_RING_VERSION)
    ring.pointee.bytes_per_pixel = UInt32(bytesPerPixel)
    ring.pointee.slot_count = UInt32(BRIDGED_RING_SLOTS)
    ring.pointee.pixels_offset = UInt64(Self.alignment)
    ring.pointee.slot_bytes = UInt64(slotBytes)
  }

  public func fits(width: Int, height: Int) -> Bool { width * height * bytesPerPixel <= slotBytes }

  /// The number of the newest frame, or 0 while there is none.
  public var latestFrame: UInt64 { bridged_ticket_frame(bridged_ring_latest(ring)) }

  /// The readers whose wake sockets are open.
  public var readerCount: Int { readers.withLock { $0.count { !$0.wake.hasHungUp } } }

  /// Admits a reader, which counts as one until its wake socket closes.
  public func addReader() throws(RingError) -> RingAccess {
    let (reader, access) = try RingError.wrapping(makeReader())
    try readers.withLock { readers throws(RingError) in
      readers.removeAll { $0.wake.hasHungUp }
      guard readers.count < Self.maxReaders else { throw .tooManyReaders }
      readers.append(reader)
    }
    if bridged_ring_latest(ring) != 0 { _ = Self.wake(reader) }
    return access
  }

  /// Whether every reader had gone when the last frame was published.
  public var isUnread: Bool { readers.withLock { $0.isEmpty } }

  /// Lets `fill` write a frame into a free slot, then publishes it. If `fill` throws, readers see nothing.
  /// - Precondition: The frame fits, and its number is higher than the last.
  public func write<Failure>(
    _ frame: FrameInfo, _ fill: (UnsafeMutablePointer<UInt8>) throws(Failure) -> Void
  ) throws(Failure) {
    precondition(fits(width: frame.width, height: frame.height))
    let slot = claimSlot()
    try fill(slot.pixels)
    publish(slot, as: frame)
  }

  /// A slot to write the next frame into. No reader sees it unless it is published.
  package func claimSlot() -> Slot {
    let index = freeSlot()
    return Slot(index: index, pixels: bridged_ring_pixels(ring, index))
  }

  /// - Precondition: The slot is the last that was claimed, and the frame's number is higher than the last.
  package func publish(_ slot: Slot, as frame: FrameInfo) {
    precondition(frame.number > 0 && fits(width: frame.width, height: frame.height))
    bridged_ring_slot(ring, slot.index).pointee = BridgedSlot(
      frame: frame.number, timestamp_us: frame.timestamp.microseconds,
      width: UInt32(frame.width), height: UInt32(frame.height), reserved: 0)
    bridged_ring_publish(ring, bridged_ticket(frame.number, slot.index))
    readers.withLock { $0.removeAll { !Self.wake($0) } }
  }

  /// The lowest slot that is neither latest nor pinned. Each pin is read once and can hold back one
  /// slot at most, so whatever readers store there, one is left.
  private func freeSlot() -> UInt32 {
    func mask(_ ticket: UInt64) -> UInt32 { ticket == 0 ? 0 : 1 << bridged_ticket_slot(ticket) }
    let taken = readers.withLock { $0.reduce(mask(bridged_ring_latest(ring))) { $0 | mask($1.ticket) } }
    return UInt32((~taken).trailingZeroBitCount)
  }

  /// Returns false once the reader is gone. A full socket already says that there is news.
  private static func wake(_ reader: Reader) -> Bool {
    do {
      _ = try reader.wake.send([1], waits: false)
      return true
    } catch {
      return !reader.wake.hasHungUp
    }
  }

  // The wake-up is a socket, not an eventfd: a reader would share an eventfd's flags and counter,
  // and could make the writer block on it.
  private func makeReader() throws(SystemError) -> (Reader, RingAccess) {
    let size = MemoryLayout<BridgedPin>.size
    let pin = try Descriptor.memoryFile(named: "bridged-pin", size: size)
    try pin.seal([.fixedSize, .noMoreSeals])
    let (ours, theirs) = try UnixSocket.pair()
    ours.stopReceiving()
    return (
      Reader(pin: try Mapping(pin, size: size, writable: false), wake: ours),
      RingAccess(frames: file, pin: pin, wake: theirs, seat: RingSeat(wake: ours.descriptor))
    )
  }
}
