extension [ScanHint] {
  /// Leaves out the hints whose reason a later version added.
  package init(wire: ChannelValue) throws(ConnectionError) {
    self = []
    for hint in try require(wire.list, "a list of hints") {
      guard let reason = hint["reason"]?.string.flatMap(ScanHint.Reason.init) else { continue }
      append(ScanHint(corners: try Quad(wire: hint), reason: reason))
    }
  }

  package var wire: ChannelValue {
    .list(map { .map($0.corners.wireEntries + [.init("reason", .string($0.reason.rawValue))]) })
  }
}
