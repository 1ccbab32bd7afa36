import BridgeClient
import Glibc
import Posix
import TestSupport
import Testing

@Suite(.serialized)
struct ReportOnceTests {
  private let stage: Stage
  private let client: BridgeClient
  private let left: Stage.Symbol
  private let right: Stage.Symbol

  init() throws {
    stage = try Stage()
    client = try stage.daemon.connect()
    let code = try Zint.draw("QRCODE", "ticket")
    (left, right) = ((code, 50, 50), (code, 320, 50))
    try client.call("startCamera", ["report": "once", "formats": ["qr"]])
  }

  @Test func shakenCodeFiresOnceAndAgainWhenItHasLeftAndComeBack() throws {
    try stage.show([left], for: .milliseconds(1500))
    #expect(try client.listsSoFar().map { $0.map(\.text) } == [["ticket"]])
    try stage.show([], for: .milliseconds(1100))
    #expect(try client.listsSoFar() == [])
    try stage.show([left])
    #expect(try client.textsSoFar() == ["ticket"])
  }

  @Test func absenceShorterThanForgetAfterMsIsTheSameAppearance() throws {
    try client.call("configure", ["forgetAfterMs": 3_600_000])
    try stage.show([left])
    try stage.show([], for: .milliseconds(1100))
    try stage.show([right])
    #expect(try client.textsSoFar() == ["ticket"])
  }

  @Test(arguments: [false, true])
  func codeThatStaysThroughASuspensionFiresOnce(ofWorker: Bool) throws {
    try stage.show([left])
    let process = ofWorker ? try #require(stage.daemon.process.children.first) : stage.daemon.process
    kill(process.id, SIGSTOP)
    // The length of the suspension is what is tested.
    _ = try Descriptor.waitForInput([], until: .now + .milliseconds(1200))
    kill(process.id, SIGCONT)
    try stage.show([left])
    #expect(try client.textsSoFar() == ["ticket"])
  }

  @Test func codeThatStaysThroughAWorkersDeathFiresOnce() throws {
    try stage.show([left])
    kill(try #require(stage.daemon.process.children.first).id, SIGKILL)
    try waitUntil("a restart") { try client.status().activity.workerRestarts == 1 }
    try stage.show([left], for: .milliseconds(1100))
    #expect(try client.textsSoFar() == ["ticket"])
  }

  @Test func absenceWhileNotScanningIsTheSameAppearance() throws {
    try stage.show([left])
    try client.call("configure", ["scanning": false])
    try stage.show([], for: .milliseconds(1100))
    try stage.show([left])
    try client.call("configure", ["scanning": true])
    try stage.show([left])
    #expect(try client.textsSoFar() == ["ticket"])
  }

  @Test func identicalCodesEachFireForTheirOwnAppearances() throws {
    try stage.show([left, right])
    #expect(try client.textsSoFar() == ["ticket", "ticket"])
    try stage.show([left], for: .milliseconds(1100))
    try stage.show([left, right])
    #expect(try client.listsSoFar().joined().map { $0.corners.centre.x > 240 } == [true])
  }

  @Test func codesBeyondMaxBarcodesGetTheirTurn() throws {
    try client.call("configure", ["maxBarcodes": 1])
    try stage.show([left, (Zint.draw("QRCODE", "other"), 320, 50)])
    let lists = try client.listsSoFar()
    #expect(lists.map(\.count) == [1, 1])
    #expect(lists.joined().map(\.text).sorted() == ["other", "ticket"])
  }

  @Test func eachClientHasItsOwnMemory() throws {
    try stage.show([left])
    let late = try stage.daemon.connect()
    try late.startCamera(scan: ScanOptions(formats: [.qr], report: .once))
    try stage.show([left])
    #expect(try [client.textsSoFar(), late.textsSoFar()] == [["ticket"], ["ticket"]])
    try late.call("startCamera")
    try stage.show([left])
    #expect(try [client.textsSoFar(), late.textsSoFar()] == [[], ["ticket"]])
  }

  @Test func anotherClientsStopAfterFirstStopsOnlyThatClient() throws {
    let brief = try stage.daemon.connect()
    try brief.call("startCamera", ["stopAfterFirst": true, "formats": ["qr"]])
    try stage.show([left])
    try stage.show([left, right])
    #expect(try brief.textsSoFar() == ["ticket"])
    #expect(try client.textsSoFar() == ["ticket", "ticket"])
  }

  @Test func watchTakesReportAndForgetAfterMs() throws {
    let flags = ["--report", "once", "--forget-after-ms", "3600000", "--formats", "qr"]
    let watch = try Program([Daemon.binary, "watch", "--socket", stage.daemon.socketPath] + flags)
    try stage.show([left])
    try waitUntil("the first line") { !watch.lines.isEmpty }
    try stage.show([], for: .milliseconds(1100))
    try stage.show([left])
    try stage.show([left, (Zint.draw("QRCODE", "last"), 320, 50)])
    try waitUntil("the last line") { watch.output.contains("last") }
    #expect(watch.lines == ["QR_CODE\tticket", "QR_CODE\tlast"])
  }
}
