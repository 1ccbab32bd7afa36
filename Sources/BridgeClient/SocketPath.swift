import Posix

/// Where the daemon and its clients meet.
public enum SocketPath {
  /// `$BRIDGED_SOCKET`, else `$XDG_RUNTIME_DIR/bridged.sock`, else `/tmp/bridged-UID/bridged.sock`.
  /// - Throws: If the folder in `/tmp` is needed and is not this user's alone.
  public static func standard(environment: [String: String] = CurrentProcess.environment) throws(SystemError)
    -> String
  {
    if let path = environment["BRIDGED_SOCKET"], !path.isEmpty { return path }
    if let folder = environment["XDG_RUNTIME_DIR"], !folder.isEmpty { return folder + "/bridged.sock" }
    return try privateFolder("/tmp/bridged-\(CurrentProcess.user)") + "/bridged.sock"
  }

  /// Anyone can make a name in `/tmp`, so a folder that is already there must prove to be ours.
  static func privateFolder(_ path: String) throws(SystemError) -> String {
    do {
      try FileSystem.makeFolder(path, permissions: 0o700)
    } catch {
      guard error.code == .exists else { throw error }
    }
    let status = try FileSystem.status(path, followingLinks: false)
    guard status.kind == .folder, status.owner == CurrentProcess.user, status.permissions & 0o077 == 0 else {
      throw SystemError(.notPermitted, "use \(path), which is not a folder private to this user")
    }
    return path
  }
}
