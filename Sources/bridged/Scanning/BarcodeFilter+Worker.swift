import BridgeProtocol

extension BarcodeFilter {
  /// What a worker needs of it, in the words of the scan options.
  var workerArguments: ChannelValue {
    let scope = BarcodeFilter(covering: [self])
    let lengths = scope.lengths.map {
      ChannelValue.Entry(.string($0.rawValue), .list($1.map { ChannelValue($0) }))
    }
    return .record([
      "formats": scope.formats.wire, "lengths": .map(lengths),
      "scanWindow": scope.window.map { .float64List([$0.left, $0.top, $0.right, $0.bottom]) },
    ])
  }

  init(workerArguments: ChannelValue) throws(MethodError) {
    // Clients may together ask for nothing, which one client may not.
    guard workerArguments["formats"]?.count != 0 else {
      self.init(formats: [])
      return
    }
    self = try BarcodeFilter().updated(with: Arguments(workerArguments, keys: Self.keys))
  }
}
