import BridgeClient
import Posix

extension Command {
  private static let explainFlag: Flag = Flag(
    "explain", "FOLDER", help: "Save what was found, tried and refused, as pictures and a report")

  static let scan: Command = Command(
    name: "scan", operands: ("[FILE...]", 0...Int.max),
    summary: "Read the codes in PNG, JPEG, WebP or PNM pictures, or in standard input (-)",
    flags: [.json, explainFlag] + OptionFlag.filter.map(\.flag)
  ) { invocation in
    let filter = try BarcodeFilter().updated(with: OptionFlag.arguments(OptionFlag.filter, in: invocation))
    if invocation.operands.isEmpty, Descriptor.standardInput.isTerminal {
      throw Failure("name the pictures to scan, or pipe one in")
    }
    let paths = invocation.operands.isEmpty ? ["-"] : invocation.operands
    let progress = ProgressLine(total: paths.count)
    let explanations = try invocation.value("explain").map { try ExplanationFolder($0, for: paths) }
    let scanner = try ParallelFileScanner(paths: paths, filter: filter, explains: explanations != nil)
    var foundAny = false
    var hadTrouble = false
    for (index, path) in paths.enumerated() {
      progress.show(done: index)
      guard let result = scanner.next() else { break }
      progress.clear()
      switch result {
      case .success(let outcome):
        if let explanation = outcome.explanation { try explanations?.save(explanation, ofFile: index) }
        let scan = outcome.result
        let barcodes = scan.barcodes(passing: filter)
        foundAny = foundAny || !barcodes.isEmpty
        if invocation.has("json") {
          let (width, height) = (ChannelValue(scan.size.width), ChannelValue(scan.size.height))
          try emit(
            (["file": .string(path), "width": width, "height": height, "barcodes": barcodes.wire]
              as ChannelValue).json)
        } else {
          for barcode in barcodes { try emit((paths.count > 1 ? path.escaped + "\t" : "") + barcode.line) }
        }
      case .failure(let error):
        hadTrouble = true
        let message =
          (error as? MethodError)?.message ?? (error as? SystemError)?.code.description ?? "\(error)"
        if invocation.has("json") {
          try emit((["file": .string(path), "error": .string(message)] as ChannelValue).json)
        } else {
          log("\(path): \(message)")
        }
      }
    }
    return hadTrouble ? 2 : foundAny ? 0 : 1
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
