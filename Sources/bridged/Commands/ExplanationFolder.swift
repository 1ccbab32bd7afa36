import Posix

/// Where `scan --explain` saves: in the folder itself for one picture, and else in a folder for each.
struct ExplanationFolder {
  private let folders: [String]

  init(_ folder: String, for paths: [String]) throws(SystemError) {
    try FileSystem.makeFolders(folder)
    // Pictures from different folders may share a name, so each also gets its number.
    let names = paths.enumerated().map { "\($0 + 1)-\(FileSystem.name(of: $1))" }
    folders = paths.count == 1 ? [folder] : names.map { "\(folder)/\($0)" }
  }

  func save(_ explanation: ExplanationFiles, ofFile index: Int) throws(SystemError) {
    try FileSystem.makeFolders(folders[index])
    try explanation.save(in: folders[index])
  }
}
