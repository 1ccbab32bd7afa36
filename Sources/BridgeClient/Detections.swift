import Dispatch

extension BridgeClient {
  /// Each `onBarcodeDetected` list, as it arrives. Other events are passed over.
  ///
  /// The sequence ends when its task is cancelled, and throws when the connection is lost. It draws
  /// on the same queue as ``nextEvent(timeout:)``, so use one of the two, from one place.
  public var detections: Detections { Detections(client: self) }

  /// The asynchronous sequence behind ``BridgeClient/detections``.
  public struct Detections: AsyncSequence, AsyncIteratorProtocol, Sendable {
    /// How soon a cancelled task stops waiting. An event ends the wait at once.
    private static let cancellationDelay: Duration = .milliseconds(100)

    fileprivate let client: BridgeClient

    /// Iterators share the client's queue, so each list reaches only one of them.
    public func makeAsyncIterator() -> Detections { self }

    /// Waits for the next list. Nil once the task is cancelled.
    public func next() async throws -> [Barcode]? {
      while !Task.isCancelled {
        // The wait blocks, which a thread of Swift's own pool must not.
        let event = try await withCheckedThrowingContinuation { continuation in
          DispatchQueue.global().async {
            continuation.resume(with: Result { try client.nextEvent(timeout: Self.cancellationDelay) })
          }
        }
        if case .barcodes(let barcodes) = event { return barcodes }
      }
      return nil
    }
  }
}
