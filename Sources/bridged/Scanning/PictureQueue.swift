import BridgeProtocol
import Documents
import Posix

/// Scans clients' pictures in workers of their own, so that none holds up a camera.
///
/// A client's pictures are scanned in order, and different clients' side by side. When more clients
/// wait than there are workers, they take turns, a page each.
@MainActor
final class PictureQueue {
  /// Gets the list of barcodes.
  typealias Done = (Result<ChannelValue, MethodError>) -> Void

  private struct Waiting {
    let file: [UInt8]
    let filter: BarcodeFilter
    let done: Done
  }

  private struct Begun {
    let file: Descriptor
    let bytes: Int
    let document: DocumentFormat?
    var scan: PictureScan
    let done: Done
  }

  /// One client's pictures.
  private final class Lane {
    let client: ObjectIdentifier
    var begun: Begun?
    var waiting: [Waiting] = []

    init(_ client: ObjectIdentifier) { self.client = client }

    var waitingBytes: Int { waiting.reduce(0) { $0 + $1.file.count } }
    var isEmpty: Bool { begun == nil && waiting.isEmpty }
  }

  private static let maxWaiting: (pictures: Int, bytes: Int) = (64, 128 << 20)
  /// Files that are part of the way through stay in memory between their turns.
  private static let maxBegunBytes: Int = 256 << 20

  private let budget: BufferBudget
  private let workers: StillWorkers
  /// In the order of their next turns.
  private var lanes: [Lane] = []

  init(budget: BufferBudget, loop: EventLoop) {
    self.budget = budget
    workers = StillWorkers(loop: loop)
  }

  /// `done` is called once, unless the client is dropped.
  func scan(_ file: [UInt8], for filter: BarcodeFilter, of client: Client, done: @escaping Done) {
    let lane = lanes.first { $0.client == ObjectIdentifier(client) } ?? Lane(ObjectIdentifier(client))
    if lane.isEmpty { lanes.append(lane) }
    lane.waiting.append(Waiting(file: file, filter: filter, done: done))
    shed(beyond: Self.maxWaiting.pictures, of: \.waiting.count, newest: lane)
    shed(beyond: Self.maxWaiting.bytes, of: \.waitingBytes, newest: lane)
    advance()
  }

  /// Forgets the pictures of a client that has gone, also the one that a worker has.
  func drop(_ client: Client) {
    lanes.removeAll { $0.client == ObjectIdentifier(client) }
    workers.stopServing(ObjectIdentifier(client))
    advance()
  }

  /// Refuses the last pictures of whoever has the most waiting, so that one client cannot fill the queue for all.
  private func shed(beyond limit: Int, of measure: (Lane) -> Int, newest: Lane) {
    while lanes.reduce(0, { $0 + measure($1) }) > limit {
      let fullest = lanes.reduce(newest) { measure($1) > measure($0) ? $1 : $0 }
      let refusal = "too many pictures wait to be scanned; wait for a reply before sending more"
      fullest.waiting.removeLast().done(.failure(MethodError(.limitExceeded, refusal)))
    }
  }

  private func advance() {
    while workers.hasRoom, let lane = lanes.first(where: isReady) { takeTurn(lane) }
    lanes.removeAll(where: \.isEmpty)
    budget.pictureBytes = lanes.reduce(0) { $0 + $1.waitingBytes }
  }

  private func isReady(_ lane: Lane) -> Bool {
    if lane.begun != nil { return !workers.isServing(lane.client) }
    guard let next = lane.waiting.first else { return false }
    return lanes.reduce(next.file.count) { $0 + ($1.begun?.bytes ?? 0) } <= Self.maxBegunBytes
  }

  private func takeTurn(_ lane: Lane) {
    let done = lane.begun?.done ?? lane.waiting[0].done
    do {
      let begun = try lane.begun ?? begin(lane.waiting.removeFirst())
      lane.begun = begun
      let call = try require(begun.scan.nextCall, "another page")
      try workers.send(call, descriptors: [begun.file], reading: begun.document, for: lane.client) {
        [unowned self] in
        endTurn(lane, with: $0)
      }
    } catch {
      lane.begun = nil
      done(.failure(MethodError(.limitExceeded, "\(error)")))
    }
  }

  private func begin(_ picture: Waiting) throws(SystemError) -> Begun {
    Begun(
      file: try .holding(picture.file), bytes: picture.file.count, document: DocumentFormat(of: picture.file),
      scan: PictureScan(filter: picture.filter),
      done: picture.done)
  }

  private func endTurn(_ lane: Lane, with outcome: StillWorkers.Outcome) {
    switch outcome {
    case .answered(let response): lane.begun?.scan.take(response)
    case .died(let death): lane.begun?.scan.abandon(because: death)
    }
    // A reply is a list or an error, so the first damaged page ends the scan.
    if let begun = lane.begun, begun.scan.nextCall == nil || begun.scan.fault != nil {
      lane.begun = nil
      let failure = begun.scan.fault.map { MethodError(.badImage, $0) }
      begun.done(failure.map { .failure($0) } ?? .success(.list(begun.scan.wireBarcodes)))
    }
    lanes.removeAll { $0 === lane }
    lanes.append(lane)
    advance()
  }
}
