/// Anything that the daemon says unasked.
///
/// Programs switch over ``BridgeEvent`` with no default, so it cannot gain cases. This type may: give
/// a switch over it a default.
public enum BridgeNotice: Equatable, Sendable {
  /// Barcodes, or a change in the camera's frames.
  case event(BridgeEvent)
  /// The daemon has stopped this client's camera, for ``ScanOptions/stopsAfterFirst``.
  case cameraStopped
  /// The likely codes that stay unread, for ``ScanOptions/wantsHints``. Each list replaces the last.
  case hints([ScanHint])
  /// Where the reported items are, for ``ScanOptions/followsItems``. One that a list lacks has gone.
  case items([ItemPlace])
  /// A recording has ended for another reason than `stopRecording`.
  case recordingEnded(RecordingSummary)
  /// Recording goes on, but has lost something: the microphone, or the recent past.
  case recordingWarning(String)

  /// Nil for a notice that a later version added.
  package init?(_ call: MethodCall) throws(ConnectionError) {
    switch (call.method, call.arguments["state"]?.string) {
    case ("onCameraState", "stopped"): self = .cameraStopped
    case ("onScanHint", _): self = .hints(try [ScanHint](wire: call.arguments))
    case ("onItems", _): self = .items(try [ItemPlace](wire: call.arguments))
    case ("onRecordingEnded", _): self = .recordingEnded(try RecordingSummary(wire: call.arguments))
    case ("onRecordingWarning", _): self = .recordingWarning(call.arguments["message"]?.string ?? "")
    default:
      guard let event = try BridgeEvent(call) else { return nil }
      self = .event(event)
    }
  }

  package var call: MethodCall {
    switch self {
    case .event(let event): event.call
    case .cameraStopped: MethodCall("onCameraState", ["state": "stopped"])
    case .hints(let hints): MethodCall("onScanHint", hints.wire)
    case .items(let places): MethodCall("onItems", places.wire)
    case .recordingEnded(let summary): MethodCall("onRecordingEnded", summary.wire)
    case .recordingWarning(let message): MethodCall("onRecordingWarning", ["message": .string(message)])
    }
  }
}
