import Posix

/// Where `scan --explain` saves: in the folder itself for one picture, and else in a folder for each.
struct ExplanationFolder {
  private let folders: [String]

  init(_ folder: String, for paths: [String]) throws(SystemError) {
    try Self.make(folder)
    // Pictures from different folders may share a name, so each also gets its number.
    let names = paths.enumerated().map { "\($0 + 1)-\($1.split(separator: "/").last ?? "")" }
    folders = paths.count == 1 ? [folder] : names.map { "\(folder)/\($0)" }
  }

  func save(_ explanation: ExplanationFiles, ofFile index: Int) throws(SystemError) {
    try Self.make(folders[index])
    try explanation.save(in: folders[index])
  }

  /// With any parents that it lacks.
  private static func make(_ folder: String) throws(SystemError) {
    guard (try? FileSystem.status(folder)) == nil else { return }
    let parent = FileSystem.parent(of: folder)
    if parent != folder, !parent.isEmpty { try make(parent) }
    // A path that ends in a slash is its own parent's folder.
    if (try? FileSystem.status(folder)) == nil { try FileSystem.makeFolder(folder, permissions: 0o777) }
  }
}
