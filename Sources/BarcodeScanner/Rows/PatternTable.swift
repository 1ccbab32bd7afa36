import Symbologies

/// Bar patterns of one width. Each begins with a bar and ends with a space, and a bar follows it.
final class PatternTable: Sendable {
  /// The three clusters of PDF417's codewords, one after another.
  static let codewords: PatternTable = PatternTable(PDF417.patterns.flatMap { $0 }, modules: widest)
  /// The start pattern, then the stop pattern.
  static let guards: PatternTable = PatternTable([PDF417.startPattern, PDF417.stopPattern], modules: widest)
  static let sideAddresses: PatternTable = PatternTable(
    MicroPDF417.sideAddresses, modules: MicroPDF417.addressModules)
  static let centreAddresses: PatternTable = PatternTable(
    MicroPDF417.centreAddresses, modules: MicroPDF417.addressModules)

  static let widest: Int = PDF417.codewordModules
  static let clusterSize: Int = PDF417.patterns[0].count

  let modules: Int
  /// With the first module as the highest of ``widest`` bits.
  let patterns: [UInt32]

  init(_ patterns: [UInt32], modules: Int) {
    self.modules = modules
    self.patterns = patterns.map { $0 << (Self.widest - modules) }
  }
}

/// The patterns that may stand in one place.
struct PatternChoice {
  let table: PatternTable
  let indices: Range<Int>

  init(anyOf table: PatternTable) {
    self.table = table
    indices = table.patterns.indices
  }

  init(only index: Int, of table: PatternTable) {
    self.table = table
    indices = index..<index + 1
  }

  /// The codewords of the cluster that this row uses.
  init(codewordInRow row: Int) {
    let first = row % 3 * PatternTable.clusterSize
    table = .codewords
    indices = first..<first + PatternTable.clusterSize
  }
}
