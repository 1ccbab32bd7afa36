import Pixels
import Posix

/// Where a camera's frames come from.
public enum CameraSource: Hashable, Sendable {
  case demo
  case device(path: String)
  /// One picture, or a folder of them.
  case pictures(path: String)
  case y4mClip(path: String)
  case mjpegClip(path: String)

  /// Understands a `--camera` argument. A device may be plugged in later; a file must play now.
  public init(argument path: String) throws(CameraError) {
    let kind = try? FileSystem.status(path).kind
    if path == "demo" {
      self = .demo
    } else if kind == .characterDevice || (kind == nil && path.hasPrefix("/dev/")) {
      self = .device(path: path)
    } else if kind == .regular || kind == .folder {
      let suffix = kind == .folder ? "" : fileExtension(of: path)
      self =
        suffix == "y4m"
        ? .y4mClip(path: path)
        : ["mjpeg", "mjpg"].contains(suffix) ? .mjpegClip(path: path) : .pictures(path: path)
      _ = try open(CameraSettings())
    } else {
      throw .failed("\(path) is not a V4L2 device, a picture, a folder of pictures, a clip or \"demo\"")
    }
  }

  /// The machine's capture devices, without the nodes that carry only metadata.
  public static func discover() -> [CameraSource] {
    let nodes = ((try? FileSystem.names(in: "/dev")) ?? []).filter { $0.hasPrefix("video") }.map {
      "/dev/" + $0
    }
    return nodes.filter(V4L2Device.mayBeCamera).map { .device(path: $0) }
  }

  /// The path, or "demo".
  public var path: String {
    switch self {
    case .demo: "demo"
    case .device(let path), .pictures(let path), .y4mClip(let path), .mjpegClip(let path): path
    }
  }

  /// The camera's name and modes. This works while another program streams from it.
  public func describe() throws(CameraError) -> (name: String, modes: [CameraMode]) {
    if case .device = self {
      let device = try V4L2Device(path: path)
      return (device.name, device.modes(near: CameraSettings()))
    }
    let playback = try openPlayback()
    let mode = CameraMode(format: "file", size: playback.size, framesPerSecond: playback.framesPerSecond)
    return (self == .demo ? "Demo camera" : String(path.split(separator: "/").last ?? ""), [mode])
  }

  func open(_ settings: CameraSettings) throws(CameraError) -> any FrameSource {
    if case .device = self { return try V4L2Stream(path: path, settings: settings) }
    return PacedSource(try openPlayback())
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

/// What follows the last dot, in lower case.
func fileExtension(of path: String) -> String {
  path.lastIndex(of: ".").map { path[$0...].dropFirst().lowercased() } ?? ""
}
