import Posix

/// A camera that a backend knows, whether or not it is plugged in or open. Its methods can take seconds.
protocol BackendCamera: AnyObject, Sendable {
  /// What stays the same when it is replugged. Clients and logs see this and `path`.
  var id: String { get }
  var path: String { get }

  /// This works while another program streams from the camera, and never waits long for a device.
  func describe() throws(CameraError) -> CameraDescription

  func controls() throws(CameraError) -> [Control]

  /// Sets all of these or none, now and whenever the camera opens. Returns every control.
  func setControls(_ settings: [String: Control.Setting]) throws(CameraError) -> [Control]

  func open(_ request: StreamRequest) throws(CameraError) -> any FrameSource

  /// Its last user has gone. This ends what must not outlast that, nor return at the next start: the torch.
  func didStop()
}

/// These suit a camera with no node and no controls.
extension BackendCamera {
  var path: String { id }

  func controls() -> [Control] { [] }

  func didStop() {}

  func setControls(_ settings: [String: Control.Setting]) throws(CameraError) -> [Control] {
    try ControlMemory.plan(settings, for: []).map(\.control)
  }
}

/// One attempt to open a camera.
struct StreamRequest {
  /// A camera can have hundreds of modes, and a faulty one takes seconds to refuse each.
  private static let fallbackTime: Duration = .seconds(15)

  let settings: CameraSettings
  var history: ModeHistory = ModeHistory()
  /// Raised when the camera is no longer wanted.
  var stop: Alarm?

  var isStopped: Bool { stop?.wait(until: .now) ?? false }

  /// Those of `modes` whose format is among `preferred`, in the order in which to try them.
  func candidates(among modes: [CameraMode], preferred: [String]) -> [CameraMode] {
    history.reorder(CameraMode.ranked(modes, for: settings, preferred: preferred))
  }

  /// The stream of the first mode that starts. If none does, the error is that of the first.
  func firstToStart<Stream>(
    of modes: [CameraMode], _ start: (CameraMode) throws(CameraError) -> Stream
  ) throws(CameraError) -> Stream {
    let deadline = Instant.now + Self.fallbackTime
    var firstError: CameraError?
    var untried = modes
    while !untried.isEmpty {
      do {
        return try start(untried.removeFirst())
      } catch {
        switch error {
        case .modeFailed: break
        case .crashed: Self.putLargestFirst(in: &untried)
        default: throw error
        }
        firstError = firstError ?? error
      }
      if isStopped || Instant.now > deadline { break }
    }
    throw firstError ?? .failed("the camera offers no format that can be converted")
  }

  /// On an IPU7, libcamera's software ISP aborts at every size for which the sensor bins its pixels. Those are
  /// dozens, and all are nearer to the usual wish than the sensor's own size, which works.
  private static func putLargestFirst(in modes: inout [CameraMode]) {
    guard let largest = modes.indices.max(by: { modes[$0].size.area < modes[$1].size.area }) else { return }
    modes.insert(modes.remove(at: largest), at: 0)
  }
}
