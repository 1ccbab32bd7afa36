import CGStreamer
import Posix

/// One reference to a `GstBuffer`, whose bytes do not change.
final class MediaBuffer: @unchecked Sendable {
  private let handle: Handle

  init(byteCount: Int, filledBy fill: (UnsafeMutableRawPointer) -> Void) {
    let bytes = GLib.allocate(max(1, byteCount))
    fill(bytes)
    handle = Gst.wrapBuffer(bytes, byteCount)
  }

  convenience init(copying bytes: UnsafeRawBufferPointer) {
    self.init(byteCount: bytes.count) {
      UnsafeMutableRawBufferPointer(start: $0, count: bytes.count).copyMemory(from: bytes)
    }
  }

  /// Adds a reference to a buffer that something else owns.
  init(sharing buffer: Handle) { handle = Gst.retain(buffer) }

  deinit { Gst.release(handle) }

  var byteCount: Int { Gst.bufferSize(handle) }
  var isKeyFrame: Bool { Gst.bufferHasFlags(handle, Gst.bufferIsDelta) == 0 }
  /// When it is to be shown.
  var time: Duration { .nanoseconds(handle.load(as: CGstBuffer.self).presentation_time) }

  /// Its first bytes, as elements of any plain type. They are fewer if it is shorter.
  func elements<Element: FixedWidthInteger>(atMost count: Int = .max) -> [Element] {
    let count = min(count, byteCount / MemoryLayout<Element>.size)
    var elements = [Element](repeating: 0, count: count)
    _ = elements.withUnsafeMutableBytes { Gst.extractBuffer(handle, 0, $0.baseAddress, $0.count) }
    return elements
  }

  /// Gives an `appsrc` the same bytes for this stretch of time. It does not wait; errors come by the bus.
  func push(to source: GObject, at time: Duration, lasting duration: Duration) {
    func nanoseconds(_ span: Duration) -> UInt64 { UInt64(clamping: span.microseconds) * 1000 }
    let copy = Gst.copy(handle)
    let fields = copy.assumingMemoryBound(to: CGstBuffer.self)
    fields.pointee.presentation_time = nanoseconds(time)
    // No encoder here reorders frames.
    fields.pointee.decoding_time = nanoseconds(time)
    fields.pointee.duration = nanoseconds(duration)
    _ = Gst.pushBuffer(source.handle, copy)
  }
}
