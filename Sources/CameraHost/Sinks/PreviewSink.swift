import Pixels
import Posix
import TextureSink

/// A camera's textures: a ring of RGBA for each size that somebody reads.
public final class PreviewSink: FrameSink {
  /// The most that a reader wants of each side. Nil leaves that side free.
  public struct SizeLimit: Hashable, Sendable {
    public static let fullSize: SizeLimit = SizeLimit(maxWidth: nil, maxHeight: nil)

    let maxWidth: Int?
    let maxHeight: Int?

    public init(maxWidth: Int?, maxHeight: Int?) {
      self.maxWidth = maxWidth
      self.maxHeight = maxHeight
    }

    func applied(to size: PixelSize) -> PixelSize { size.fitted(maxWidth: maxWidth, maxHeight: maxHeight) }
  }

  private struct State {
    var frameSize: PixelSize = PixelSize(width: 1, height: 1)
    var rings: [SizeLimit: RingWriter] = [:]
  }

  private let state: Locked<State> = Locked(State())

  public init() {}

  /// Admits a reader, once the camera has started. Those with the same limit share a ring.
  public func addReader(within limit: SizeLimit = .fullSize) throws -> RingAccess {
    try state.withLock { state in
      // The capture thread drops abandoned rings too, but not while the camera is lost.
      state.rings = state.rings.filter { $0.value.readerCount > 0 }
      let readers = state.rings.values.reduce(0) { $0 + $1.readerCount }
      guard readers < RingWriter.maxReaders else { throw RingError.tooManyReaders }
      let ring = try state.rings[limit] ?? RingWriter(size: limit.applied(to: state.frameSize), format: .rgba)
      let access = try ring.addReader()
      state.rings[limit] = ring
      return access
    }
  }

  /// Closes the rings that are outgrown.
  public func prepare(for format: StreamFormat) {
    state.withLock { state in
      state.frameSize = format.size
      state.rings = state.rings.filter { limit, ring in ring.fits(limit.applied(to: format.size)) }
    }
  }

  public func needs(_ frame: IncomingFrame) -> Bool { !watchedRings().isEmpty }

  public func orders(for frame: IncomingFrame) -> [FrameOrder] {
    watchedRings().compactMap { limit, ring in
      let size = limit.applied(to: frame.format.size)
      guard ring.fits(size) else { return nil }
      let slot = ring.claimSlot()
      return FrameOrder(canvas: .rgba(PixelView(slot.pixels, size: size, format: .rgba))) { delivery in
        if delivery != nil { ring.publish(slot, as: frame.info(size: size)) }
      }
    }
  }

  /// Closes the rings that nobody reads, and gives the rest.
  private func watchedRings() -> [SizeLimit: RingWriter] {
    state.withLock { state in
      for (limit, ring) in state.rings where ring.isUnread { state.rings[limit] = nil }
      return state.rings
    }
  }
}
