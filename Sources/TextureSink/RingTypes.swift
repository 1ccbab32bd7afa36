import CRing
import Posix

/// What the ring records about one frame. Its rows are tightly packed.
public struct FrameInfo: Equatable, Sendable {
  /// Counts from 1 and only grows.
  public var number: UInt64
  public var timestamp: Instant
  public var width: Int
  public var height: Int

  public init(number: UInt64, timestamp: Instant, width: Int, height: Int) {
    self.number = number
    self.timestamp = timestamp
    self.width = width
    self.height = height
  }
}

/// One reader's way into a ring, as it crosses to that reader's process.
public struct RingAccess: Sendable {
  public static let descriptorCount: Int = Int(BRIDGED_RING_DESCRIPTORS)

  let frames: Descriptor
  let pin: Descriptor
  let wake: UnixSocket
  package var seat: RingSeat = RingSeat()

  /// In wire order: the frame memory, the pin memory and the wake socket.
  public var descriptors: [Descriptor] { [frames, pin, wake.descriptor] }
}

/// Tells the writer's process whether a reader is still there. It keeps neither the reader nor the ring open.
package struct RingSeat: Sendable {
  /// The writer's end of the reader's wake socket.
  weak var wake: Descriptor?

  package var isTaken: Bool { wake.map { !UnixSocket($0).hasHungUp } ?? false }
}

extension RingAccess {
  public init(descriptors: [Descriptor]) throws(RingError) {
    guard descriptors.count == Self.descriptorCount else {
      throw .malformed("\(descriptors.count) descriptors arrived instead of \(Self.descriptorCount)")
    }
    self.init(frames: descriptors[0], pin: descriptors[1], wake: UnixSocket(descriptors[2]))
  }
}

/// Why a ring could not be made, joined or read.
public enum RingError: Error, Equatable, CustomStringConvertible {
  case tooManyReaders
  /// The writer has retired the ring or died.
  case closed
  case malformed(String)
  case system(SystemError)

  public var description: String {
    switch self {
    case .tooManyReaders: "the texture already has \(RingWriter.maxReaders) readers; close one first"
    case .closed: "the texture's ring has closed"
    case .malformed(let fault): "not a usable frame ring: \(fault)"
    case .system(let error): error.description
    }
  }

  static func wrapping<T>(_ body: @autoclosure () throws(SystemError) -> T) throws(RingError) -> T {
    do { return try body() } catch { throw .system(error) }
  }
}
