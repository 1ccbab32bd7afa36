import CPosix
import Glibc

/// What `stat` says of a file.
public struct FileStatus: Sendable {
  public enum Kind: Sendable { case regular, folder, socket, characterDevice, other }

  /// The same under every name that a file has.
  public struct Identity: Hashable, Sendable {
    let device: UInt64
    let inode: UInt64
  }

  public let kind: Kind
  public let size: Int
  public let owner: UInt32
  public let permissions: UInt32
  public let identity: Identity

  init(_ status: stat) {
    kind =
      switch status.st_mode & S_IFMT {
      case S_IFREG: .regular
      case S_IFDIR: .folder
      case S_IFSOCK: .socket
      case S_IFCHR: .characterDevice
      default: .other
      }
    size = Int(clamping: status.st_size)
    owner = status.st_uid
    permissions = status.st_mode & 0o777
    identity = Identity(device: UInt64(status.st_dev), inode: UInt64(status.st_ino))
  }

  public func isSameFile(as other: FileStatus) -> Bool { identity == other.identity }
}

/// Operations on paths.
public enum FileSystem {
  /// Wraps `stat` and `lstat`.
  public static func status(_ path: String, followingLinks: Bool = true) throws(SystemError) -> FileStatus {
    var status = stat()
    try systemCall("find \(path)") { followingLinks ? stat(path, &status) : lstat(path, &status) }
    return FileStatus(status)
  }

  /// The names in a folder that are not hidden, with numbers in them sorted by value.
  public static func names(in folder: String) throws(SystemError) -> [String] {
    try allNames(in: folder).filter { !$0.hasPrefix(".") }
  }

  /// The same with the hidden ones, but for "." and "..". Wraps `readdir`.
  public static func allNames(in folder: String) throws(SystemError) -> [String] {
    guard let stream = opendir(folder) else { throw SystemError(.init(rawValue: errno), "list \(folder)") }
    defer { closedir(stream) }
    var names: [String] = []
    while let entry = readdir(stream) {
      let name = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
      names.append(String(cString: name.assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }.sorted { cposix_compare_names($0, $1) < 0 }
  }

  /// The absolute path with no links in it, or nil if there is no such file. Wraps `realpath`.
  public static func resolve(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// The folder that holds `path`.
  public static func parent(of path: String) -> String {
    guard let slash = path.lastIndex(of: "/") else { return "." }
    return slash == path.startIndex ? "/" : String(path[..<slash])
  }

  /// What follows the last slash.
  public static func name(of path: String) -> String { String(path.split(separator: "/").last ?? "") }

  /// What follows the last dot of the name, in lower case.
  public static func fileExtension(of path: String) -> String {
    let name = name(of: path)
    return name.lastIndex(of: ".").map { name[$0...].dropFirst().lowercased() } ?? ""
  }

  /// Whether this process may create files in a folder. Wraps `access`.
  public static func mayCreate(in folder: String) -> Bool { access(folder, W_OK | X_OK) == 0 }

  /// Wraps `mkdir`.
  public static func makeFolder(_ path: String, permissions: UInt32) throws(SystemError) {
    try systemCall("create \(path)") { mkdir(path, permissions) }
  }

  /// Makes a folder unless it is there, with any parents that it lacks.
  public static func makeFolders(_ path: String) throws(SystemError) {
    guard (try? status(path)) == nil else { return }
    let above = parent(of: path)
    if above != path, !above.isEmpty { try makeFolders(above) }
    // A path that ends in a slash is its own parent's folder.
    if (try? status(path)) == nil { try makeFolder(path, permissions: 0o777) }
  }

  /// Gives a file to a group, with these permissions. Wraps `lchown` and `fchmodat`.
  public static func share(_ path: String, with group: UInt32, permissions: UInt32) throws(SystemError) {
    try systemCall("give \(path) to group \(group)") { lchown(path, .max, group) }
    try systemCall("open \(path) to its group") { fchmodat(AT_FDCWD, path, permissions, AT_SYMLINK_NOFOLLOW) }
  }

  /// The number of the group with this name. Wraps `getgrnam`.
  public static func group(named name: String) -> UInt32? { getgrnam(name)?.pointee.gr_gid }

  /// Replaces whatever has the new name. Wraps `rename`.
  public static func rename(_ path: String, to newPath: String) throws(SystemError) {
    try systemCall("rename \(path) to \(newPath)") { Glibc.rename(path, newPath) }
  }

  /// Wraps `unlink`.
  public static func remove(_ path: String) throws(SystemError) {
    try systemCall("remove \(path)") { unlink(path) }
  }
}
