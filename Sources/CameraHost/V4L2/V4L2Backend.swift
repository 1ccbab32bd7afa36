import Posix

/// Cameras that have a `/dev/video` node.
final class V4L2Backend: CameraBackend {
  private let tree: DeviceTree
  /// Every camera found so far, so that one that returns is the same `Device`, with its controls.
  private let known: Locked<[Device]> = Locked([])

  init(tree: DeviceTree) { self.tree = tree }

  func camera(forArgument name: String) -> (any BackendCamera)? {
    let kind = try? FileSystem.status(name).kind
    let mayComeLater = kind == nil && ["/dev/", VideoNode.idPrefix].contains(where: name.hasPrefix)
    return kind == .characterDevice || mayComeLater ? Device(name: name, in: tree) : nil
  }

  func startSearch() -> Search {
    { [self] _ throws(CameraError) in
      try tree.checkReadable()
      let nodes = tree.nodes()
      return tree.cameras(among: nodes).map { node, rank in
        Sighting(camera: device(at: node, among: nodes), rank: rank, hardware: VideoNode.idPrefix + node.path)
      }
    }
  }

  func mayFind(_ name: String) -> Bool {
    name.hasPrefix(VideoNode.idPrefix) || tree.node(linkedBy: name) != nil
  }

  func lookUp(_ name: String, among cameras: [any BackendCamera]) throws(CameraError) -> Lookup {
    try tree.checkReadable()
    let nodes = tree.nodes()
    let target = tree.node(linkedBy: name)
    let devices = cameras.compactMap { $0 as? Device }
    let places = devices.map { (device: $0, path: $0.locate(in: nodes)?.path) }
    let named =
      places.first { target != nil && $0.path == target }?.device
      ?? devices.first { $0.id == name || $0.name == name }
      ?? devices.first { $0.hasID(name) }
    if let named { return .found(named) }
    let isPresent = nodes.contains { $0.path == target || $0.portID == name || $0.serialID == name }
    return mayFind(name) && !isPresent ? .unplugged : .unknown
  }

  private func device(at node: VideoNode, among nodes: [VideoNode]) -> Device {
    known.withLock { known in
      if let device = known.first(where: { $0.locate(in: nodes) == node }) { return device }
      let device = Device(found: node, in: tree)
      known.append(device)
      return device
    }
  }
}
