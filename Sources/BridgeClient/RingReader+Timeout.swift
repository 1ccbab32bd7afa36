import Posix
// What `attach` returns must be usable with no import but BridgeClient.
@_exported import TextureSink

extension RingReader {
  /// Waits until a frame has been published since the last wait.
  /// - Returns: False if `timeout` passed first.
  /// - Throws: `RingError.closed` when no frame will come again.
  public func waitForFrame(timeout: Duration) throws(RingError) -> Bool {
    try waitForFrame(until: .now + timeout)
  }
}
