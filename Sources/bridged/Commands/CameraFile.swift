import Posix

/// A file of `--camera` sources, one a line. It keeps their passwords out of every command line.
enum CameraFile {
  static let flag: Command.Flag = Command.Flag(
    "camera-file", "FILE", help: "A file of sources for --camera, one a line, which keeps passwords private")

  private static let credentialName: String = "bridged.cameras"
  /// Room for hundreds of pipelines.
  private static let maxBytes: Int = 64 << 10
  private static let byteOrderMark: [UInt8] = [0xef, 0xbb, 0xbf]

  /// Blank lines, and those that begin with #, are passed over.
  static func sources(at path: String) throws(Failure) -> [String] {
    let bytes: [UInt8]
    do {
      bytes = try Descriptor.open(path).readToEnd(limit: maxBytes)
    } catch {
      throw Failure("cannot read the cameras in \(path): \(error.code)")
    }
    guard let text = String(validating: bytes.trimmingPrefix(byteOrderMark), as: UTF8.self),
      !bytes.contains(0)
    else { throw Failure("\(path) is not UTF-8 text") }
    let lines = text.split(whereSeparator: \.isNewline).map(trimmed)
    let sources = lines.filter { !$0.isEmpty && !$0.hasPrefix("#") }
    guard !sources.isEmpty else { throw Failure("\(path) names no camera") }
    return sources
  }

  /// The sources in the systemd credential, or none if the service has not been given it.
  static func sourcesInCredential() throws(Failure) -> [String] {
    guard let folder = CurrentProcess.environment["CREDENTIALS_DIRECTORY"] else { return [] }
    let path = "\(folder)/\(credentialName)"
    return (try? FileSystem.status(path)) == nil ? [] : try sources(at: path)
  }

  private static func trimmed(_ line: Substring) -> String {
    var line = line.drop(while: \.isWhitespace)
    while line.last?.isWhitespace == true { line.removeLast() }
    return String(line)
  }
}
