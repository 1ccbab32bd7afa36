import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// A generated corpus. Each group has a least number of reads, and none may give a wrong value.
@Suite struct CorpusTests {
  struct Group: CustomStringConvertible, Sendable {
    let description: String
    let leastReads: Int
    /// Sets a shot's fault to a severity from 0 to 1, for a symbol that is a matrix or is not.
    let spoil: @Sendable (inout Shot, _ severity: Float, _ isMatrix: Bool) -> Void
  }

  private static let symbologies = [
    "QRCODE", "DATAMATRIX", "AZTEC", "PDF417", "EANX", "CODE128", "CODE39", "C25INTER",
  ]
  private static let severities: [Float] = [0.2, 0.9]

  static let groups: [Group] = [
    Group(description: "plain", leastReads: 16) { _, _, _ in },
    Group(description: "turned", leastReads: 16) { shot, severity, _ in shot.degrees = 20 + 280 * severity },
    Group(description: "small", leastReads: 14) { shot, severity, isMatrix in
      shot.module = (isMatrix ? 2.6 : 2) - 0.5 * severity
      shot.blur = 0.6 / shot.module
    },
    Group(description: "defocus", leastReads: 12) { shot, severity, _ in shot.blur = 0.4 + 0.25 * severity },
    Group(description: "motion", leastReads: 12) { shot, severity, _ in shot.smear = 1 + severity },
    Group(description: "dark", leastReads: 14) { shot, severity, _ in
      shot.ink = 10
      shot.paper = 55 - 15 * severity
      shot.noise = 4
    },
    Group(description: "inverted", leastReads: 16) { shot, _, _ in swap(&shot.ink, &shot.paper) },
  ]

  @Test(arguments: groups) func eachGroupReadsEnoughAndNothingWrong(group: Group) throws {
    var random = SeededGenerator(seed: 21)
    var reads = 0
    for (index, symbology) in Self.symbologies.enumerated() {
      for severity in Self.severities {
        let digits = random.digits(12)
        let text = symbology == "EANX" ? checked(digits) : index < 4 ? "lot \(digits)" : digits
        let isMatrix = index < 3
        var shot = Shot(module: isMatrix ? 4.5 : 3, seed: random.next())
        group.spoil(&shot, severity, isMatrix)
        let label =
          index < 4 ? try Zint.draw(symbology, text, module: Shot.fine) : try Bars(symbology, text).label()
        let found = scan(shot.take(label)).map(\.text)
        #expect(found == [] || found == [text], "\(symbology) at \(severity)")
        reads += found.count
      }
    }
    #expect(reads >= group.leastReads)
  }
}
