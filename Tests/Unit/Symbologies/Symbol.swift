import TestSupport

@testable import Symbologies

/// The modules that the `zint` program makes of each message, row by row. Rows are padded with light.
func zintRows(_ symbology: String, _ messages: [[UInt8]], _ options: [String] = []) throws -> [[Bool]] {
  var input: [UInt8] = []
  for message in messages {
    for byte in message {
      let isPlain = byte >= 0x20 && byte != UInt8(ascii: "\\")
      input += isPlain ? [byte] : Array("\\x\(byte < 16 ? "0" : "")\(String(byte, radix: 16))".utf8)
    }
    input.append(UInt8(ascii: "\n"))
  }
  let arguments = ["zint", "--barcode=\(symbology)", "--batch", "--dump", "--esc", "--input=-"]
  let dump = try Program.output(of: arguments + options, input: input)
  return dump.split(separator: UInt8(ascii: "\n")).map { line in
    var row: [Bool] = []
    for digit in line where digit != UInt8(ascii: " ") {
      let value = digit <= UInt8(ascii: "9") ? digit - 48 : digit - 55
      for shift in [3, 2, 1, 0] as [UInt8] { row.append(value >> shift & 1 == 1) }
    }
    return row
  }
}

/// One size of a matrix symbology, with the options that make zint draw it.
struct Symbol: CustomStringConvertible {
  let symbology: String
  let version: Int
  let columns: Int
  let rows: Int
  var options: [String] = []

  static func qr(_ version: Int, level: Int = 1) -> Symbol {
    Symbol("QRCODE", version, (17 + 4 * version, 17 + 4 * version), ["--secure=\(level)"])
  }

  static func micro(_ version: Int, level: Int = 1) -> Symbol {
    Symbol("MICROQR", version, (9 + 2 * version, 9 + 2 * version), ["--secure=\(level)"])
  }

  static func rMQR(_ version: Int, level: Int = 2) -> Symbol {
    Symbol("RMQR", version, QRCode.rectangularSizes[version - 1], ["--secure=\(level)"])
  }

  static func dataMatrix(_ version: Int) -> Symbol {
    Symbol("DATAMATRIX", version, DataMatrix.sizes[version - 1], [])
  }

  /// Versions 1 to 4 are compact.
  static func aztec(_ version: Int) -> Symbol {
    let side = AztecSize.all[version - 1].side
    return Symbol("AZTEC", version, (side, side), [])
  }

  static let allAztec = (1...36).map(aztec)
  static let allQR = (1...40).flatMap { version in (1...4).map { qr(version, level: $0) } }
  static let allMicro = [(1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3)].map(micro)
  static let allRMQR = (1...32).flatMap { [rMQR($0, level: 2), rMQR($0, level: 4)] }
  static let allDataMatrix = (1...48).map(dataMatrix)
  static let all = allQR + allMicro + allRMQR + allDataMatrix + allAztec

  private init(_ symbology: String, _ version: Int, _ size: (columns: Int, rows: Int), _ options: [String]) {
    self.symbology = symbology
    self.version = version
    (columns, rows) = size
    self.options = options
  }

  var description: String { "\(symbology) \(columns)x\(rows) \(options)" }
  var isDataMatrix: Bool { symbology == "DATAMATRIX" }
  var isAztec: Bool { symbology == "AZTEC" }

  func grids(_ messages: [[UInt8]], _ more: [String] = ["--binary"]) throws -> [SoftGrid] {
    let lines = try zintRows(symbology, messages, ["--vers=\(version)"] + options + more)
    return stride(from: 0, to: lines.count, by: rows).map { first in
      var values: [Float] = []
      for line in lines[first..<first + rows] {
        for isDark in line.prefix(columns) { values.append(isDark ? 1 : -1) }
      }
      return SoftGrid(columns: columns, rows: rows, values: values)
    }
  }

  func grid(_ text: String, _ more: [String] = []) throws -> SoftGrid {
    try grids([Array(text.utf8)], more)[0]
  }

  func decode(_ grid: SoftGrid) throws(DecodeFailure) -> Payload {
    if isAztec { return try Aztec.decode(grid) }
    return isDataMatrix ? try DataMatrix.decode(grid) : try QRCode.decode(grid)
  }

  func read(_ text: String, _ more: [String] = []) throws -> Payload { try decode(grid(text, more)) }

  func fixedModule(x: Int, y: Int) -> Bool? {
    if isAztec { return Aztec.fixedModule(x: x, y: y, side: rows, isCompact: version <= 4) }
    return (isDataMatrix ? DataMatrix.fixedModule : QRCode.fixedModule)(x, y, columns, rows)
  }
}

extension SoftGrid {
  /// From lines in which `#` is dark.
  init(drawing: String) {
    let lines = drawing.split(separator: "\n")
    self.init(columns: lines[0].count, rows: lines.count, values: lines.joined().map { $0 == "#" ? 1 : -1 })
  }
}
