import Posix
import TestSupport
import Testing

@Suite(.serialized)
struct SoakTests {
  private func soak(_ arguments: [String]) throws -> (ending: ChildProcess.Ending, report: String) {
    let program = try Program([Program.built("bridged-soak"), "--seed", "1"] + arguments)
    // The soak bounds each of its own waits.
    return (program.process.wait(), program.output + program.errors)
  }

  @Test func daemonOutlastsACrowd() throws {
    // A sanitizer's allocator holds on to freed memory. It looks for leaks itself, when the daemon exits.
    let memory = Sanitizer.current == nil ? [] : ["--memory-kib", "1000000"]
    // Among a hundred processes that ThreadSanitizer slows, a worker misses the daemon's deadline.
    let clients = Sanitizer.current == .thread ? ["--clients", "12"] : []
    let (ending, report) = try soak(["--seconds", "6"] + memory + clients)
    #expect(ending == .exited(0), "\(report)")
  }

  @Test func workerOutlastsChangingScenes() throws {
    // So few scenes leave its working memory still growing.
    let (ending, report) = try soak(["--load", "scenes", "--seconds", "2", "--memory-kib", "1000000"])
    #expect(ending == .exited(0), "\(report)")
  }

  @Test(arguments: [
    ("descriptors", "descriptors, mappings or threads grew in the daemon"), ("memory", "KiB in the daemon"),
    ("values", "a wrong value was reported"),
  ])
  func sabotageOfTheScenesIsNoticed(kind: String, complaint: String) throws {
    let (ending, report) = try soak(["--load", "scenes", "--seconds", "1", "--sabotage", kind])
    #expect(ending == .exited(1))
    #expect(report.contains(complaint), "\(report)")
  }

  @Test(arguments: [
    ("descriptors", "descriptors, mappings or threads grew"), ("memory", "memory grew"),
    ("frames", "a frame was torn"), ("replies", "a healthy client missed a reply"),
  ])
  func sabotageIsNoticed(kind: String, complaint: String) throws {
    let (ending, report) = try soak(["--seconds", "1", "--clients", "3", "--sabotage", kind])
    #expect(ending == .exited(1))
    #expect(report.contains("FAILED: \(complaint)"), "\(report)")
  }
}
