import Posix

/// The machine's video nodes, and the ids that they go by.
final class DeviceTree: Sendable {
  static let system: DeviceTree = DeviceTree(root: "", probe: V4L2Device.role)

  /// What a node turns out to be when it is opened.
  enum Role { case camera, infrared, needsLibcamera, forbidden, other }

  private let root: String
  private let probe: @Sendable (String) -> Role
  /// Cheap cameras all carry one serial number. Once seen twice, it never names a camera again.
  private let sharedSerials: Locked<Set<String>> = Locked([])
  /// For each id, the name of the first device that followed it.
  private let claims: Locked<[String: String]> = Locked([:])
  /// By path.
  private let probings: Locked<[String: Inquiry<Role>]> = Locked([:])

  init(root: String, probe: @escaping @Sendable (String) -> Role) {
    self.root = root
    self.probe = probe
  }

  /// With no descriptor left, `nodes` finds none, which must not pass for a machine without cameras.
  func checkReadable() throws(CameraError) {
    do {
      _ = try Descriptor.open(root + "/dev")
    } catch {
      if error.code.isExhaustion { throw .exhausted(error) }
    }
  }

  /// Every node, by number.
  func nodes() -> [VideoNode] {
    let names = ((try? FileSystem.names(in: root + "/dev")) ?? []).filter { $0.hasPrefix("video") }
    var (ports, serials): (Set<String>, Set<String>) = ([], [])
    return names.map { name in
      var node = VideoNode(name: name, root: root)
      // Virtual devices with one label differ in nothing but their number.
      if !ports.insert(node.portID).inserted { node.portID += "-" + name }
      if let serial = node.serialID, !serials.insert(serial).inserted {
        sharedSerials.withLock { _ = $0.insert(serial) }
      }
      return node
    }
  }

  /// The capture nodes. One that hangs or may not be opened counts, so that it can say what is wrong.
  func cameras(among nodes: [VideoNode]) -> [(node: VideoNode, rank: Sighting.Rank)] {
    let questions = nodes.map { node in probing(of: node.path).ask { [probe] in probe(node.path) } }
    return zip(nodes, questions).compactMap { node, asked in
      switch probing(of: node.path).answer(to: asked) {
      case .camera: (node, .usable)
      case .infrared: (node, .infrared)
      case .needsLibcamera: (node, .needsLibcamera)
      case .forbidden: node.isSecondary ? nil : (node, Self.rank(ofForbidden: node))
      case nil: node.isSecondary ? nil : (node, .unresponsive)
      case .other: nil
      }
    }
  }

  /// Only its label can tell what it is.
  private static func rank(ofForbidden node: VideoNode) -> Sighting.Rank {
    if node.isPipelineStage { return .forbiddenRaw }
    return Infrared.isSuggested(byName: node.label) ? .infrared : .forbidden
  }

  /// Whether the node has yet to answer an earlier probe.
  func isUnresponsive(_ path: String) -> Bool { probing(of: path).isOverdue }

  func id(of node: VideoNode) -> String {
    guard let serial = node.serialID, !sharedSerials.withLock({ $0.contains(serial) }) else {
      return node.portID
    }
    return serial
  }

  /// Whether `name` is the first to have claimed this camera.
  func claim(_ node: VideoNode, for name: String) -> Bool {
    let id = id(of: node)
    return claims.withLock { claims in
      claims[id] = claims[id] ?? name
      return claims[id] == name
    }
  }

  private func probing(of path: String) -> Inquiry<Role> {
    probings.withLock { probings in
      let probing = probings[path] ?? Inquiry()
      probings[path] = probing
      return probing
    }
  }

  /// Where a client's name for a node leads, if it is a node or one of udev's links. Nil for other
  /// names, which are not looked up at all.
  func node(linkedBy name: String) -> String? {
    let folder = FileSystem.parent(of: name)
    if folder == root + "/dev", name.dropFirst(folder.count).hasPrefix("/video") { return name }
    guard [root + "/dev/v4l/by-id", root + "/dev/v4l/by-path"].contains(folder) else { return nil }
    return FileSystem.resolve(name) ?? name
  }
}
