import Glibc
import Posix
import TestSupport

/// The client processes, one a seat: the witness, then a tenth that are healthy, then the unruly.
final class Crowd {
  static let witnessSeat: Int = 0

  let scores: Scoreboard
  private(set) var kills: Int = 0
  private(set) var freezes: Int = 0
  /// Clients that ended in some way of their own.
  private(set) var failures: [String] = []

  private let footage: Footage
  private let sabotage: Sabotage?
  private let healthySeats: Range<Int>
  private let unrulySeats: Range<Int>
  private var processes: [Int: ChildProcess] = [:]
  private var random: SeededGenerator

  init(_ settings: Settings, footage: Footage) throws {
    (self.footage, sabotage) = (footage, settings.sabotage)
    random = SeededGenerator(seed: UInt64(settings.seed))
    healthySeats = 1..<1 + max(1, settings.clients / 10)
    unrulySeats = healthySeats.upperBound..<1 + settings.clients
    scores = try Scoreboard(seats: unrulySeats.upperBound)
    try fill(Self.witnessSeat)
  }

  var hasWitness: Bool { processes[Self.witnessSeat].map { ProcessEntry(id: $0.id).isRunning } ?? false }

  func arrive() throws {
    for seat in healthySeats.lowerBound..<unrulySeats.upperBound { try fill(seat) }
  }

  /// Kills and replaces, freezes or thaws one unruly client.
  func strike() throws {
    let seat = random.number(unrulySeats)
    switch random.number(0..<4) {
    case 0:
      processes[seat]?.send(SIGSTOP)
      freezes += 1
    case 1: processes[seat]?.send(SIGCONT)
    default:
      kill(seat)
      try fill(seat)
    }
  }

  /// Leaves only the witness. The healthy go first, so that they get their last replies amid the unruly.
  func leave() {
    dismiss(healthySeats)
    for seat in unrulySeats { kill(seat) }
  }

  func dismissWitness() { dismiss(Self.witnessSeat..<Self.witnessSeat + 1) }

  private func role(of seat: Int) -> Role {
    seat == Self.witnessSeat ? .witness : healthySeats.contains(seat) ? .healthy : .unruly
  }

  private func fill(_ seat: Int) throws {
    processes[seat] = try ClientProcess.start(
      role(of: seat), seat: seat, seed: random.next(), footage: footage, scores: scores, sabotage: sabotage)
  }

  private func kill(_ seat: Int) {
    vacate(seat, expecting: .signalled(SIGKILL))
    kills += 1
  }

  private func dismiss(_ seats: Range<Int>) {
    for seat in seats { scores[seat, .dismissals] = 1 }
    // Longer than a client waits for a reply, so that it can say which one it missed.
    let deadline = Instant.now + patience * 2
    for seat in seats {
      while let process = processes[seat], ProcessEntry(id: process.id).isRunning, Instant.now < deadline {
        pause(for: .milliseconds(5))
      }
      vacate(seat, expecting: .exited(0))
    }
  }

  private func vacate(_ seat: Int, expecting expected: ChildProcess.Ending) {
    guard let ending = processes.removeValue(forKey: seat)?.kill(), ending != expected else { return }
    failures.append("the \(role(of: seat)) client in seat \(seat) ended with \(ending)")
  }
}
