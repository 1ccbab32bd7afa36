import Posix

/// One physical camera, followed from node to node as it is unplugged and renumbered.
final class Device: Sendable {
  /// The id or path that it was first known by.
  let name: String
  let memory: ControlMemory = ControlMemory()
  let describing: Inquiry<Result<CameraDescription, CameraError>> = Inquiry()

  private let tree: DeviceTree
  private let lastNode: Locked<VideoNode?>

  /// A camera that the command line names. It may be plugged in later.
  init(name: String, in tree: DeviceTree) {
    (self.name, self.tree, lastNode) = (name, tree, Locked(nil))
    guard let node = lookUpName(in: tree.nodes()) else { return }
    _ = tree.claim(node, for: name)
    lastNode.withLock { $0 = node }
  }

  init(found node: VideoNode, in tree: DeviceTree) {
    (name, self.tree, lastNode) = (tree.id(of: node), tree, Locked(node))
  }

  var id: String { lastNode.withLock { $0 }.map(tree.id) ?? name }
  /// Where it was last seen.
  var path: String { lastNode.withLock { $0?.path } ?? (isNamedByID ? "" : name) }

  /// Both ids count, since a camera goes from one to the other when its twin is plugged in.
  func hasID(_ id: String) -> Bool {
    lastNode.withLock { $0.map { id == $0.portID || id == $0.serialID } ?? false }
  }

  /// Its node among these, or nil while it is unplugged.
  func locate(in nodes: [VideoNode]) -> VideoNode? {
    let last = lastNode.withLock { $0 }
    var found = last.flatMap { last in nodes.first { tree.id(of: $0) == tree.id(of: last) } }
    // A path also stands for a replacement, but never for another of the daemon's cameras.
    if found == nil, last == nil || !isNamedByID, let node = lookUpName(in: nodes) {
      found = tree.claim(node, for: name) || isNamedByID ? node : nil
    }
    if let found { lastNode.withLock { $0 = found } }
    return found
  }

  /// The path to open now.
  func currentPath() throws(CameraError) -> String {
    let nodes = tree.nodes()
    if let node = locate(in: nodes) { return node.path }
    // A path that never led to a camera is opened all the same, to learn what is wrong with it.
    guard !isNamedByID, lastNode.withLock({ $0 == nil }), lookUpName(in: nodes) == nil else { throw .missing }
    return name
  }

  func isUnresponsive(at path: String) -> Bool { tree.isUnresponsive(path) }

  private var isNamedByID: Bool { name.hasPrefix(VideoNode.idPrefix) }

  private func lookUpName(in nodes: [VideoNode]) -> VideoNode? {
    if isNamedByID { return nodes.first { $0.portID == name || $0.serialID == name } }
    let target = FileSystem.resolve(name)
    return tree.cameras(among: nodes.filter { $0.path == target }).first?.node
  }
}
