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

  func save(_ explanation: ExplanationFiles, of place: FileScanner.Finding.Place, inFile index: Int)
    throws(SystemError)
  {
    var folder = folders[index]
    if case .page(let number) = place { folder += "/page-\(number)" }
    try FileSystem.makeFolders(folder)
    try explanation.save(in: folder)
  }
}
