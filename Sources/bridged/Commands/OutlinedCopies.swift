import Posix

/// Where `scan --outline` saves: under the name that was given for one file, or in a folder.
struct OutlinedCopies {
  /// For each input.
  private let targets: [String]
  private let inputs: Set<FileStatus.Identity>

  init(_ destination: String, for paths: [String]) throws {
    let statuses = paths.map {
      $0 == "-" ? try? Descriptor.standardInput.status() : try? FileSystem.status($0)
    }
    inputs = Set(statuses.compactMap { $0?.identity })
    let isFolder = (try? FileSystem.status(destination).kind) == .folder
    if isFolder || !InputKind.pictureExtensions.contains(FileSystem.fileExtension(of: destination)) {
      try FileSystem.makeFolders(destination)
      targets = Self.names(for: paths).map { "\(destination)/\($0)" }
    } else {
      guard paths.count <= 1 else { throw Failure("--outline needs a folder for several files") }
      _ = try SavedFormat(forName: destination)
      targets = [destination]
    }
  }

  func save(_ finding: FileScanner.Finding, _ evidence: FileScanner.Evidence, ofFile index: Int) throws {
    var path = targets[index]
    if let place = finding.place.name, let dot = path.lastIndex(of: ".") {
      path.insert(contentsOf: "-" + place.replacing(" ", with: "-"), at: dot)
    }
    if let existing = try? FileSystem.status(path), inputs.contains(existing.identity) {
      throw Failure(
        "its outlined copy would replace \(path), which is being scanned; choose another --outline")
    }
    var image = try evidence.decodeColors()
    let size = image.size
    image.outline(finding.barcodes.map { $0.scaled(from: evidence.nominalSize ?? size, to: size) })
    try SavedFormat(forName: path).save(image, to: path)
  }

  /// "label.jpg" gives "label-outlined.jpg", and a second of that name "label-2-outlined.jpg".
  private static func names(for paths: [String]) -> [String] {
    var taken: Set<String> = []
    var lastNumbers: [String: Int] = [:]
    return paths.map { path in
      let name = path == "-" ? "input" : FileSystem.name(of: path)
      let stem = String(name[..<(name.lastIndex(of: ".") ?? name.endIndex)])
      var unique = stem
      while !taken.insert(unique).inserted {
        lastNumbers[stem, default: 1] += 1
        unique = "\(stem)-\(lastNumbers[stem, default: 1])"
      }
      let isJPEG = (try? SavedFormat(forName: name)) == .jpeg
      return unique + (isJPEG ? "-outlined.jpg" : "-outlined.png")
    }
  }
}
