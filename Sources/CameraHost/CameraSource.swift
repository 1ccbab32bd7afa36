import Pixels
import Posix

/// Where a camera's frames come from.
public enum CameraSource: Hashable, Sendable {
  case demo
  case device(Device)
  /// One picture, or a folder of them.
  case pictures(path: String)
  case y4mClip(path: String)
  case mjpegClip(path: String)

  /// Understands a `--camera` argument. A device may be plugged in later; a file must play now.
  public init(argument path: String) throws(CameraError) {
    let kind = try? FileSystem.status(path).kind
    if path == "demo" {
      self = .demo
    } else if kind == .characterDevice
      || (kind == nil && ["/dev/", VideoNode.idPrefix].contains(where: path.hasPrefix))
    {
      self = .device(Device(name: path, in: .system))
    } else if kind == .regular || kind == .folder {
      let suffix = kind == .folder ? "" : fileExtension(of: path)
      self =
        suffix == "y4m"
        ? .y4mClip(path: path)
        : ["mjpeg", "mjpg"].contains(suffix) ? .mjpegClip(path: path) : .pictures(path: path)
      _ = try open(CameraSettings())
    } else {
      throw .failed(
        "\(path) is not a V4L2 device or its id, a picture, a folder of pictures, a clip or \"demo\"")
    }
  }

  /// What stays the same when a device is replugged. A file's is its path.
  public var id: String { device?.id ?? path }

  /// The file, the node at which the device was last seen, or "demo".
  public var path: String {
    switch self {
    case .demo: "demo"
    case .device(let device): device.path
    case .pictures(let path), .y4mClip(let path), .mjpegClip(let path): path
    }
  }

  var device: Device? { if case .device(let device) = self { device } else { nil } }

  /// This works while another program streams from the camera, and so do the two below.
  public func describe() throws(CameraError) -> CameraDescription {
    if let node = try openNode() {
      return CameraDescription(
        name: node.name, facing: node.facing, modes: node.modes(near: CameraSettings()),
        problem: node.needsLibcamera ? .needsLibcamera(name: node.name) : nil)
    }
    let playback = try openPlayback()
    let mode = CameraMode(format: "file", size: playback.size, framesPerSecond: playback.framesPerSecond)
    let name = self == .demo ? "Demo camera" : String(path.split(separator: "/").last ?? "")
    return CameraDescription(name: name, facing: .external, modes: [mode])
  }

  public func controls() throws(CameraError) -> [Control] { try openNode()?.controls() ?? [] }

  /// Sets all of these or none, now and whenever the camera opens. Returns every control.
  public func setControls(_ settings: [String: Control.Setting]) throws(CameraError) -> [Control] {
    if let device, let node = try openNode() { return try device.controls.apply(settings, to: node) }
    return try ControlMemory.plan(settings, for: []).map(\.control)
  }

  func open(_ settings: CameraSettings) throws(CameraError) -> any FrameSource {
    guard let device, let node = try openNode() else { return PacedSource(try openPlayback()) }
    do {
      let stream = try V4L2Stream(node, settings: settings)
      // Only now, so that a camera that another program holds is left alone.
      device.controls.restore(at: node.path)
      return stream
    } catch {
      // It is tried first, because such a node does work once `media-ctl` has set up its pipeline.
      guard node.needsLibcamera, error != .busy(path: node.path) else { throw error }
      throw .needsLibcamera(name: node.name)
    }
  }

  /// Nil for a source that is not a device.
  private func openNode() throws(CameraError) -> V4L2Device? {
    guard let device else { return nil }
    return try V4L2Device(path: device.currentPath())
  }

  private func openPlayback() throws(CameraError) -> any Playback {
    switch self {
    case .y4mClip: try Y4MClip(path: path)
    case .mjpegClip: try MJPEGClip(path: path)
    case .pictures, .device: try PictureSequence(path: path)
    case .demo: DemoScene()
    }
  }
}

/// What a camera says of itself.
public struct CameraDescription: Sendable {
  public enum Facing: String, Sendable { case front, back, external }

  public var name: String
  public var facing: Facing
  public var modes: [CameraMode]
  /// Why it is not expected to stream.
  public var problem: CameraError?
}

/// What follows the last dot, in lower case.
func fileExtension(of path: String) -> String {
  path.lastIndex(of: ".").map { path[$0...].dropFirst().lowercased() } ?? ""
}
