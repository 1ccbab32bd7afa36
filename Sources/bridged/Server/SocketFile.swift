import Posix

/// The daemon's listening socket and the file that names it.
struct SocketFile {
  /// How long to wait for another daemon that is claiming a name in the same folder.
  private static let lockPatience: Duration = .seconds(2)

  let socket: UnixSocket
  let path: String
  private let identity: FileStatus

  /// Listens at `path`, for this user and any `group`. A stale socket there is replaced; nothing else is.
  init(claiming path: String, group: UInt32?) throws {
    let lock = try Self.lockFolder(of: path)
    defer { withExtendedLifetime(lock) {} }
    if let existing = try? FileSystem.status(path, followingLinks: false) {
      guard existing.kind == .socket else {
        throw Failure("\(path) is not a socket; choose another --socket")
      }
      guard Self.isStale(path) else { throw Failure("a daemon already listens at \(path)") }
      try FileSystem.remove(path)
    }
    self.path = path
    socket = try UnixSocket.listen(at: path, permissions: 0o600)
    identity = try FileSystem.status(path)
    do {
      if let group { try FileSystem.share(path, with: group, permissions: 0o660) }
    } catch {
      remove()
      throw Failure("\(error); the daemon's user must belong to the group of --allow-group")
    }
  }

  /// Removes the file, unless it has since become another daemon's.
  func remove() {
    if (try? FileSystem.status(path))?.isSameFile(as: identity) == true { try? FileSystem.remove(path) }
  }

  private static func isStale(_ path: String) -> Bool {
    do {
      _ = try UnixSocket.connect(to: path, waits: false)
      return false
    } catch {
      return error.code == .connectionRefused
    }
  }

  /// Two daemons that start together must not both find a socket stale. Anyone may hold a lock on a
  /// shared folder, though, so the wait for it has an end.
  private static func lockFolder(of path: String) throws -> Descriptor? {
    guard let folder = try? Descriptor.open(FileSystem.parent(of: path)) else { return nil }
    let deadline = Instant.now + lockPatience
    while (try? folder.tryLock()) == false, Instant.now < deadline {
      _ = try Descriptor.waitForInput([], until: .now + .milliseconds(5))
    }
    return folder
  }
}
