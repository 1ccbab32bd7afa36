import BridgeClient
import Glibc
import Pixels
import Posix
import Sandbox
import TestSupport
import Testing

/// `Tests/Support/Sandbox/probe.c` makes the attempts from inside the real, running processes.
@Suite(
  .serialized, .enabled(if: Sanitizer.current == nil, "a sanitizer's build is not confined"),
  .enabled(if: Sandbox.shortfall == nil, "this kernel lacks seccomp"))
struct SandboxTests {
  /// Each on the main thread and on a new one.
  private static let attemptCount: Int = 2 * 20

  private let folder: TemporaryFolder
  private let picture: String
  private let bystander: Program

  init() throws {
    folder = try TemporaryFolder()
    picture = try folder.write(PNG.encode(Label.picture()), to: "label.png")
    bystander = try Program(["sleep", "600"])
    try folder.write(Array("secret".utf8), to: "secret")
    chmod(try folder.write(Array("no program".utf8), to: "program"), 0o700)
  }

  private func compile(_ name: String, _ options: [String]) throws -> String {
    let source = FileSystem.parent(of: #filePath) + "/../../Support/Sandbox/\(name).c"
    _ = try Program.output(of: ["gcc", "-o", folder[name], source] + options)
    return folder[name]
  }

  private func probeEnvironment() throws -> [String: String] {
    let places = ["-DFOLDER=\"\(folder.path)\"", "-DBYSTANDER=\(bystander.process.id)"]
    return ["LD_PRELOAD": try compile("probe", ["-shared", "-fPIC"] + places)]
  }

  /// The attempts that succeed in this process.
  private func successes(in process: ProcessEntry) throws -> [Substring] {
    kill(process.id, SIGUSR1)
    let report = try waitFor("the probe's report") { () -> [Substring]? in
      let lines = try readText(folder["report.\(process.id)"]).split(separator: "\n")
      return lines.contains("done") ? lines.filter { $0.contains("=") } : nil
    }
    #expect(report.count == Self.attemptCount)
    return report.filter { $0.hasSuffix("=0") }
  }

  /// The start of a command line that runs a program as on a kernel without this system call.
  private func launcher(without call: String) throws -> [String] {
    [try compile("without", ["-lseccomp"]), call]
  }

  @Test(arguments: [true, false])
  func daemonsWorkersAreRefusedAllThatTheDaemonCanDo(hasLandlock: Bool) throws {
    let launcher = hasLandlock ? [] : try launcher(without: "landlock_create_ruleset")
    let daemon = try Daemon(
      cameras: [picture], environment: probeEnvironment(), program: launcher + [Daemon.binary], in: folder)
    let client = try daemon.connect()
    #expect(try successes(in: daemon.process).count == Self.attemptCount)

    try client.startCamera()
    _ = try client.nextBarcodes()
    _ = try client.analyzeImage(readFile(picture))
    let workers = daemon.process.children
    #expect(workers.count == 2)
    for worker in workers {
      try waitUntil("the worker to be idle") { worker.isAsleep }
      #expect(try successes(in: worker) == [])
    }
    #expect(try client.freshTexts(count: 1) == [Label.text])
    #expect(try client.status().activity.workerRestarts == 0)
  }

  @Test(arguments: [false, true])
  func scansWorkersAreRefusedToo(explains: Bool) throws {
    let flags = explains ? ["--explain", folder["explained"]] : []
    let pictures = [String](repeating: picture, count: 5000)
    let scan = try Program([Daemon.binary, "scan"] + flags + pictures, environment: probeEnvironment())
    try waitUntil("the first result") { scan.output.contains(Label.text) }
    // Frozen in the middle of its work, the command leaves its workers waiting.
    scan.process.send(SIGSTOP)
    let command = ProcessEntry(id: scan.process.id)
    try waitUntil("the command to stop") { command.isStopped }
    try #require(!command.children.isEmpty)
    for worker in command.children {
      try waitUntil("the worker to be idle") { worker.isAsleep }
      #expect(try successes(in: worker) == [])
    }
  }

  /// The machine's libraries are loaded before a worker is confined, and must leave it no more than any other has.
  @Test func workersForDocumentsAndTypedTextAreRefusedToo() throws {
    let daemon = try Daemon(cameras: [picture], environment: probeEnvironment(), in: folder)
    let client = try daemon.connect()
    #expect(try client.analyzeImage(PDF.file([PDF.Page(content: PDF.textInFonts)])).map(\.text) == ["CAB"])
    #expect(try client.analyzeImage(Label.picture().saved("heic:-")).map(\.text) == [Label.text])
    #expect(try client.parseBarcode("typed").text == "typed")
    let workers = daemon.process.children
    #expect(workers.count == 2)
    for worker in workers {
      try waitUntil("the worker to be idle") { worker.isAsleep }
      #expect(worker.openFiles.map { $0.prefix { $0 != ":" } } == ["/dev/null", "/dev/null", "socket"])
      #expect(try successes(in: worker) == [])
    }
    #expect(try readText("/proc/\(daemon.process.id)/maps").contains("poppler") == false)
  }

  @Test func workerInheritsNoDescriptorAndNoSecret() throws {
    let script = #"exec 7<"$1/secret"; exec "$0" serve --socket "$1/bridged.sock" --camera "$1/label.png""#
    let daemon = try Program(
      ["sh", "-c", script, Daemon.binary, folder.path], environment: ["TOKEN": "hush"])
    let client = try waitFor("the daemon") {
      try? BridgeClient(socketPath: folder["bridged.sock"], timeout: patience)
    }
    _ = try client.analyzeImage(readFile(picture))
    let worker = try #require(ProcessEntry(id: daemon.process.id).children.first)
    #expect(worker.openFiles.map { $0.prefix { $0 != ":" } } == ["/dev/null", "/dev/null", "socket"])
    #expect(try !readText("/proc/\(worker.id)/environ").contains("hush"))
  }

  @Test func kernelWithoutSeccompGetsOneLogLine() throws {
    let daemon = try Daemon(
      cameras: [picture], program: launcher(without: "seccomp") + [Daemon.binary], in: folder)
    let client = try daemon.connect()
    try client.startCamera()
    #expect(try client.freshTexts(count: 1) == [Label.text])
    #expect(try client.analyzeImage(readFile(picture)).map(\.text) == [Label.text])
    #expect(daemon.program.errors.split(separator: "\n").count { $0.contains("no seccomp") } == 1)
  }

  @Test func doctorNotesWhatTheKernelLacksAndPasses() throws {
    let doctor = [Daemon.binary, "doctor", "--socket", folder["none.sock"], "--camera", picture]
    #expect(try Program.run(doctor).lines.contains { $0.hasPrefix("ok    sandbox: ") })
    let report = try Program.run(launcher(without: "seccomp") + doctor)
    #expect(try report.wait() == .exited(0))
    #expect(report.lines.contains { $0.hasPrefix("note  sandbox: this kernel has no seccomp") })
  }
}
