import Posix

/// Runs each benchmark and prints it beside its yardstick. Exits with 1 if a goal is missed.
@main
enum Bench {
  private static let benchmarks: [Benchmark] = [
    .roundTrip, .publish, .relay, .preview, .idle, .record, .recordPreview, .sync,
  ]

  static func main() {
    let words = CommandLine.arguments.dropFirst()
    let (known, wanted) = (benchmarks.map(\.name), words.dropFirst())
    guard let bridged = words.first, wanted.allSatisfy(known.contains) else {
      fail("usage: bridged-bench BRIDGED [\(known.joined(separator: " | "))]...")
    }
    do {
      var allMet = true
      print(Comparison.heading)
      for benchmark in benchmarks where wanted.isEmpty || wanted.contains(benchmark.name) {
        let comparison = try benchmark.run(bridged)
        print(comparison.line(named: benchmark.name))
        allMet = allMet && comparison.meetsGoal
      }
      CurrentProcess.exit(allMet ? 0 : 1)
    } catch {
      fail("bridged-bench: \(error)")
    }
  }

  private static func fail(_ message: String) -> Never {
    try? Descriptor.standardError.write(Array("\(message)\n".utf8))
    CurrentProcess.exit(2)
  }
}
