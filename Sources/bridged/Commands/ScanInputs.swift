import Posix

/// The files that `scan` reads: its operands, with each folder replaced by the pictures and clips below it.
struct ScanInputs {
  private static let mostNamesListed: Int = 5

  private(set) var paths: [String] = []
  private(set) var hasFolder: Bool = false

  private let outputs: Set<FileStatus.Identity>
  private var visited: Set<FileStatus.Identity> = []
  private var passedOver: [String] = []

  /// Logs what it passes over. It does not descend into `outputFolders`, which hold an earlier run's pictures.
  init(operands: [String], outputFolders: [String]) {
    outputs = Set(outputFolders.compactMap { try? FileSystem.status($0).identity })
    for operand in operands {
      if operand != "-", let status = try? FileSystem.status(operand), status.kind == .folder {
        add(folder: operand, status.identity)
      } else {
        paths.append(operand)
      }
    }
  }

  private mutating func add(folder: String, _ identity: FileStatus.Identity) {
    hasFolder = true
    visited = [identity]
    passedOver = []
    let countBefore = paths.count
    descend(into: folder)
    if !passedOver.isEmpty {
      let unlisted = passedOver.count - Self.mostNamesListed
      let names = passedOver.prefix(Self.mostNamesListed).joined(separator: ", ")
      log("skipped (not a picture or clip): \(names)" + (unlisted > 0 ? " and \(unlisted) more" : ""))
    }
    if paths.count == countBefore { log("\(folder): it holds no picture or clip") }
  }

  /// What cannot be looked at is kept, so that scanning it reports why.
  private mutating func descend(into folder: String) {
    guard let names = try? FileSystem.allNames(in: folder) else { return paths.append(folder) }
    for name in names {
      let path = folder.hasSuffix("/") ? folder + name : "\(folder)/\(name)"
      let status = try? FileSystem.status(path)
      if let status, status.kind == .folder {
        enter(path, status.identity)
      } else if let status, status.kind != .regular {
        passedOver.append(path)
      } else if (try? InputKind(of: .open(path), named: path)) == .other {
        passedOver.append(path)
      } else {
        paths.append(path)
      }
    }
  }

  private mutating func enter(_ folder: String, _ identity: FileStatus.Identity) {
    if outputs.contains(identity) { return log("passed over \(folder), which this scan saves in") }
    guard visited.insert(identity).inserted else {
      return log("passed over \(folder), which is scanned under another name")
    }
    descend(into: folder)
  }
}
