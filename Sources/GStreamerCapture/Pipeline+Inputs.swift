import CameraHost
import Posix

// Addresses and device names are set as properties of the source, and never parsed.
extension Pipeline {
  /// How long `rtspsrc` may hold packets back, in milliseconds. Its default of 2 s would show in the preview.
  private static let rtspLatency: Int = 100
  private static let decoderName: String = "bridged_decoder"

  static func make(for input: CaptureInput) throws(CameraError) -> Pipeline {
    switch input {
    case .device(let provider, let name, let mode):
      return try device(named: name, of: provider, in: mode)
    case .file(let file):
      return try recording(in: file)
    case .clip(let file):
      let pipeline = try recording(in: file)
      pipeline.giveEveryFrameOnce()
      return pipeline
    case .rtsp(let address):
      try Installation.loadAll(needing: [.base, .good])
      return try rtsp(address)
    case .pipeline(let text):
      try Installation.loadAll(needing: [.base])
      let pipeline = try Pipeline(text, for: .custom)
      // This is the name that GStreamer gives a process's first such source.
      if let camera = pipeline.element(named: "libcamerasrc0") { PaddedRows.describe(inFramesOf: camera) }
      return pipeline
    }
  }

  private static func recording(in file: Descriptor) throws(CameraError) -> Pipeline {
    try Installation.loadAll(needing: [.base, .good])
    // Phones record on their side, and tag the file with the turn that it needs.
    let pipeline = try Pipeline(
      "appsrc name=\(sourceName) ! decodebin name=\(decoderName) ! videoconvert ! videoflip video-direction=auto",
      for: .recording)
    guard let source = pipeline.source else { throw .lacking([.base]) }
    if let decoder = pipeline.element(named: decoderName) { passOverSound(in: decoder) }
    do {
      pipeline.file = try DescriptorSource(file, feeding: source)
    } catch {
      throw .failed("\(error)")
    }
    return pipeline
  }

  private static func passOverSound(in decoder: GObject) {
    let isWanted: Gst.StreamFilter = { _, _, caps, _ in
      let isSound =
        Gst.capsSize(caps) > 0 && Structure(handle: Gst.capsStructure(caps, 0)).name.hasPrefix("audio/")
      return isSound ? 0 : 1
    }
    _ = Gst.connectFilter(decoder.handle, "autoplug-continue", isWanted, nil, nil, 0)
  }

  private static func rtsp(_ address: RTSPAddress) throws(CameraError) -> Pipeline {
    // TCP loses no part of a frame, and tells at once when the server has gone.
    let pipeline = try Pipeline(
      "rtspsrc name=\(sourceName) protocols=tcp latency=\(rtspLatency) ! application/x-rtp,media=video ! decodebin",
      for: .server)
    pipeline.source?.set("location", toString: address.location)
    for (property, text) in ["user-id": address.user, "user-pw": address.password] {
      guard let text else { continue }
      // A percent sign that begins no escape was meant as it stands.
      pipeline.source?.set(property, toString: String(taking: GLib.unescape(text, nil)) ?? text)
    }
    return pipeline
  }

  private static func device(named name: String, of provider: DeviceProvider, in mode: CameraMode)
    throws(CameraError) -> Pipeline
  {
    try Installation.load(provider)
    guard Installation.has(.base) else { throw .lacking([.base]) }
    let pipeline = try Pipeline(
      "\(provider.rawValue)src name=\(sourceName) ! \(try caps(for: mode))",
      isJPEG: mode.format == CaptureFormat.jpeg.fourCC, for: .device)
    guard let source = pipeline.source else { throw .lacking([provider.part]) }
    switch provider {
    case .libcamera:
      source.set("camera-name", toString: name)
      pipeline.controls = ControlRelay(to: source)
      PaddedRows.describe(inFramesOf: source)
    case .pipeWire:
      guard let connection = try PipeWire.connect() else { throw .missing }
      pipeline.isPresent = try connection.aim(source, at: name)
    }
    return pipeline
  }

  /// The mode at its rate or, as a second choice, at whichever rate the camera settles on.
  private static func caps(for mode: CameraMode) throws(CameraError) -> String {
    guard let format = CaptureFormat.coded(mode.format) else { throw .failed("\(mode.format) is unknown") }
    let kind = format.encoding == .jpeg ? format.name : "video/x-raw,format=\(format.name)"
    let anyRate = "\(kind),width=\(mode.size.width),height=\(mode.size.height)"
    guard let rate = mode.framesPerSecond else { return anyRate }
    var numerator: Int32 = 0
    var denominator: Int32 = 0
    Gst.fraction(rate, &numerator, &denominator)
    return "\(anyRate),framerate=\(numerator)/\(denominator);\(anyRate)"
  }
}
