import CameraHost
import Posix

/// A GStreamer pipeline that ends in a sink from which we pull frames.
final class Pipeline {
  enum State {
    case playing
    /// A recording that plays once has given its last frame.
    case ended
    /// It is to loop and cannot seek, so a new pipeline must take over.
    case spent
  }

  /// The names of the elements that we set properties of. A user's pipeline has names of its own.
  static let sourceName: String = "bridged_source"
  private static let sinkName: String = "bridged_sink"
  /// How long a request waits for a frame, in nanoseconds. Errors are noticed this often.
  private static let pullTime: UInt64 = 100_000_000
  /// A recording of one frame may have no length, and would loop as fast as it decodes.
  private static let shortestLoop: Duration = .milliseconds(33)

  /// Whether the camera is still there. PipeWire's source gives no error when it goes.
  var isPresent: () -> Bool = { true }
  /// Nil if the source has no controls.
  var controls: ControlRelay?
  /// Nil unless it plays a file.
  var file: DescriptorSource?

  private(set) var state: State = .playing

  private let bin: GObject
  private let sink: GObject
  private let faults: FaultReader
  private var isLive: Bool = false
  private var playsOnce: Bool = false
  private var hasFrameSinceRewind: Bool = false
  private var hasRewound: Bool = false
  private var lastRewind: Instant = .now

  /// - Parameters:
  ///   - head: The elements before the sink, in the syntax of `gst-launch-1.0`.
  ///   - isJPEG: Whether they give JPEG, which the daemon decodes, rather than raw video.
  init(_ head: String, isJPEG: Bool = false, for origin: FaultReader.Origin) throws(CameraError) {
    // The converter passes a frame on untouched when its format is one of ours.
    let formats = CaptureFormat.all.filter { $0.encoding != nil && $0.encoding != .jpeg }.map(\.name)
    let conversion = isJPEG ? "" : "videoconvert ! video/x-raw,format={\(formats.joined(separator: ","))} !"
    bin = try Self.parse(
      "\(head) ! \(conversion) appsink name=\(Self.sinkName) max-buffers=1 drop=true enable-last-sample=false"
    )
    guard let sink = GObject(Gst.elementNamed(bin.handle, Self.sinkName)) else {
      throw .failed("the pipeline must end in an element that gives raw video")
    }
    self.sink = sink
    faults = try FaultReader(bin, origin: origin)
    acceptPaddedRows()
  }

  private static func parse(_ description: String) throws(CameraError) -> GObject {
    let noSuchElement: Int32 = 1
    let parsed: Handle?
    do {
      parsed = try GLibError.check { Gst.parse(description, nil, Gst.parseErrorsAreFatal, $0) }
    } catch {
      guard error.code == noSuchElement else { throw .failed(error.message) }
      throw .notInstalled("GStreamer has \(error.message); install the plugin that has it")
    }
    guard let bin = GObject(parsed) else { throw .failed("the pipeline is empty") }
    return bin
  }

  var source: GObject? { element(named: Self.sourceName) }

  func element(named name: String) -> GObject? { GObject(Gst.elementNamed(bin.handle, name)) }

  /// Makes a recording wait for its reader instead of a clock, and end instead of looping.
  func giveEveryFrameOnce() {
    playsOnce = true
    sink.set("drop", parsing: "false")
  }

  /// Takes hold of the device, and starts nothing.
  func openDevice() throws(CameraError) {
    guard bin.setState(.ready) == .failure else { return }
    throw faults.next() ?? .failed("it cannot be opened")
  }

  func play() throws(CameraError) {
    let change = bin.setState(.paused)
    isLive = change == .noPreroll
    // A recording keeps to its timestamps. A live frame is wanted as soon as it comes.
    sink.set("sync", parsing: "\(!isLive && !playsOnce)")
    guard change != .failure, bin.setState(.playing) != .failure else {
      throw faults.next() ?? .modeFailed("the stream does not start")
    }
  }

  func stop() { bin.setState(.null) }

  /// The next frame, which the caller releases, or nil if none comes soon.
  func nextSample() throws(CameraError) -> Handle? {
    let sample = Gst.pullSample(sink.handle, Self.pullTime)
    // The frames before a fault are still wanted of a recording that plays once.
    if sample == nil || !playsOnce, let fault = faults.next() { throw fault }
    if let sample {
      hasFrameSinceRewind = true
      return sample
    }
    if let failure = file?.failure { throw .failed("\(failure)") }
    guard isPresent() else { throw .missing }
    if Gst.isAtEnd(sink.handle) != 0 { try endOrRewind() }
    return nil
  }

  private func endOrRewind() throws(CameraError) {
    guard !isLive else { throw .failed("the stream has ended") }
    guard hasFrameSinceRewind || hasRewound else { throw .failed("it holds no video frame") }
    if playsOnce {
      state = .ended
      return
    }
    sleepThread(for: (lastRewind + Self.shortestLoop).remaining)
    lastRewind = .now
    // A recording with no index refuses to seek. A source with `num-buffers` agrees, and then ends again.
    if !hasFrameSinceRewind || Gst.seek(bin.handle, Gst.timeFormat, Gst.seekFlushes, 0) == 0 {
      state = .spent
    }
    hasFrameSinceRewind = false
    hasRewound = true
  }

  /// Unless the sink says that it understands `GstVideoMeta`, decoders and libcamera copy each frame
  /// whose rows are padded.
  private func acceptPaddedRows() {
    guard let pad = GObject(Gst.pad(sink.handle, "sink")) else { return }
    let probe: Gst.Probe = { _, info, _ in
      if let query = Gst.probedQuery(info), let fields = Gst.queryStructure(query),
        Structure(handle: fields).name == "GstQueryAllocation"
      {
        Gst.acceptMeta(query, Gst.videoMetaType(), nil)
        return Gst.probeHasAnswered
      }
      return Gst.probeLetsPass
    }
    _ = Gst.addProbe(pad.handle, Gst.downstreamQueries, probe, nil, nil)
  }
}
