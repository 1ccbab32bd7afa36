import FoundationEssentials
import Glibc
import Posix

/// A private folder, removed with its contents when the last reference goes.
public final class TemporaryFolder: Sendable {
  public let path: String

  public init() throws {
    // Not under $TMPDIR, which can be too long for a socket's address.
    var template = Array("/tmp/bridged-test-XXXXXX".utf8CString)
    guard mkdtemp(&template) != nil else { throw TestFailure("cannot create a temporary folder") }
    path = String(decoding: template.dropLast().map(UInt8.init), as: UTF8.self)
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  /// The path of a name in the folder.
  public subscript(name: String) -> String { "\(path)/\(name)" }

  /// Writes a file and returns its path.
  @discardableResult
  public func write(_ bytes: [UInt8], to name: String) throws -> String {
    try Descriptor.open(self[name], for: .replace).write(bytes)
    return self[name]
  }
}

public func readFile(_ path: String) throws -> [UInt8] { try Descriptor.open(path).readToEnd(limit: 1 << 30) }

public func readText(_ path: String) throws -> String { String(decoding: try readFile(path), as: UTF8.self) }
