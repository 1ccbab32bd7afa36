import Pixels
import Posix
import TextureSink

/// Where a camera's frames go, with the size of those now going there. A frame has the same number everywhere.
public struct CameraOutput: Sendable {
  /// The most that a reader wants of each side. Nil leaves that side free.
  public struct SizeLimit: Hashable, Sendable {
    let maxWidth: Int?
    let maxHeight: Int?

    public init(maxWidth: Int?, maxHeight: Int?) {
      self.maxWidth = maxWidth
      self.maxHeight = maxHeight
    }

    func applied(to size: PixelSize) -> PixelSize { size.fitted(maxWidth: maxWidth, maxHeight: maxHeight) }
  }

  /// A ring of RGBA that somebody reads, and the size of its frames.
  struct Preview {
    let ring: RingWriter
    let size: PixelSize
  }

  public var size: PixelSize
  /// RGBA at full size, for previews.
  public let texture: RingWriter
  /// Grey, for scanning.
  public let luma: RingWriter
  /// The camera keeps this and its history when it gets new rings.
  public let demand: ScanDemand
  public let history: FrameHistory

  /// RGBA for the readers that asked for less than full size.
  private let smallTextures: Locked<[SizeLimit: RingWriter]> = Locked([:])

  init(size: PixelSize, demand: ScanDemand, history: FrameHistory) throws(SystemError) {
    self.size = size
    self.demand = demand
    self.history = history
    texture = try RingWriter(size: size, format: .rgba)
    luma = try RingWriter(size: size, format: .gray)
  }

  /// Admits a reader of RGBA frames. Those with the same limit share a ring.
  public func addPreviewReader(within limit: SizeLimit) throws -> RingAccess {
    try smallTextures.withLock { rings in
      let readers = rings.values.reduce(texture.readerCount) { $0 + $1.readerCount }
      guard readers < RingWriter.maxReaders else { throw RingError.tooManyReaders }
      if limit.maxWidth == nil, limit.maxHeight == nil { return try texture.addReader() }
      // The capture thread drops abandoned rings too, but not while the camera is lost.
      rings = rings.filter { $0.value.readerCount > 0 }
      let ring = try rings[limit] ?? RingWriter(size: limit.applied(to: size), format: .rgba)
      let access = try ring.addReader()
      rings[limit] = ring
      return access
    }
  }

  /// The previews that the next frame must go to. It closes small rings that are unread or outgrown.
  func watchedPreviews() -> [Preview] {
    var previews = texture.withdrawIfUnread() ? [] : [Preview(ring: texture, size: size)]
    smallTextures.withLock { rings in
      for (limit, ring) in rings {
        let small = limit.applied(to: size)
        if ring.fits(width: small.width, height: small.height), !ring.withdrawIfUnread() {
          previews.append(Preview(ring: ring, size: small))
        } else {
          rings[limit] = nil
        }
      }
    }
    return previews
  }
}

extension RingWriter {
  fileprivate convenience init(size: PixelSize, format: PixelFormat) throws(SystemError) {
    try self.init(width: size.width, height: size.height, bytesPerPixel: format.rawValue)
  }
}
