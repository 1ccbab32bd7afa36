import TestSupport

struct Settings {
  enum Load: String {
    /// Many clients, and workers that are killed.
    case crowd
    /// One worker that lives throughout, and codes that come and go.
    case scenes
  }

  private static let usage: String = """
    usage: bridged-soak [--load crowd|scenes] [--seconds N] [--seed N] [--clients N] [--memory-kib N] \
    [--sabotage \(Sabotage.allCases.map(\.rawValue).joined(separator: "|"))]
    """

  var load: Load = .crowd
  var seconds: Int = 60
  var seed: Int = 1
  var clients: Int = 100
  /// How far a process's memory may rise once it is warm. The allocator keeps some.
  var memoryKiB: Int = 2048
  var sabotage: Sabotage?

  init(_ words: [String]) throws {
    for index in stride(from: 0, to: words.count, by: 2) {
      let (flag, value) = (words[index], words.dropFirst(index + 1).first ?? "")
      func number(in range: ClosedRange<Int>) throws -> Int {
        guard let number = Int(value), range.contains(number) else {
          throw TestFailure("\(flag) takes a number from \(range.lowerBound) to \(range.upperBound)")
        }
        return number
      }
      switch (flag, Sabotage(rawValue: value)) {
      case ("--load", _):
        guard let named = Load(rawValue: value) else { throw TestFailure(Self.usage) }
        load = named
      case ("--seconds", _): seconds = try number(in: 1...10_000_000)
      case ("--seed", _): seed = try number(in: 0...Int.max)
      // Each may hold two connections, of the daemon's 256.
      case ("--clients", _): clients = try number(in: 3...120)
      case ("--memory-kib", _): memoryKiB = try number(in: 0...Int.max)
      case ("--sabotage", let kind?): sabotage = kind
      default: throw TestFailure(Self.usage)
      }
    }
  }
}
