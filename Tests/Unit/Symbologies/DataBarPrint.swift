import BarcodeModel
import Symbologies
import TestSupport

/// A DataBar symbol from zint, as it lies on a page.
struct DataBarPrint {
  /// With the separators.
  var rows: [[Bool]]
  var rowHeights: [Int]
  var bytes: [UInt8]
  var left = 12
  var top = 0

  var height: Int { rowHeights.reduce(0, +) }
  var width: Int { rows.map { ($0.lastIndex(of: true) ?? 0) + 1 }.max() ?? 0 }

  /// Symbols that hold a GTIN. `symbology` is as zint names it.
  static func gtins(_ symbology: String, count: Int, using random: inout SeededGenerator) throws
    -> [DataBarPrint]
  {
    let limit = symbology == "DBAR_LTD" ? 2_000_000_000_000 : 10_000_000_000_000
    let numbers = (0..<count).map { _ in Int.random(in: 0..<limit, using: &random) }
    return try gtins(symbology, numbers: numbers)
  }

  static func gtins(_ symbology: String, numbers: [Int]) throws -> [DataBarPrint] {
    let heights = ["DBAR_STK": [5, 1, 7], "DBAR_OMNSTK": [33, 1, 1, 1, 33]][symbology] ?? [13]
    let messages = numbers.map { Array(String(10_000_000_000_000 + $0).utf8.dropFirst()) }
    let rows = try zintRows(symbology, messages)
    return messages.enumerated().map { index, digits in
      DataBarPrint(
        rows: Array(rows[index * heights.count..<(index + 1) * heights.count]), rowHeights: heights,
        bytes: Array("01".utf8) + digits + [GTIN.checkDigit(for: digits)])
    }
  }

  /// From element strings with their identifiers in square brackets. `columns` is 11 for one row.
  static func expanded(_ texts: [String], columns: Int = 11) throws -> [DataBarPrint] {
    // A short symbol follows each, whose rows mark where the next begins.
    let options = ["--cols=\(columns)", "--gs1nocheck"]
    let mark = Array("[99]9".utf8)
    let markRows = try zintRows("DBAR_EXPSTK", [mark], options)
    let all = try zintRows("DBAR_EXPSTK", texts.flatMap { [Array($0.utf8), mark] }, options)
    var rest = all[...]
    return texts.map { text in
      var rows = [rest.removeFirst()]
      while !rest.isEmpty, !rest.starts(with: markRows) { rows.append(rest.removeFirst()) }
      rest = rest.dropFirst(markRows.count)
      let heights = rows.indices.map { $0 % 4 == 0 ? 34 : 1 }
      return DataBarPrint(rows: rows, rowHeights: heights, bytes: elementStrings(text))
    }
  }

  private static func elementStrings(_ text: String) -> [UInt8] {
    let fixedLength = Set(0...4).union(11...20).union(31...36).union([41])
    var bytes: [UInt8] = []
    var needsSeparator = false
    for field in text.split(separator: "[") {
      if needsSeparator { bytes.append(0x1d) }
      bytes += field.utf8.filter { $0 != UInt8(ascii: "]") }
      needsSeparator = !fixedLength.contains(Int(field.prefix(2)) ?? -1)
    }
    return bytes
  }

  func moved(left: Int? = nil, top: Int) -> DataBarPrint {
    var copy = self
    copy.left = left ?? self.left
    copy.top = top
    return copy
  }

  /// With blank paper in place of some modules.
  func erasing(rows erased: Range<Int>? = nil, columns: Range<Int> = 0..<1000) -> DataBarPrint {
    var copy = self
    for row in erased ?? rows.indices {
      for column in columns.clamped(to: rows[row].indices) { copy.rows[row][column] = false }
    }
    return copy
  }

  func row(at y: Int) -> [Bool] {
    var rowTop = top
    for (row, height) in zip(rows, rowHeights) {
      if (rowTop..<rowTop + height).contains(y) { return row }
      rowTop += height
    }
    return []
  }
}

