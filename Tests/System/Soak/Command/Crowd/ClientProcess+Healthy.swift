import BridgeClient
import Posix
import TestSupport

extension ClientProcess {
  func witness() throws {
    let client = try connect()
    let texture = try reply(client.startCamera(options(for: .busy)))
    let reader = try reply(client.attach(textureID: texture))
    if sabotage == .frames { try checkUnpinnedFrame(from: reader) }
    while !isDismissed {
      try checkFrame(from: reader)
      let width = try reply(client.call("getPreviewWidth"))
      try expect(width.int, Footage.size.width)
      while let event = try client.nextEvent(timeout: .zero) {
        guard case .barcodes(let barcodes) = event else { throw TestFailure("the camera said \(event)") }
        if barcodes.isEmpty { continue }
        try expect(barcodes.map(\.text), [Footage.text])
        note(barcodes[0])
      }
    }
  }

  /// One visit to the daemon.
  func behave() throws {
    try callInBulk()
    let client = try connect()
    for _ in 0..<random.number(1..<4) where !isDismissed {
      let texture = try reply(client.startCamera(anyCamera()))
      try reply(client.configure(ScanOptions(report: random.isOne(in: 2) ? .once : .continuous)))
      if random.isOne(in: 4) { try analyzeStill(client) }
      // Others may have taken all the places for readers.
      if let reader = try reply(client.attach(textureID: texture), allowing: .limitExceeded) {
        for _ in 0..<random.number(1..<20) { try checkFrame(from: reader) }
      }
      pause(for: random.milliseconds(0..<300))
      if random.isOne(in: 2) { try reply(client.stopCamera()) }
    }
  }

  /// Sends calls without waiting. The replies come in order, so a gap shows at once.
  private func callInBulk() throws {
    let client = try connectRaw()
    let calls = [
      MethodCall("startCamera", ["device": .string(footage.path(of: .busy))]), MethodCall("getPreviewHeight"),
      MethodCall("configure"), MethodCall("getStatus"), MethodCall("stopCamera"),
    ]
    let ids = 1...UInt32(random.number(3..<20))
    try client.send(
      ids.flatMap { id in
        RawClient.frame(calls[random.number(calls.indices)], id: sabotage == .replies && id == 2 ? 0 : id)
      })
    for id in ids {
      guard let answer = try? client.nextReply(), answer.id == id else {
        count(.missedReplies)
        throw TestFailure("no reply to call \(id) of \(ids.count)")
      }
      count(.replies)
      if case .error(let error) = answer.response { throw error }
    }
  }

  private func analyzeStill(_ client: BridgeClient) throws {
    // The worker may be killed over this very picture.
    guard let barcodes = try reply(client.analyzeImage(footage.still), allowing: .badImage) else { return }
    try expect(barcodes.map(\.text), [Footage.text])
  }

  private func checkUnpinnedFrame(from reader: RingReader) throws {
    try checkFrame(from: reader)
    guard let (frame, pixels) = reader.withLatestFrame({ ($0, $1) }) else { return }
    try waitUntil("the slot to be used again") { !footage.isWhole(frame, pixels) }
    count(.tornFrames)
  }

  private func reply<Value>(_ call: @autoclosure () throws -> Value) throws -> Value {
    do {
      let value = try call()
      count(.replies)
      return value
    } catch {
      count(error is ConnectionError ? .missedReplies : .replies)
      throw error
    }
  }

  private func reply<Value>(_ call: @autoclosure () throws -> Value, allowing refusal: ErrorCode) throws
    -> Value?
  {
    do { return try reply(call()) } catch let error as MethodError where error.code == refusal.rawValue {
      return nil
    }
  }

  private func expect<Value: Equatable>(_ value: Value, _ expected: Value) throws {
    guard value == expected else { throw TestFailure("got \(value) instead of \(expected)") }
  }
}
