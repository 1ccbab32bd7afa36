import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

/// A daemon that does not scan never looks healthy.
struct HealthTests {
  private let daemon: Daemon
  private let client: BridgeClient

  init() throws {
    daemon = try Daemon.showing(Label.picture())
    client = try daemon.connect()
    try client.startCamera(scan: ScanOptions(report: .once))
    _ = try client.nextBarcodes()
  }

  private func nextLoss() throws -> String {
    try client.firstEvent { if case .cameraLost(let reason) = $0 { reason } else { nil } }
  }

  private func expectReturnWithNothingReportedAgain() throws {
    try client.firstEvent { event -> Void? in
      if case .barcodes(let barcodes) = event { Issue.record("\(barcodes) were reported again") }
      return event == .cameraBack ? () : nil
    }
    let scans = try client.status().activity.framesScanned
    try waitUntil("more scans") { try client.status().activity.framesScanned > scans + 5 }
    #expect(try client.listsSoFar() == [])
  }

  private func expectDoctorToFail(saying cause: String) throws {
    let report = try daemon.run("doctor")
    #expect(try report.wait() == .exited(2))
    #expect(report.lines.contains { $0.hasPrefix("FAIL") && $0.contains(cause) }, "\(report.output)")
  }

  @Test func aFrozenDaemonIsLostAndComesBack() throws {
    kill(daemon.process.id, SIGSTOP)
    #expect(try nextLoss().contains("stopped answering"))
    try expectDoctorToFail(saying: "stopped answering")
    kill(daemon.process.id, SIGCONT)
    try expectReturnWithNothingReportedAgain()
  }

  @Test func workersThatCannotStartAreALossAndTheirReturnReportsNothingAgain() throws {
    // No program can start on so small a stack, while the daemon has its own already. It ends in the loader,
    // before a sanitizer could report it.
    func limitStack(to bytes: Int) throws {
      _ = try Program.output(of: ["prlimit", "--pid", "\(daemon.process.id)", "--stack=\(bytes):"])
    }
    try limitStack(to: 4 << 10)
    kill(try #require(daemon.process.children.first).id, SIGKILL)
    #expect(try nextLoss().contains("nothing is being scanned"))
    #expect(try client.status().cameras.map(\.state) == [.lost])
    try expectDoctorToFail(saying: "it cannot scan")

    try limitStack(to: 8 << 20)
    try expectReturnWithNothingReportedAgain()
  }
}
