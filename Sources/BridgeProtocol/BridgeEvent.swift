/// Something that the daemon says unasked.
public enum BridgeEvent: Equatable, Sendable {
  /// The codes in one frame. An empty list says that the view has none.
  case barcodes([Barcode])
  /// Nothing is being scanned: the camera sends no frames, or the daemon or its scanner has stalled.
  case cameraLost(reason: String)
  /// Frames flow and are scanned again after a loss.
  case cameraBack
  /// Frames have a new size. If the texture's ring has closed, attach again.
  case cameraResized(width: Int, height: Int)

  /// Nil for an event that a later version added.
  package init?(_ call: MethodCall) throws(ConnectionError) {
    let fields = call.arguments
    switch (call.method, fields["state"]?.string) {
    case ("onBarcodeDetected", _): self = .barcodes(try [Barcode](wire: fields))
    case ("onCameraState", "lost"): self = .cameraLost(reason: fields["message"]?.string ?? "")
    case ("onCameraState", "back"): self = .cameraBack
    case ("onCameraState", "resized"):
      self = .cameraResized(
        width: try require(fields["width"]?.int, "a width"),
        height: try require(fields["height"]?.int, "a height"))
    default: return nil
    }
  }

  /// The call that carries a list which is already in its wire form.
  package static func detection(of list: ChannelValue) -> MethodCall { MethodCall("onBarcodeDetected", list) }

  package var call: MethodCall {
    switch self {
    case .barcodes(let barcodes): Self.detection(of: barcodes.wire)
    case .cameraLost(let reason): MethodCall("onCameraState", ["state": "lost", "message": .string(reason)])
    case .cameraBack: MethodCall("onCameraState", ["state": "back"])
    case .cameraResized(let width, let height):
      MethodCall(
        "onCameraState", ["state": "resized", "width": ChannelValue(width), "height": ChannelValue(height)])
    }
  }
}
