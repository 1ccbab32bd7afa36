import BarcodeScanner
import BridgeProtocol
import Posix

/// What `scan --explain` writes about one picture. The worker makes the files, and the command saves them.
struct ExplanationFiles {
  private var files: [(name: String, bytes: [UInt8])] = []

  init(_ explanation: Explanation, of luma: PixelView, formats: Set<BarcodeFormat>) throws(ImageError) {
    files.append(("overview.png", try PNG.encode(explanation.overview(of: luma))))
    var places: [ChannelValue] = []
    var lines: [String] = []
    if !formats.isSuperset(of: BarcodeFormat.standard) {
      let names = formats.map(\.rawValue).sorted().joined(separator: ", ")
      lines.append(
        "The scan looked only for \(names). A code of another format gets a misleading reason, or none.")
    }
    for (index, place) in explanation.places.enumerated() {
      var steps: [ChannelValue] = []
      lines.append("\(index + 1). \(place.summary)")
      for (number, step) in place.steps.enumerated() {
        let name = "place-\(index + 1)-attempt-\(number + 1).png"
        if let patch = step.patch { files.append((name, try PNG.encode(patch))) }
        steps.append(step.json(patch: step.patch == nil ? nil : name))
        lines.append("     \(step.attempt): \(step.outcome)")
      }
      places.append(place.json(number: index + 1, attempts: steps))
    }
    lines.append("Places taken for print or stripes, and not tried: \(explanation.passedOver.count)")
    let report: ChannelValue = [
      "places": .list(places), "passedOver": .list(explanation.passedOver.map(\.json)),
    ]
    files.append(("report.json", Array((report.json + "\n").utf8)))
    files.append(("report.txt", Array((lines.joined(separator: "\n") + "\n").utf8)))
  }

  var wire: ChannelValue { .map(files.map { ChannelValue.Entry(.string($0.name), .bytes($0.bytes)) }) }

  init(wire: ChannelValue) throws(ConnectionError) {
    for entry in try require(wire.entries, "an explanation") {
      // The worker parses what strangers hold up, so it does not get to name a path.
      let name = entry.key.string.flatMap { $0.contains("/") || $0.hasPrefix(".") ? nil : $0 }
      files.append((try require(name, "a plain file name"), try require(entry.value.bytes, "a file's bytes")))
    }
  }

  /// Replaces what an earlier run left there.
  func save(in folder: String) throws(SystemError) {
    for name in try FileSystem.names(in: folder) where name.hasPrefix("place-") && name.hasSuffix(".png") {
      try FileSystem.remove("\(folder)/\(name)")
    }
    for file in files { try Descriptor.open("\(folder)/\(file.name)", for: .replace).write(file.bytes) }
  }
}

extension Explanation.Place {
  fileprivate var summary: String {
    let verdict = didRead ? "read" : "not read: " + (refusal?.text ?? "it only led to other places")
    return
      "\(kind) at \(Int(box.centre.x)),\(Int(box.centre.y)), \(tenths(module.min())) pixels a module, found by \(detector): \(verdict)"
  }

  fileprivate func json(number: Int, attempts: [ChannelValue]) -> ChannelValue {
    .record([
      "number": ChannelValue(number), "kind": .string(kind), "detector": .string(detector),
      "corners": box.json,
      "module": .double(tenths(module.min())), "read": .bool(didRead), "miss": refusal?.json,
      "attempts": .list(attempts),
    ])
  }
}

extension Explanation.Step {
  fileprivate var outcome: String {
    if let refusal { return refusal.text }
    if read.isEmpty { return "new places to try: \(furtherPlaces)" }
    return read.map { "\($0.format.rawValue) \($0.text.escaped)" }.joined(separator: "; ")
  }

  fileprivate func json(patch: String?) -> ChannelValue {
    .record([
      "attempt": .string(attempt), "patch": patch.map(ChannelValue.string), "miss": refusal?.json,
      "read": .list(read.map { ["format": .string($0.format.rawValue), "text": .string($0.text)] }),
    ])
  }
}

extension Explanation.Refusal {
  fileprivate var text: String {
    guard let measured, let quantity else { return explanation }
    let hundredths = (Double(measured) * 100).rounded() / 100
    return "\(explanation) (\(quantity): \(hundredths))"
  }

  fileprivate var json: ChannelValue {
    .record([
      "stage": .string(stage), "reason": .string(reason), "explanation": .string(explanation),
      "measured": measured.map { .double(Double($0)) },
      "quantity": measured == nil ? nil : quantity.map(ChannelValue.string),
    ])
  }
}

extension Quad {
  fileprivate var json: ChannelValue { .list(points.map { [.double(tenths($0.x)), .double(tenths($0.y))] }) }
}

private func tenths(_ value: Float) -> Double { (Double(value) * 10).rounded() / 10 }
