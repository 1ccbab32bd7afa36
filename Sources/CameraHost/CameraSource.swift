import Posix

/// Where a camera's frames come from: one camera of one backend.
public struct CameraSource: Hashable, Sendable {
  public static let demo: CameraSource = CameraSource(PlaybackCamera.demo)

  /// How it came to be chosen, which decides what happens if it starts and gives no picture.
  enum Choice: Sendable {
    /// It counts as lost, and is tried again for as long as it is wanted.
    case named
    /// It is the default. If there are others to try, it fails.
    case first(others: @Sendable () -> [CameraSource])
    /// It stands in for the default, and fails.
    case substitute
  }

  let camera: any BackendCamera
  let choice: Choice

  init(_ camera: any BackendCamera, choice: Choice = .named) {
    self.camera = camera
    self.choice = choice
  }

  /// Understands a `--camera` argument. A device or a server may come later; a file must play now.
  public init(argument: String) throws(CameraError) {
    for backend in CameraCatalog.backends(tree: .system) {
      guard let camera = try backend.camera(forArgument: argument) else { continue }
      self.init(camera)
      return
    }
    throw .failed(
      "\(Secrets(in: argument).redacted) is not a camera's node or id, a picture, a folder of pictures, "
        + "a video file, an rtsp:// address, a pipeline after \"gst:\", or \"demo\"")
  }

  public static func == (left: CameraSource, right: CameraSource) -> Bool { left.camera === right.camera }
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(camera)) }

  /// What stays the same when a device is replugged. A file's is its path.
  public var id: String { camera.id }

  /// The node at which a V4L2 device was last seen. For other cameras, the id.
  public var path: String { camera.path }

  /// Whether it is the machine's default camera, which nobody has named.
  public var isFirstChoice: Bool { if case .first = choice { true } else { false } }

  /// The same camera, as if it had been asked for by name.
  public var named: CameraSource { CameraSource(camera) }

  /// The cameras to try, in turn, if the first choice gives no picture. Finding them can take seconds.
  public func substitutes() -> [CameraSource] { if case .first(let others) = choice { others() } else { [] } }

  /// This works while another program streams from the camera.
  public func describe() throws(CameraError) -> CameraDescription { try camera.describe() }

  public func controls() throws(CameraError) -> [Control] { try camera.controls() }

  /// Sets all of these or none, now and whenever the camera opens. Returns every control.
  public func setControls(_ settings: [String: Control.Setting]) throws(CameraError) -> [Control] {
    try camera.setControls(settings)
  }

  func open(_ settings: CameraSettings) throws(CameraError) -> any FrameSource {
    try camera.open(StreamRequest(settings: settings))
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

  public var isInfrared: Bool = false
}

/// Devices choose their own strings, and an id must need no quoting in a shell.
func idText(_ text: String, keeping marks: String = "-.:") -> String {
  String(text.map { $0.isASCII && ($0.isLetter || $0.isNumber || marks.contains($0)) ? $0 : "_" })
}
