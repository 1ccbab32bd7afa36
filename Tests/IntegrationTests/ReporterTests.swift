import BridgeClient
import Pixels
import Posix
import Testing

@testable import bridged

/// The daemon's decisions about scans, on a clock of the test's own.
struct ReporterTests {
  private static func square(at x: Float) -> Quad {
    Quad([x, 100], [x + 50, 100], [x + 50, 150], [x, 150])
  }

  private static let ticket: Barcode = Barcode(format: .qr, bytes: [65], text: "A", corners: square(at: 0))

  private static func scan(at milliseconds: Int, _ barcodes: [Barcode] = [], hints: [ScanHint] = [])
    -> ScanResult
  {
    ScanResult(
      size: PixelSize(width: 1000, height: 500), barcodes: barcodes,
      captured: Instant(microseconds: Int64(milliseconds) * 1000), hints: hints)
  }

  /// Whether a ticket that was reported at 0 ms is reported again after `between`.
  private func isReportedAgain(after between: (inout DetectionReporter) -> Void) -> Bool {
    var reporter = DetectionReporter()
    reporter.restart(with: ScanOptions(report: .once))
    _ = reporter.report(Self.scan(at: 0, [Self.ticket]))
    between(&reporter)
    return reporter.report(Self.scan(at: 100_000, [Self.ticket])) != nil
  }

  private func isReportedAgain(afterMissesAt times: [Int], isConclusive: Bool = true) -> Bool {
    isReportedAgain { reporter in
      for time in times {
        var miss = Self.scan(at: time)
        miss.isConclusive = isConclusive
        _ = reporter.report(miss)
      }
    }
  }

  @Test func aSecondOfSearchingInVainEndsAnAppearance() {
    #expect(isReportedAgain(afterMissesAt: Array(stride(from: 50, through: 1050, by: 50))))
    #expect(!isReportedAgain(afterMissesAt: Array(stride(from: 50, through: 1000, by: 50))))
  }

  @Test func inconclusiveScansDoNotCount() {
    #expect(
      !isReportedAgain(afterMissesAt: Array(stride(from: 50, through: 5000, by: 50)), isConclusive: false))
  }

  @Test(arguments: [[1250], [33, 1250], [33, 66, 9000, 9033]])
  func aStallDoesNotCount(misses: [Int]) { #expect(!isReportedAgain(afterMissesAt: misses)) }

  @Test func codeThatLingersIsInViewAndIsNotReported() {
    var blurred = Self.scan(at: 0)
    blurred.lingering = [Self.ticket]
    let isAgain = isReportedAgain { reporter in
      for time in stride(from: 50, through: 5000, by: 50) {
        blurred.captured = Self.scan(at: time).captured
        _ = reporter.report(blurred)
      }
    }
    #expect(!isAgain)

    var newcomer = DetectionReporter()
    newcomer.restart(with: ScanOptions(report: .once))
    #expect(newcomer.report(blurred) == nil)
    #expect(newcomer.report(Self.scan(at: 6000, [Self.ticket])) == [Self.ticket])
  }

  @Test func aSlowCamerasGapsCount() { #expect(isReportedAgain(afterMissesAt: [1000, 2000])) }

  @Test func timeWithoutScanningDoesNotCount() {
    let isAgain = isReportedAgain { reporter in
      for time in stride(from: 200, through: 5000, by: 200) {
        reporter.options.isScanning = time.isMultiple(of: 400)
        _ = reporter.report(Self.scan(at: time))
      }
    }
    #expect(!isAgain)
  }

  @Test func aNewWorkerIsInconclusiveForItsFirstSecond() {
    var succession = WorkerSuccession()
    func isConclusive(at time: Int) -> Bool {
      var scan = Self.scan(at: time)
      succession.adopt(&scan)
      return scan.isConclusive
    }
    #expect(isConclusive(at: 0))
    succession.replaceWorker()
    #expect([5000, 5999, 6000].map(isConclusive) == [false, false, true])
  }

  @Test func hintsAreSentOnChangeAtAModestRate() {
    var reporter = HintReporter()
    var options = ScanOptions()
    func report(at time: Int, _ hints: [ScanHint]) -> [ScanHint]? {
      reporter.report(Self.scan(at: time, hints: hints), options: options)
    }
    let dark = ScanHint(corners: Self.square(at: 100), reason: .dark)
    let glare = ScanHint(corners: dark.corners, reason: .glare)
    let moved = ScanHint(corners: Self.square(at: 700), reason: .glare)
    #expect(report(at: 0, [dark]) == nil)
    options.wantsHints = true
    #expect(report(at: 10, []) == nil)
    #expect(report(at: 20, [dark]) == [dark])
    #expect(report(at: 100, [glare]) == nil)
    #expect(report(at: 220, [glare]) == [glare])
    #expect(report(at: 500, [ScanHint(corners: Self.square(at: 105), reason: .glare)]) == nil)
    #expect(report(at: 800, [moved]) == [moved])
    options.filter.window = .init(left: 0, top: 0, right: 0.5, bottom: 1)
    #expect(report(at: 1100, [moved, dark]) == [dark])
    #expect(report(at: 1400, [moved]) == [])
    #expect(report(at: 1700, [dark]) == [dark])
    #expect([reporter.clear(), reporter.clear()] == [true, false])
  }

  @Test func hintsAndLingeringCodesCrossFromTheWorker() throws {
    var scan = Self.scan(at: 1, hints: [ScanHint(corners: Self.square(at: 5), reason: .tooSmall)])
    scan.lingering = [Self.ticket]
    let arrived = try ScanResult(wire: scan.wire(for: WorkerRequest(serving: [])))
    #expect(arrived.hints == scan.hints && arrived.lingering == [Self.ticket])
  }

  @Test func daemonPassesOnTheWorkersContentAndParsesNothing() throws {
    let call = Barcode(format: .qr, bytes: Array("tel:1".utf8), text: "tel:1", corners: Self.square(at: 0))
    var contents = ParsedContents()
    #expect(contents.wire(of: [call])[0]?["content"] == nil)
    try contents.read([call.wire(content: .phone(number: "2"))])
    #expect(contents.wire(of: [call])[0]?["content"]?["number"] == "2")
  }

  @Test func workerParsesEachSpellingThatAClientMayGet() throws {
    let scanned = [(BarcodeFormat.code39, "TEL/Z123"), (.upcA, "036000291452")].map {
      Barcode(format: $0, bytes: Array($1.utf8), text: $1, corners: Self.square(at: 0))
    }
    let arrived = try ScanResult(wire: Self.scan(at: 0, scanned).wire(for: WorkerRequest(serving: [])))
    let respelled = arrived.barcodes(passing: BarcodeFilter(formats: [.code39Extended, .ean13]))
    #expect(
      arrived.contents.wire(of: respelled).list?.map { $0["content"]?["type"] } == ["phone", "product"])
  }
}
