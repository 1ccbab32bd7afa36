import BarcodeScanner

extension FuzzTarget {
  /// Takes the input as a small drawing, shows it enlarged and sheared, and scans that as a still
  /// and as two frames. Raw pixels would leave the fuzzer far from anything like a symbol.
  static let scanner: FuzzTarget = FuzzTarget(name: "scanner", seeds: scannerSeeds) { input in
    guard input.count > Drawing.headerBytes else { return false }
    let picture = Drawing(input).picture
    let scanner = Scanner()
    let filter = BarcodeFilter()
    let found = picture.withView { view in
      scanner.scanPicture(view, for: filter)
        + (1...2).flatMap {
          scanner.scanFrame(view, timestamp: $0 * 33_333, for: filter).barcodes
        }
    }
    for barcode in found {
      try promise("a symbol has a payload", !barcode.bytes.isEmpty)
      try promise(
        "its corners are numbers", barcode.corners.points.allSatisfy { $0.x.isFinite && $0.y.isFinite })
    }
    return !found.isEmpty
  }
}

/// A header, and then one byte a cell.
private struct Drawing {
  static let headerBytes: Int = 6
  private static let longestSide: Int = 256

  let columns: Int
  /// Pixels to a cell, across and down.
  let cell: SIMD2<Float>
  let shear: SIMD2<Float>
  let margin: Float
  let cells: [UInt8]

  init(_ input: [UInt8]) {
    cells = Array(input.dropFirst(Self.headerBytes))
    columns = min(Int(input[0]) + 1, cells.count)
    cell = SIMD2(1 + Float(input[1]) / 32, 1 + Float(input[2]) / 4)
    shear = SIMD2(Float(Int8(bitPattern: input[3])), Float(Int8(bitPattern: input[4]))) / 128
    margin = Float(input[5] % 32)
  }

  var picture: Image {
    let rows = cells.count / columns
    let extent = SIMD2(Float(columns), Float(rows)) * cell + 2 * margin
    let size = PixelSize(
      width: min(Int(extent.x), Self.longestSide), height: min(Int(extent.y), Self.longestSide))
    return Image(size: size, format: .gray) { view in
      for y in 0..<size.height {
        for x in 0..<size.width {
          let offset = SIMD2(Float(x), Float(y)) + 0.5 - extent / 2
          let at = (offset + shear * SIMD2(offset.y, -offset.x) + extent / 2 - margin) / cell
          let isInside = at.x >= 0 && at.y >= 0 && at.x < Float(columns) && at.y < Float(rows)
          view.row(y)[x] = isInside ? cells[Int(at.y) * columns + Int(at.x)] : 255
        }
      }
    }
  }
}

private func scannerSeeds() -> [[UInt8]] {
  // As `zint --dump` prints them: a row a word, and four modules a digit.
  let symbols: [(columns: Int, rowHeight: UInt8, rows: String)] = [
    (
      21, 6,
      """
      FE1BF8 827208 BA0AE8 BA02E8 BAD2E8 825A08 FEABF8 00E800 33F680 E0E728 B67798 79AC48 B744D0
      00BE00 FEDA80 821568 BA2B78 BACB50 BA9960 823648 FE76A0
      """
    ),
    (13, 6, "FEA8 82E8 BA48 BAC8 BAD8 82D0 FED8 00E8 EDB8 06F0 84F0 1468 F0B8"),
    (14, 6, "AAA8 AE64 E300 E9E4 A2C8 EBB4 9DE8 EC6C 88F8 EEF4 C150 C2BC C110 FFFC"),
    (15, 6, "0BCA FBC6 B06C 7FFA 701A 37D2 345C D554 1450 37DE B01E 9FFC 8C62 C366 E570"),
    (67, 200, "A2D7BD6EA9DCA25CA"),
    (57, 200, "D2146273426C758"),
    (63, 200, "AAE23A2BB8B8BA3A"),
    (
      50, 6,
      """
      49024E017D488 49024E017D488 49024E017D488 49024E017D488 49024E017D488 49024E017D488 49024E017D488
      49024E017D488 06FDA15482B40 0555555555540 0214A0A8F5900 BDEB5F070A6F4 BDEB5F070A6F4 BDEB5F070A6F4
      BDEB5F070A6F4 BDEB5F070A6F4 BDEB5F070A6F4 BDEB5F070A6F4 BDEB5F070A6F4
      """
    ),
    (
      86, 30,
      """
      FF5475383D4F1D5C0FE8A4 FF547A84305EDF530FE8A4 FF546AF83717150F0FE8A4 FF5457DF36109AF7CFE8A4
      FF546B823A79DAE20FE8A4 FF547D70A7921EBECFE8A4 FF54539C3EF4D4EE0FE8A4 FF547E9725F0DAFDEFE8A4
      FF54537C23B39F4E8FE8A4 FF545183318CD4630FE8A4 FF5469C237AF9A720FE8A4 FF54689F2C81DFA32FE8A4
      """
    ),
  ]
  return symbols.flatMap { symbol in
    let cells = symbol.rows.split(whereSeparator: \.isWhitespace).flatMap { row in
      let bits = row.compactMap(\.hexDigitValue).flatMap { digit in [8, 4, 2, 1].map { digit & $0 } }
      return bits.prefix(symbol.columns).map { $0 == 0 ? UInt8(230) : 30 }
    }
    return [UInt8(0), 9].map { turn in
      [UInt8(symbol.columns - 1), 48, symbol.rowHeight, turn, turn, 24] + cells
    }
  }
}
