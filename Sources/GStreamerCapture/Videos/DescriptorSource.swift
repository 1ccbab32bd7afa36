import CGStreamer
import Posix

/// Feeds an `appsrc` from an open file, at whichever offsets the demuxer asks for. `filesrc` needs a path,
/// and with `fdsrc` a demuxer cannot choose its offsets.
final class DescriptorSource {
  private let file: Descriptor
  private let size: Int
  private let offset: Locked<Int> = Locked(0)
  private let firstFailure: Locked<SystemError?> = Locked(nil)

  /// This must outlive the stream.
  init(_ file: Descriptor, feeding source: GObject) throws(SystemError) {
    self.file = file
    size = try file.status().size
    source.set("stream-type", parsing: "random-access")
    source.set("size", parsing: "\(size)")
    var callbacks = CGstAppSrcCallbacks()
    callbacks.need_data = { source, count, context in
      guard let source, let context else { return }
      Unmanaged<DescriptorSource>.fromOpaque(context).takeUnretainedValue().push(Int(count), to: source)
    }
    callbacks.seek_data = { _, offset, context in
      guard let context else { return 0 }
      Unmanaged<DescriptorSource>.fromOpaque(context).takeUnretainedValue().offset.withLock {
        $0 = Int(clamping: offset)
      }
      return 1
    }
    Gst.setSourceCallbacks(source.handle, &callbacks, Unmanaged.passUnretained(self).toOpaque(), nil)
  }

  /// Why the file gave less than it holds, if it did.
  var failure: SystemError? { firstFailure.withLock { $0 } }

  private func push(_ wanted: Int, to source: Handle) {
    let start = offset.withLock { $0 }
    let count = min(wanted, size - min(start, size))
    guard count > 0 || wanted == 0, let buffer = read(count, at: start) else {
      _ = Gst.endStream(source)
      return
    }
    offset.withLock { $0 = start + count }
    _ = Gst.pushBuffer(source, buffer)
  }

  private func read(_ count: Int, at start: Int) -> Handle? {
    let bytes = GLib.allocate(max(1, count))
    do throws(SystemError) {
      let filled = try file.read(into: UnsafeMutableRawBufferPointer(start: bytes, count: count), at: start)
      guard filled == count else { throw SystemError(.inputOutput, "read a file that has shrunk") }
      let buffer = Gst.wrapBuffer(bytes, count)
      // Without these, MPEG-TS's demuxer loses its place and silently passes over frames.
      let fields = buffer.assumingMemoryBound(to: CGstBuffer.self)
      fields.pointee.offset = UInt64(start)
      fields.pointee.offset_end = UInt64(start + count)
      return buffer
    } catch {
      GLib.free(bytes)
      firstFailure.withLock { $0 = $0 ?? error }
      return nil
    }
  }
}
