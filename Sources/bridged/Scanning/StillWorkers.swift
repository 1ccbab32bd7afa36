import BridgeProtocol
import Documents
import Posix

/// The workers that scan pictures, or parse texts, for clients. They are started as needed, and each serves one client at a time.
@MainActor
final class StillWorkers {
  enum Outcome {
    case answered(MethodResponse)
    case died(WorkerHandle.Death)
  }

  @MainActor
  private final class Member {
    var handle: WorkerHandle?
    /// The formats whose libraries it has.
    var documents: Set<DocumentFormat> = []
    /// The client that it serves or last served, whose file it may still have open.
    var client: ObjectIdentifier?
    /// Nil while it is idle.
    var done: ((Outcome) -> Void)?
    var idleTimer: EventLoop.Token?
  }

  /// More than a small machine has cores, so that the kernel's scheduler lets a small picture pass slow ones.
  private static let maxWorkers: Int = 4
  /// An idle worker is kept this long for the next picture, and then gives its memory back.
  private static let idleLimit: Duration = .seconds(5)

  private let loop: EventLoop
  private var members: [Member] = []

  init(loop: EventLoop) { self.loop = loop }

  var hasRoom: Bool { members.count { $0.done != nil } < Self.maxWorkers }

  func isServing(_ client: ObjectIdentifier) -> Bool { member(serving: client) != nil }

  /// - Precondition: There is room.
  func send(
    _ call: MethodCall, descriptors: [Descriptor] = [], reading document: DocumentFormat? = nil,
    for client: ObjectIdentifier,
    done: @escaping (Outcome) -> Void
  )
    throws(SystemError)
  {
    let member = try freeMember(for: client, reading: Set([document].compactMap(\.self)))
    loop.cancel(member.idleTimer)
    member.client = client
    member.done = done
    member.handle?.send(call, descriptors: descriptors, limit: pictureTimeLimit) {
      [unowned self, unowned member] in
      member.done = nil
      member.idleTimer = loop.schedule(after: Self.idleLimit) { [self] in dismiss(member) }
      done(.answered($0))
    }
  }

  /// Kills the worker that is busy for this client. Its call gets no outcome.
  func stopServing(_ client: ObjectIdentifier) {
    if let member = member(serving: client) { dismiss(member) }
  }

  private func member(serving client: ObjectIdentifier) -> Member? {
    members.first { $0.client == client && $0.done != nil }
  }

  /// An idle worker that lacks a library is replaced by one that has it too.
  private func freeMember(for client: ObjectIdentifier, reading documents: Set<DocumentFormat>)
    throws(SystemError) -> Member
  {
    let idle = members.filter { $0.done == nil }
    let able = idle.filter { $0.documents.isSuperset(of: documents) }
    if let member = able.first(where: { $0.client == client }) ?? able.first { return member }
    if let replaced = idle.first { dismiss(replaced) }
    return try start(reading: documents.union(idle.first?.documents ?? []))
  }

  private func start(reading documents: Set<DocumentFormat>) throws(SystemError) -> Member {
    let member = Member()
    member.documents = documents
    member.handle = try WorkerHandle(loop: loop, reading: documents) { [unowned self, weak member] death in
      guard let member else { return }
      log("the picture worker \(death)")
      Counters.daemon.count(.workerRestart)
      dismiss(member)
      member.done?(.died(death))
    }
    members.append(member)
    return member
  }

  private func dismiss(_ member: Member) {
    loop.cancel(member.idleTimer)
    member.handle?.kill()
    members.removeAll { $0 === member }
  }
}
