import BridgeClient
import Glibc
import Posix
import TestSupport
import Testing

@Suite(.enabled(if: Sanitizer.current != nil, "`make test-asan` and `make test-tsan` run this"))
struct SanitizerTests {
  /// The worker has no standard error and its death fails no test, so a clean run rests on this file.
  @Test func workersReportReachesAFile() throws {
    let folder = try TemporaryFolder()
    let daemon = try Daemon(
      cameras: [folder.write(Daemon.clip, to: "clip.y4m")],
      environment: [try #require(Sanitizer.current).rawValue: "log_path=\(folder["report"]):symbolize=0"],
      in: folder)
    let client = try daemon.connect()
    try client.startCamera()
    _ = try client.nextBarcodes(where: \.isEmpty)
    let worker = try #require(daemon.process.children.first)
    kill(worker.id, SIGSEGV)
    try waitUntil("the worker to end") { !worker.isRunning }
    #expect(try readText(folder["report.\(worker.id)"]).contains("Sanitizer: SEGV"))
  }
}
