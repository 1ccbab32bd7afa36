import Posix

/// The cameras that clients may choose from. Its methods open devices, which can take seconds.
public final class CameraCatalog: Sendable {
  /// With none, the cameras are whatever the machine has at the time.
  public let configured: [CameraSource]

  private let backends: [any CameraBackend]

  public convenience init(configured: [CameraSource]) {
    self.init(configured: configured, backends: Self.backends(tree: .system))
  }

  init(configured: [CameraSource], backends: [any CameraBackend]) {
    self.configured = configured
    self.backends = backends
  }

  /// The first backend to understand an argument, or to reach a camera, has it.
  static func backends(tree: DeviceTree) -> [any CameraBackend] {
    [
      V4L2Backend(tree: tree), PlaybackBackend(), ProviderBackend(.libcamera), ProviderBackend(.pipeWire),
      MediaBackend(),
    ]
  }

  /// The default camera comes first.
  /// - Parameter isPatient: Whether to wait for a slow backend, rather than list what it last found.
  public func sources(isPatient: Bool = false) -> [CameraSource] {
    guard configured.isEmpty else { return configured }
    return search(isPatient: isPatient).map { CameraSource($0.camera) }
  }

  /// The camera with that id, path or link, or the first. A name is only compared, never opened.
  public func source(named name: String?) throws(CameraError) -> CameraSource {
    guard let name else { return try defaultSource() }
    var isUnplugged = false
    for backend in backends {
      var cameras = configured.map(\.camera)
      if configured.isEmpty, backend.mayFind(name) {
        cameras = try backend.startSearch()(true).map(\.camera)
      }
      switch try backend.lookUp(name, among: cameras) {
      case .found(let camera): return CameraSource(camera)
      case .unplugged: isUnplugged = true
      case .unknown: break
      }
    }
    if configured.isEmpty, isUnplugged { throw .missing }
    let ids = sources().map(\.id)
    if ids.isEmpty { throw .missing }
    throw .refused("device is not one of this daemon's cameras, which are \(ids.joined(separator: ", "))")
  }

  /// Asks the backends in turn, so that a machine with a webcam never waits for GStreamer.
  private func defaultSource() throws(CameraError) -> CameraSource {
    if let first = configured.first { return first }
    var sightings: [Sighting] = []
    var obstacle: CameraError?
    for backend in backends {
      do {
        sightings += try backend.startSearch()(true)
      } catch {
        if case .exhausted = error { throw error }
        obstacle = obstacle ?? error
      }
      if Self.listed(sightings).first?.rank == .usable { break }
    }
    guard let best = Self.listed(sightings).first else { throw obstacle ?? .missing }
    return CameraSource(best.camera, choice: .first { [self] in substitutes(for: best) })
  }

  /// An infrared or raw camera is no substitute: the reason why the first failed is of more use than its picture.
  private func substitutes(for first: Sighting) -> [CameraSource] {
    let others = search(isPatient: true).filter { $0.rank == .usable && $0.camera !== first.camera }
    return others.map { CameraSource($0.camera, choice: .substitute) }
  }

  private func search(isPatient: Bool) -> [Sighting] {
    let searches = backends.map { $0.startSearch() }
    return Self.listed(searches.flatMap { (try? $0(isPatient)) ?? [] })
  }

  /// Each camera once, by rank.
  private static func listed(_ sightings: [Sighting]) -> [Sighting] {
    var seen: Set<String> = []
    let distinct = sightings.filter { $0.rank != .duplicate && seen.insert($0.hardware).inserted }
    // A sensor's own nodes are of no use beside the camera that libcamera makes of them.
    let hasLibcamera = seen.contains { $0.hasPrefix(DeviceProvider.libcamera.idPrefix) }
    let hasUsable = distinct.contains { $0.rank == .usable }
    let shown = distinct.filter { sighting in
      switch sighting.rank {
      case .needsLibcamera: !hasLibcamera
      case .forbiddenRaw: !hasLibcamera && !hasUsable
      default: true
      }
    }
    return shown.sorted { $0.rank < $1.rank }
  }
}
