import Posix

/// One way of reaching cameras, such as V4L2. `CameraCatalog` lists the backends.
protocol CameraBackend: Sendable {
  /// Waits for the cameras that a search finds. Unless it is patient, it waits for `answerTime` at most.
  typealias Search = (_ isPatient: Bool) throws(CameraError) -> [Sighting]

  /// The camera that a `--camera` argument names, or nil if the argument is not for this backend.
  func camera(forArgument argument: String) throws(CameraError) -> (any BackendCamera)?

  /// Starts looking for the machine's cameras. A camera that is found again is the same object.
  func startSearch() -> Search

  /// Whether a search could find the camera that a client calls this.
  func mayFind(_ name: String) -> Bool

  /// Which of `cameras` a client means. A name is only compared, never opened.
  func lookUp(_ name: String, among cameras: [any BackendCamera]) throws(CameraError) -> Lookup
}

/// These suit a backend whose cameras only the command line can name.
extension CameraBackend {
  func startSearch() -> Search { { _ in [] } }

  func mayFind(_ name: String) -> Bool { false }

  func lookUp(_ name: String, among cameras: [any BackendCamera]) -> Lookup {
    if let camera = cameras.first(where: { $0.id == name }) { return .found(camera) }
    return mayFind(name) ? .unplugged : .unknown
  }
}

/// What a client's name for a camera leads to.
enum Lookup {
  case found(any BackendCamera)
  case unplugged
  case unknown
}

/// A camera that a search has found.
struct Sighting {
  /// The order in which cameras are listed, and so which is the default.
  enum Rank: Comparable {
    case usable
    /// The user may not open it.
    case forbidden
    case unresponsive
    case infrared
    /// It offers no format that can be shown, as a bare sensor does.
    case raw
    /// One stage of a pipeline that libcamera must set up.
    case needsLibcamera
    /// The same, and the user may not open it. Ubuntu hides an IPU6's 32 nodes so, and relays the camera
    /// through another.
    case forbiddenRaw
    /// Better reached through another backend, so it is left out of lists.
    case duplicate
  }

  let camera: any BackendCamera
  let rank: Rank
  /// The same for every backend that reaches this camera: "v4l2:" and its node, or "libcamera:" and
  /// libcamera's name for it. This is how PipeWire spells a node's `object.path`.
  let hardware: String
}
