import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// ZBar as a rival and as a source of proposals, and conflicts between two values on the same bars.
@Suite struct SecondOpinionTests {
  private static let samples = [
    BarcodeFormat.ean13, .ean8, .upcA, .upcE, .code39, .code93, .code128, .codabar, .itf,
  ].map(Sample.of)

  /// What one attempt on the middle of a picture gives.
  private func attempt(_ treatment: BarTreatment, on picture: Image) throws -> Result<[String], Miss> {
    try withPyramid(of: picture) { pyramid in
      let size = Point(Float(pyramid.size.width), Float(pyramid.size.height))
      let box = Quad(centre: size / 2, across: Point(size.x - 72, 0), down: Point(0, size.y - 72))
      let candidate = Candidate(
        kind: .linear, source: .remainder, box: box, module: Point(3, 3), score: 1, formats: .linear)
      let request = ScanRequest(BarcodeFilter(), in: pyramid.size)
      return Result { () throws(Miss) in
        try Workspace().make(.bars(treatment), on: Lead(candidate), in: pyramid, for: request)
      }.map { $0.symbols.map(\.barcode.text) }
    }
  }

  private func zbarReads(_ picture: Image) -> [String] {
    let row = picture.pixels.dropFirst(picture.size.height / 2 * picture.size.width).prefix(
      picture.size.width)
    let profile = Profile(levels: row.map(Float.init), visible: 0..<row.count)
    return ZBar().read(profile, meter: Pyramid().meter).readings.map {
      String(decoding: $0.spelling, as: UTF8.self)
    }
  }

  @Test(arguments: samples) func whatZBarProposesIsVerifiedInBothDirections(sample: Sample) throws {
    let bars = try Bars(sample.symbology, sample.data)
    for line in [bars.line, bars.line.reversed()] {
      let picture = Bars(line: line).raster(module: 3)
      #expect(try attempt(.byZBar, on: picture) == .success([sample.text]))
    }
  }

  @Test func zbarIsNotBelievedAlone() throws {
    // A white streak after the fourth pair leaves a stop pattern and a margin.
    let picture = try Bars("C25INTER", "407192131413141386").covered(81..<93).raster(module: 3)
    try #require(zbarReads(picture).contains("40719213"))
    #expect((try? attempt(.byZBar, on: picture).get()) == nil)
  }

  /// Two digits differ, so both pass the check.
  private static let rivals = ["400638133393", "400638163093"].map(checked)

  /// One set of bars whose top `rows` modules spell the first rival, and the other 40 - `rows` the second.
  private func divided(at rows: Int) throws -> Image {
    let top = try Bars("EANX", Self.rivals[0]).label(height: rows)
    let bottom = try Bars("EANX", Self.rivals[1]).label(height: 40 - rows)
    return .sheet(
      width: top.size.width, height: 40 * Shot.fine, with: [(top, 0, 0), (bottom, 0, rows * Shot.fine)])
  }

  @Test func ofTwoValuesOnTheSameBarsOneClearlyWinsOrNeither() throws {
    #expect(scan(Shot().take(try divided(at: 7))).map(\.text) == [Self.rivals[1]])
    #expect(scan(Shot().take(try divided(at: 20))).isEmpty)
    #expect(scan(Shot().take(try divided(at: 33))).map(\.text) == [Self.rivals[0]])
  }

  @Test func zbarDisputesAValueThatANarrowMajorityOfLinesSpell() throws {
    let picture = try divided(at: 15).altered("-sample", "30%").padded(36)
    let outcome = try attempt(.plain, on: picture)
    #expect(throws: Miss.self) { try outcome.get() }
    if case .failure(let miss) = outcome { #expect(miss.reason == .disputed) }
  }

  private func finding(_ format: BarcodeFormat, _ text: String, length: Float, y: Float = 0)
    -> Findings.Finding
  {
    let box = Quad(centre: Point(400, 200 + y), across: Point(length, 0), down: Point(0, 90))
    let candidate = Candidate(
      kind: .linear, source: .remainder, box: box, module: Point(3, 3), score: 1, formats: .linear)
    return Findings.Finding(
      barcode: Barcode(format: format, bytes: Array(text.utf8), text: text, corners: box), outline: nil,
      candidate: candidate, attempt: .bars(.plain))
  }

  private func reported(of added: [Findings.Finding]) -> [String] {
    var findings = Findings()
    for finding in added { _ = findings.add(finding) }
    return findings.barcodes.map(\.text)
  }

  @Test func theWholeWinsOverItsPartInEitherOrder() {
    let whole = finding(.upcA, "802501485367", length: 285)
    let part = finding(.ean8, "25014853", length: 201)
    #expect(reported(of: [whole, part]) == ["802501485367"])
    #expect(reported(of: [part, whole]) == ["802501485367"])
  }

  @Test func likeValuesInOnePlaceBothLoseButNeighboursBothStand() {
    let both = Self.rivals.map { finding(.ean13, $0, length: 285) }
    #expect(reported(of: both + both).isEmpty)
    #expect(reported(of: [both[0], finding(.ean13, Self.rivals[1], length: 285, y: 115)]) == Self.rivals)
  }
}