/// Scans a page of symbols. Distances are in modules.
struct DataBarScan {
  var spacing = 3
  var module: Float = 2.5
  /// Added to each bar.
  var spread: Float = 0
  /// The most that an edge is misplaced.
  var jitter: Float = 0
  /// Along the lines for each module of height.
  var lean: Float = 0
  var isTurned = false
  /// Random elements at each end of a line.
  var junk = 0

  func read(_ page: [DataBarPrint], using random: inout SeededGenerator) -> [DataBarSymbol] {
    let width = (page.map { $0.left + $0.width }.max() ?? 0) + 12
    let height = page.map { $0.top + $0.height }.max() ?? 0
    var assembler = DataBarAssembler()
    for y in stride(from: spacing / 2, to: height, by: spacing) {
      var modules = [Bool](repeating: false, count: width)
      for print in page {
        for (x, isDark) in print.row(at: y).enumerated() where isDark { modules[print.left + x] = true }
      }
      var edges: [Float] = [-lean * Float(y)]
      for x in 1..<width where modules[x] != modules[x - 1] {
        edges.append(Float(x) + (modules[x] ? -spread : spread) / 2 + jitter * random.signedUnit())
      }
      edges.append(Float(width))
      let widths = clutter(using: &random) + zip(edges.dropFirst(), edges).map(-) + clutter(using: &random)
      let line = (isTurned ? widths.reversed() : widths).map { $0 * module }
      line.withUnsafeBufferPointer { _ = assembler.add(line: $0, height: Float(isTurned ? -y : y) * module) }
    }
    return assembler.symbols()
  }

  /// Always of the same total width, so that the lines stay in register.
  private func clutter(using random: inout SeededGenerator) -> [Float] {
    let widths = (0..<junk).map { _ in 2.5 + 2 * random.signedUnit() }
    let scale = 2.5 * Float(junk) / widths.reduce(0, +)
    return widths.map { $0 * scale }
  }
}

extension SeededGenerator {
  /// Element strings that take each encodation method and each mode of DataBar Expanded.
  mutating func expandedText() -> String {
    func digits(_ count: Int) -> String { text("0123456789", count) }
    func text(_ alphabet: String, _ count: Int) -> String {
      String((0..<count).compactMap { _ in alphabet.randomElement(using: &self) })
    }
    func number(_ range: ClosedRange<Int>, _ count: Int) -> String {
      String(String(1_000_000 + Int.random(in: range, using: &self)).suffix(count))
    }
    func gtin(_ first: String) -> String {
      let body = first + digits(12)
      return "[01]" + body + String(decoding: [GTIN.checkDigit(for: Array(body.utf8))], as: UTF8.self)
    }
    func field() -> String {
      let alphabets = ["0123456789", "ABCXYZ0189*,-./", "abcxyzAZ09!\"%&'()*+,-./:;<=>?_"]
      let alphabet = alphabets[Int(next() % 3)]
      return "[\(["10", "21", "91"][Int(next() % 3)])]" + text(alphabet, Int.random(in: 1...8, using: &self))
    }
    func date() -> String { "[1\(text("1357", 1))]" + digits(2) + number(1...12, 2) + number(0...28, 2) }

    switch next() % 11 {
    case 0: return gtin(digits(1))
    case 1: return gtin("9") + "[3103]" + number(0...32767, 6)
    case 2: return gtin("9") + "[320\(text("23", 1))]" + number(0...22767, 6)
    case 3: return gtin("9") + "[3\(text("12", 1))0\(number(0...5, 1))]0" + digits(5)
    case 4: return gtin("9") + "[3\(text("12", 1))0\(number(0...5, 1))]0" + digits(5) + date()
    case 5: return gtin("9") + "[392\(text("0123", 1))]" + digits(Int.random(in: 1...6, using: &self))
    case 6:
      return gtin("9") + "[393\(text("0123", 1))]" + digits(Int.random(in: 4...9, using: &self)) + field()
    case 7: return gtin(digits(1)) + field() + field()
    case 8: return field()
    case 9: return field() + field()
    default: return "[91]" + digits(Int.random(in: 30...66, using: &self))
    }
  }
}
