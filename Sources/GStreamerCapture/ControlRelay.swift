import Posix

/// Hands camera controls to `libcamerasrc` so that each reaches the camera.
///
/// The source moves its new controls into its next request, and discards that request if no buffer is free.
/// It also takes no lock around them. So they are set on its own thread, as it pushes a frame, and that frame
/// is dropped to free its buffer.
final class ControlRelay {
  private let source: GObject
  private let waiting: Locked<[String: String]> = Locked([:])

  /// The relay must outlive the stream.
  init?(to source: GObject) {
    guard let pad = GObject(Gst.pad(source.handle, "src")) else { return nil }
    self.source = source
    let probe: Gst.Probe = { _, _, context in
      guard let context else { return Gst.probeLetsPass }
      return Unmanaged<ControlRelay>.fromOpaque(context).takeUnretainedValue().setWaitingControls()
    }
    _ = Gst.addProbe(pad.handle, Gst.buffers, probe, Unmanaged.passUnretained(self).toOpaque(), nil)
  }

  /// Queues properties of the source, as text, for the next frame.
  func send(_ properties: [String: String]) {
    waiting.withLock { $0.merge(properties) { _, newer in newer } }
  }

  /// Returns what is to become of the frame that is being pushed.
  private func setWaitingControls() -> Int32 {
    let properties = waiting.withLock { waiting in
      defer { waiting.removeAll() }
      return waiting
    }
    for (name, text) in properties { source.set(name, parsing: text) }
    return properties.isEmpty ? Gst.probeLetsPass : Gst.probeDrops
  }
}
