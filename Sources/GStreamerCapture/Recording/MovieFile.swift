import Posix

/// A pipeline that ends in an MP4 file.
///
/// The file is a header and then fragments, each with its own index, so it plays up to its last whole fragment
/// whenever the writing stops. An index at the end would be lost with the process that was to write it.
final class MovieFile {
  /// Follows the fragments as they are written.
  private final class Progress: Sendable {
    let file: Descriptor
    /// Where the fragment that is being written begins.
    let wholeBytes: Locked<Int?> = Locked(nil)

    init(_ file: Descriptor) { self.file = file }

    func note(_ buffer: MediaBuffer) {
      // A box begins with four bytes of length, and then its type.
      let head: [UInt8] = buffer.elements(atMost: 8)
      guard head.dropFirst(4).elementsEqual("moof".utf8), let size = try? file.status().size else { return }
      wholeBytes.withLock { $0 = size }
    }
  }

  /// With the frame that the muxer holds back and one that stands still, a kill loses under two seconds.
  private static let fragmentMilliseconds: Int = 500
  /// Each track waits here for the others, and the file's bytes wait for a slow disk.
  private static let queue: String = "queue max-size-buffers=0 max-size-time=0 max-size-bytes=\(16 << 20)"
  private static let finishTime: Duration = .seconds(30)

  let bin: Bin

  private let progress: Progress
  private var fault: RecorderFault?

  /// - Parameter tracks: For each, the description of the elements that give it, encoded.
  init(_ file: Descriptor, tracks: [String]) throws(RecorderFault) {
    let output =
      "mp4mux name=muxer fragment-duration=\(Self.fragmentMilliseconds) ! \(Self.queue) "
      + "! fdsink name=file fd=\(file.rawValue) sync=false async=false"
    bin = try Bin(([output] + tracks.map { "\($0) ! \(Self.queue) ! muxer." }).joined(separator: " "))
    progress = Progress(file)
    let probe: Gst.Probe = { _, info, context in
      if let context, let buffer = Gst.probedBuffer(info) {
        Unmanaged<Progress>.fromOpaque(context).takeUnretainedValue().note(MediaBuffer(sharing: buffer))
      }
      return Gst.probeLetsPass
    }
    if let pad = GObject(Gst.pad(try bin.element("file").handle, "sink")) {
      _ = Gst.addProbe(pad.handle, Gst.buffers, probe, Unmanaged.passUnretained(progress).toOpaque(), nil)
    }
  }

  /// The probe must not outlive `progress`.
  deinit { bin.stop() }

  /// Throws if the pipeline has failed.
  func check() throws(RecorderFault) { _ = try hasEnded(waiting: .zero) }

  /// Waits until the file is whole and on the disk. Call it after ending every track.
  func finish() throws(RecorderFault) {
    guard try hasEnded(waiting: Self.finishTime) else { throw .failed("the encoder or the disk has stalled") }
    bin.stop()
    do {
      try progress.file.flushToDisk()
    } catch {
      throw error.code == .noSpace ? .diskFull : .failed("\(error)")
    }
  }

  private func hasEnded(waiting limit: Duration) throws(RecorderFault) -> Bool {
    if let fault { throw fault }
    do {
      return try bin.hasEnded(waiting: limit)
    } catch {
      fault = error
      bin.stop()
      // Players complain of a fragment that is cut short.
      if let size = progress.wholeBytes.withLock({ $0 }) { try? progress.file.truncate(to: size) }
      throw error
    }
  }
}
