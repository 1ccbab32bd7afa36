import BridgeClient
import Pixels
import Posix

extension Command {
  private static let clipFlags: [OptionFlag] = OptionFlag.reporting(
    help: "In a clip: once for each item, or continuous (default: each value once)")

  static let scan: Command = Command(
    name: "scan", operands: ("[FILE|FOLDER...]", 0...Int.max),
    summary: "Read the codes in pictures, PDFs, clips and folders, or in standard input (-)",
    flags: [.json] + RawOutput.flags + [
      Flag(
        "outline", "PATH", help: "Save copies with the codes outlined, in a folder or as one .png or .jpg"),
      Flag("explain", "FOLDER", help: "Save what was found, tried and refused, as pictures and a report"),
    ] + (OptionFlag.filter + clipFlags).map(\.flag)
  ) { invocation in
    BundledLibraries.holdForChildren()
    let filter = try BarcodeFilter().updated(with: OptionFlag.arguments(OptionFlag.filter, in: invocation))
    let reporting = try ScanOptions().updated(with: OptionFlag.arguments(clipFlags, in: invocation))
    if invocation.has("forget-after-ms"), reporting.report != .once {
      throw Failure("--forget-after-ms needs --report once")
    }
    let raw = try RawOutput(invocation)
    if invocation.operands.isEmpty, Descriptor.standardInput.isTerminal {
      throw Failure("name the pictures to scan, or pipe one in")
    }
    let inputs = ScanInputs(
      operands: invocation.operands.isEmpty ? ["-"] : invocation.operands,
      outputFolders: ["outline", "explain"].compactMap(invocation.value))
    let paths = inputs.paths
    let copies = try invocation.value("outline").map { try OutlinedCopies($0, for: paths) }
    let explanations = try invocation.value("explain").map { try ExplanationFolder($0, for: paths) }
    let scanner = try ParallelFileScanner(
      paths: paths, filter: filter, reporting: invocation.has("report") ? reporting : nil,
      explains: explanations != nil
    ) {
      index, finding, evidence in
      if let files = evidence.explanation { try explanations?.save(files, of: finding.place, inFile: index) }
      try copies?.save(finding, evidence, ofFile: index)
    }

    let progress = ProgressLine(total: paths.count)
    let namesFiles = paths.count > 1 || inputs.hasFolder
    var foundAny = false
    var hadTrouble = false
    for (index, path) in paths.enumerated() {
      var report = ScanReport(
        path: path, isJSON: invocation.has("json"), raw: raw, namesFile: namesFiles,
        wantsOneCode: filter.maxBarcodes == 1)
      progress.show(done: index)
      let summary = try scanner.follow(file: index) { finding in
        progress.clear()
        try report.add(finding)
        progress.show(done: index)
      }
      progress.clear()
      try report.finish(summary)
      if explanations != nil, summary.frameCount != nil {
        log("\(path): --explain takes pictures, not clips")
      }
      foundAny = foundAny || !report.barcodes.isEmpty
      hadTrouble = hadTrouble || !summary.faults.isEmpty
    }
    scanner.waitForWorkersToEnd()
    return hadTrouble ? 2 : foundAny ? 0 : 1
  }
}

/// Prints what was read in one file: a line for each code as it comes, or one line of JSON at the end.
private struct ScanReport {
  let path: String
  let isJSON: Bool
  let raw: RawOutput?
  let namesFile: Bool
  let wantsOneCode: Bool
  private(set) var barcodes: [Barcode] = []

  mutating func add(_ finding: FileScanner.Finding) throws {
    barcodes += finding.barcodes
    guard !isJSON else { return }
    if let raw {
      let isAlone = wantsOneCode && !namesFile && !finding.place.isFrame
      for barcode in finding.barcodes { try raw.print(barcode, isAlone: isAlone) }
      return
    }
    let file = namesFile ? path.escaped + "\t" : ""
    let place = finding.place.name.map { "\t" + $0 } ?? ""
    for barcode in finding.barcodes { try emit(file + barcode.line + place) }
  }

  func finish(_ summary: FileScanner.Summary) throws {
    let fault = summary.faults.isEmpty ? nil : summary.faults.joined(separator: "; ")
    if isJSON { return try emit(json(summary, fault: fault)) }
    if let fault { return log("\(path): \(fault)") }
    if barcodes.isEmpty { log("\(path): no code found") }
  }

  private func json(_ summary: FileScanner.Summary, fault: String?) -> String {
    let error: ChannelValue? = fault.map(ChannelValue.string)
    guard let size = summary.size else {
      return ChannelValue.record(["file": .string(path), "error": error]).json
    }
    let pages: ChannelValue? = summary.pageCount.map { ChannelValue($0) }
    let frames: ChannelValue? = summary.frameCount.map { ChannelValue($0) }
    return ChannelValue.record([
      "file": .string(path), "width": ChannelValue(size.width), "height": ChannelValue(size.height),
      "pages": pages, "frames": frames, "barcodes": barcodes.wire, "error": error,
    ]).json
  }
}

extension Barcode {
  /// The format and the text, for people.
  var line: String {
    let notes = [
      addOn.map { "add-on \($0)" },
      part.map { "part \($0.index + 1)" + ($0.count > 0 ? " of \($0.count)" : "") },
    ]
    return ([format.rawValue, text.escaped] + notes.compactMap(\.self)).joined(separator: "\t")
  }
}
