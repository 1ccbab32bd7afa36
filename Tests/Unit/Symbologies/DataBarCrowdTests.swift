import Symbologies
import TestSupport
import Testing

/// Several symbols on a page. A wrong join passes the checksum once in 79 or 211 times, so each test has hundreds.
struct DataBarCrowdTests {
  @Test(arguments: DataBarTests.gtinForms + ["1", "2", "11"])
  func aSheetOfSymbolsGivesEachOnce(form: String) throws {
    var random = SeededGenerator(seed: 1)
    let prints = try prints(form, count: 120, using: &random)
    for first in stride(from: 0, to: prints.count, by: 6) {
      let six = prints[first..<first + 6]
      let pitch = (six.map(\.width).max() ?? 0) + 6
      var tops = [0, 0]
      let page = six.enumerated().map { index, print in
        defer { tops[index % 2] += print.height + 14 }
        return print.moved(left: 12 + index % 2 * pitch, top: tops[index % 2])
      }
      let read = DataBarScan(spacing: 2, isTurned: first % 12 == 0).read(page, using: &random).map(
        \.payload.bytes)
      #expect(read.count == 6 && Set(read) == Set(six.map(\.bytes)))
    }
  }

  @Test(arguments: ["DBAR_OMN", "DBAR_STK"])
  func serialNumbersThatShareAHalfAreAllRead(symbology: String) throws {
    var random = SeededGenerator(seed: 2)
    let prints = try DataBarPrint.gtins(symbology, numbers: (0..<60).map { 400_123_456_000 + $0 })
    let page = prints.enumerated().map { $1.moved(top: $0 * 22) }
    let read = DataBarScan(spacing: 1).read(page, using: &random).map(\.payload.bytes)
    #expect(read.count == prints.count && Set(read) == Set(prints.map(\.bytes)))
  }

  @Test(arguments: ["DBAR_OMN", "DBAR_STK", "DBAR_OMNSTK", "2"])
  func symbolsThatTouchGiveNoOtherValue(form: String) throws {
    var random = SeededGenerator(seed: 3)
    let prints = try prints(form, count: 400, using: &random)
    for (upper, lower) in zip(prints, prints.dropFirst()) {
      let page = [upper, lower.moved(top: upper.height + Int(random.next() % 4))]
      let read = DataBarScan(spacing: upper.height > 13 ? 7 : 2).read(page, using: &random)
      #expect(Set(read.map(\.payload.bytes)).isSubset(of: [upper.bytes, lower.bytes]))
    }
  }

  @Test func theLeftOfOneSymbolIsNotJoinedToTheRightOfAnother() throws {
    var random = SeededGenerator(seed: 4)
    let prints = try prints("DBAR_OMN", count: 400, using: &random)
    for (one, other) in zip(prints, prints.dropFirst()) {
      let left = one.erasing(columns: 50..<96)
      let right = other.erasing(columns: 0..<46)
      for placed in [right.moved(top: 13), right.moved(left: 20, top: 0)] {
        #expect(DataBarScan().read([left, placed], using: &random) == [])
      }
    }
  }

  @Test func theBottomOfOneSymbolIsNotJoinedToTheTopOfTheNext() throws {
    var random = SeededGenerator(seed: 5)
    let prints = try prints("DBAR_STK", count: 400, using: &random)
    for (one, other) in zip(prints, prints.dropFirst()) {
      let bottom = one.erasing(rows: 0..<2)
      let top = other.erasing(rows: 1..<3)
      for placed in [top.moved(top: 25), top.moved(left: 32, top: 14)] {
        #expect(DataBarScan(spacing: 2).read([bottom, placed], using: &random) == [])
      }
    }
  }

  /// - Parameter form: A symbology, or Expanded's number of columns.
  private func prints(_ form: String, count: Int, using random: inout SeededGenerator) throws
    -> [DataBarPrint]
  {
    guard let columns = Int(form) else { return try DataBarPrint.gtins(form, count: count, using: &random) }
    return try DataBarPrint.expanded((0..<count).map { _ in random.expandedText() }, columns: columns)
  }
}
