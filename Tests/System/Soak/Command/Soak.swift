import Posix
import TestSupport

/// Puts a long load on the `bridged` that lies beside this program.
/// The exit status is 0 if the daemon held up, 1 if not, and 2 if the soak itself could not run.
@main
enum Soak {
  static func main() {
    let words = Array(CommandLine.arguments.dropFirst())
    do {
      if words.first == "client" { return try ClientProcess(arguments: Array(words.dropFirst())).run() }
      let settings = try Settings(words)
      let failures = try settings.load == .crowd ? Supervisor(settings).run() : SceneSoak(settings).run()
      for failure in failures { say("FAILED: \(failure)") }
      if failures.isEmpty { say("passed") }
      CurrentProcess.exit(failures.isEmpty ? 0 : 1)
    } catch {
      try? Descriptor.standardError.write(Array("soak: \(error)\n".utf8))
      CurrentProcess.exit(2)
    }
  }
}

func say(_ line: String) { try? Descriptor.standardOutput.write(Array("\(line)\n".utf8)) }

func pause(for duration: Duration) { _ = try? Descriptor.waitForInput([], until: .now + duration) }

extension SeededGenerator {
  mutating func number(_ range: Range<Int>) -> Int { Int.random(in: range, using: &self) }
  mutating func milliseconds(_ range: Range<Int>) -> Duration { .milliseconds(number(range)) }
  mutating func isOne(in count: Int) -> Bool { number(0..<count) == 0 }
}
