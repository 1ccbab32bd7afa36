import Posix

/// The cameras that clients may choose from. Its methods open devices, which can take seconds.
public final class CameraCatalog: Sendable {
  /// With none, the cameras are whatever the machine has at the time.
  public let configured: [CameraSource]

  private let tree: DeviceTree
  /// Every camera found so far, so that one that returns is the same `Device`, with its controls.
  private let known: Locked<[Device]> = Locked([])

  public convenience init(configured: [CameraSource]) { self.init(configured: configured, tree: .system) }

  init(configured: [CameraSource], tree: DeviceTree) {
    self.configured = configured
    self.tree = tree
  }

  /// The default camera comes first.
  public func sources() -> [CameraSource] { sources(among: tree.nodes()) }

  /// The camera with that id, path or link, or the first. A name is only compared, never opened.
  public func source(named name: String?) throws(CameraError) -> CameraSource {
    try tree.checkReadable()
    let nodes = tree.nodes()
    let sources = sources(among: nodes)
    guard let name else {
      guard let first = sources.first else { throw .missing }
      return first
    }
    let target = tree.node(linkedBy: name)
    let places = sources.map { (source: $0, path: $0.device?.locate(in: nodes)?.path) }
    let named =
      places.first { target != nil && $0.path == target }?.source
      ?? sources.first { $0.id == name || $0.device?.name == name }
      ?? sources.first { $0.device?.hasID(name) == true }
    if let named { return named }

    let isDeviceName = target != nil || name.hasPrefix(VideoNode.idPrefix)
    let isPresent = nodes.contains { $0.path == target || $0.portID == name || $0.serialID == name }
    if sources.isEmpty || (configured.isEmpty && isDeviceName && !isPresent) { throw .missing }
    throw .refused(
      "device is not one of this daemon's cameras, which are \(sources.map(\.id).joined(separator: ", "))")
  }

  private func sources(among nodes: [VideoNode]) -> [CameraSource] {
    guard configured.isEmpty else { return configured }
    let cameras = tree.cameras(among: nodes)
    return known.withLock { known in
      cameras.map { node in
        if let device = known.first(where: { $0.locate(in: nodes) == node }) { return .device(device) }
        let device = Device(found: node, in: tree)
        known.append(device)
        return .device(device)
      }
    }
  }
}
