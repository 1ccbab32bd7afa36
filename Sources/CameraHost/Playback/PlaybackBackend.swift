import Posix

/// Cameras that bridged plays by itself: pictures, Y4M and MJPEG clips, and the demo scene.
struct PlaybackBackend: CameraBackend {
  func camera(forArgument path: String) throws(CameraError) -> (any BackendCamera)? {
    if path == PlaybackCamera.demo.id { return PlaybackCamera.demo }
    let kind = try? FileSystem.status(path).kind
    let format = kind == .regular ? ClipFormat(ofFile: path) : nil
    guard kind == .folder || kind == .regular, format != .video else { return nil }
    let camera = PlaybackCamera(id: path, name: FileSystem.name(of: path)) { () throws(CameraError) in
      switch format {
      case .y4m: try Y4MClip(path: path)
      case .mjpeg: try MJPEGClip(path: path)
      default: try PictureSequence(path: path)
      }
    }
    _ = try camera.describe()
    return camera
  }
}

/// Reads its files afresh each time that it opens.
final class PlaybackCamera: BackendCamera {
  typealias Loader = @Sendable () throws(CameraError) -> any Playback

  static let demo: PlaybackCamera = PlaybackCamera(id: "demo", name: "Demo camera") { DemoScene() }

  let id: String
  private let name: String
  private let load: Loader

  init(id: String, name: String, load: @escaping Loader) {
    self.id = id
    self.name = name
    self.load = load
  }

  func describe() throws(CameraError) -> CameraDescription {
    let playback = try load()
    let mode = CameraMode(
      format: CameraMode.fileFormat, size: playback.size, framesPerSecond: playback.framesPerSecond)
    return CameraDescription(name: name, facing: .external, modes: [mode])
  }

  func open(_ request: StreamRequest) throws(CameraError) -> any FrameSource { PacedSource(try load()) }
}
