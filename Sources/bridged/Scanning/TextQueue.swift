import BridgeProtocol

/// Has workers parse what hand scanners have typed, which is a stranger's text as much as a camera's is.
/// They are not those of the pictures, so no till waits behind a long document.
@MainActor
final class TextQueue {
  typealias Done = (Result<ChannelValue, MethodError>) -> Void

  private struct Waiting {
    let text: String
    let client: ObjectIdentifier
    let done: Done
  }

  private let workers: StillWorkers
  /// At most one for each client, whose later calls wait for the reply.
  private var waiting: [Waiting] = []

  init(loop: EventLoop) { workers = StillWorkers(loop: loop) }

  func parse(_ text: String, of client: Client, done: @escaping Done) {
    waiting.append(Waiting(text: text, client: ObjectIdentifier(client), done: done))
    advance()
  }

  private func advance() {
    while workers.hasRoom, !waiting.isEmpty {
      let next = waiting.removeFirst()
      let call = MethodCall(WorkerMethod.parseText.rawValue, ["text": .string(next.text)])
      do {
        try workers.send(call, for: next.client) { [unowned self] outcome in
          next.done(Self.result(of: outcome))
          advance()
        }
      } catch {
        next.done(.failure(MethodError(.limitExceeded, "\(error)")))
      }
    }
  }

  private static func result(of outcome: StillWorkers.Outcome) -> Result<ChannelValue, MethodError> {
    switch outcome {
    case .died(let death): return .failure(MethodError(.badArguments, "the parser \(death) on this text"))
    case .answered(let response):
      do {
        return .success(try TypedBarcode(wire: response.result(of: WorkerMethod.parseText.rawValue)).wire)
      } catch {
        return .failure(MethodError(.badArguments, (error as? MethodError)?.message ?? "\(error)"))
      }
    }
  }
}
