import BridgeClient
import Items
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
      captured: Instant(microseconds: Int64(milliseconds) * 1000),
      circumstances: barcodes.map { _ in Circumstances() }, hints: hints)
  }

  private func texts(_ reporter: inout DetectionReporter<Int>, _ scan: ScanResult, frame: Int = 0) -> [String]
  {
    var numbers = ItemNumbers()
    return (reporter.report(scan, of: frame, numbers: &numbers) ?? []).map {
      "\($0.barcode.text) in \($0.frame ?? -1)"
    }
  }

  @Test func timeWithoutScanningDoesNotCount() {
    var reporter = DetectionReporter<Int>(options: ScanOptions(report: .once))
    #expect(texts(&reporter, Self.scan(at: 0, [Self.ticket])) == ["A in 0"])
    for time in stride(from: 200, through: 5000, by: 200) {
      reporter.options.isScanning = time.isMultiple(of: 400)
      _ = texts(&reporter, Self.scan(at: time))
    }
    reporter.options.isScanning = true
    #expect(texts(&reporter, Self.scan(at: 6000, [Self.ticket])) == [])
  }

  @Test func codeBeyondMaxBarcodesIsReportedWithItsOwnFrameThoughItHasLeft() {
    var options = ScanOptions(report: .once)
    options.filter.maxBarcodes = 1
    var reporter = DetectionReporter<Int>(options: options)
    let other = Barcode(format: .qr, bytes: [66], text: "B", corners: Self.square(at: 500))
    #expect(texts(&reporter, Self.scan(at: 0, [Self.ticket, other]), frame: 1) == ["A in 1"])
    #expect(reporter.toldIDs == [1])
    #expect(texts(&reporter, Self.scan(at: 33), frame: 2) == ["B in 1"])
  }

  @Test func itemThatIsCountedLateKeepsTheAddOnOfAnEarlierRead() {
    var reporter = DetectionReporter<Int>(options: ScanOptions(report: .once))
    var numbers = ItemNumbers()
    let lists = ["11", "12", nil].enumerated().map { frame, addOn in
      var magazine = Barcode(format: .ean13, bytes: [49], text: "1", corners: Self.square(at: 100))
      magazine.addOn = addOn
      return reporter.report(Self.scan(at: 33 * frame, [magazine]), of: frame, numbers: &numbers)
    }
    #expect(lists.map { $0?.map(\.barcode.addOn) } == [["11"], nil, ["12"]])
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

  @Test func hintsAndEvidenceCrossFromTheWorker() throws {
    let lookouts = [1, 2, 3].map {
      Lookout(
        appearance: Appearance(bytes: [$0]),
        course: Course(corners: Self.square(at: 9), velocity: [1, 2], time: 3))
    }
    let request = try WorkerRequest(wire: WorkerRequest(serving: [], lookouts: lookouts + lookouts).wire)
    #expect(request.lookouts == lookouts)
    var scan = Self.scan(
      at: 1, [Self.ticket], hints: [ScanHint(corners: Self.square(at: 5), reason: .tooSmall)])
    scan.circumstances = [Circumstances(appearance: Appearance(bytes: [7]), margin: .bars)]
    scan.note([.covered, nil, .showing(Self.square(at: 8))], for: lookouts)
    scan.sceneShift = [4, 5]
    let arrived = try ScanResult(wire: scan.wire(for: request), answering: lookouts)
    #expect(arrived.hints == scan.hints && arrived.circumstances == scan.circumstances)
    #expect(arrived.glimpses == scan.glimpses && arrived.sceneShift == scan.sceneShift)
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

  @Test func aCompositeComesFromTheWorkerWithItsComponentAndItsContent() throws {
    let text = "4001234567891"
    var linear = Barcode(format: .ean13, bytes: Array(text.utf8), text: text, corners: Self.square(at: 0))
    linear.component = Barcode.Component(bytes: Array("10LOT42".utf8), corners: Self.square(at: 5))
    let arrived = try ScanResult(wire: Self.scan(at: 0, [linear]).wire(for: WorkerRequest(serving: [])))
    let joined = arrived.barcodes(passing: BarcodeFilter(formats: [.gs1Composite]))
    #expect(joined.map(\.corners) == [Self.square(at: 5)])
    #expect(arrived.contents.wire(of: joined)[0]?["content"]?["batch"] == "LOT42")
    #expect(arrived.barcodes(passing: BarcodeFilter()).map(\.text) == [text])
  }
}
