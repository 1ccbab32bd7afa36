import BarcodeModel
import Symbologies

extension FuzzTarget {
  /// A symbology, the columns, then a signed byte for each module. Fainter print must read the same.
  static let grid: FuzzTarget = FuzzTarget(name: "grid", seeds: gridSeeds) { input in
    guard input.count > 2, input[1] > 0 else { return false }
    let columns = Int(input[1])
    func read(scale: Float) -> Payload? {
      let values = input.dropFirst(2).map { $0 == 0x80 ? .nan : Float(Int8(bitPattern: $0)) * scale }
      let grid = SoftGrid(columns: columns, rows: values.count / columns, values: values)
      switch input[0] % 3 {
      case 0: return try? QRCode.decode(grid)
      case 1: return try? DataMatrix.decode(grid)
      default: return try? Aztec.decode(grid)
      }
    }
    let payload = read(scale: 1 / 64)
    try promise("contrast makes no difference", payload == read(scale: 1 / 256))
    return try isSound(payload)
  }

  /// A symbology, a size, then corrected data codewords, which a fuzzed grid would seldom reach.
  static let codewords: FuzzTarget = FuzzTarget(name: "codewords", seeds: codewordSeeds) { input in
    guard input.count > 2 else { return false }
    let size = Int(input[1])
    let data = Array(input.dropFirst(2))
    let versions: [QRVersion] = [
      .model2(1 + size % 40), .model1(1 + size % 14), .micro(1 + size % 4), .rectangular(1 + size % 32),
    ]
    switch Int(input[0] % 7) {
    case 4: return try isSound(try? DataMatrixStream.parse(data, margin: 1))
    case 5: return try isSound(try? AztecBitStream.parse(data.map(Word.init)[...], wordBits: 8, margin: 1))
    case 6: return try isSound(try? ExpandedBitStream.parse(BitReader(data), symbolLength: 4 + size % 19).0)
    case let index: return try isSound(try? QRBitStream.parse(data, version: versions[index], margin: 1))
    }
  }

  /// Element widths, with 0 between lines. The unit must make no difference.
  static let dataBar: FuzzTarget = FuzzTarget(name: "databar", seeds: dataBarSeeds) { input in
    func read(unit: Float) -> [DataBarSymbol] {
      var assembler = DataBarAssembler()
      for (index, line) in input.split(separator: 0).enumerated() {
        let widths = line.map { $0 == 0xff ? .nan : Float($0) * unit }
        widths.withUnsafeBufferPointer { _ = assembler.add(line: $0, height: Float(index) * 100 * unit) }
      }
      return assembler.symbols()
    }
    let symbols = read(unit: 1)
    try promise("the unit makes no difference", symbols.map(\.payload) == read(unit: 1 / 64).map(\.payload))
    for symbol in symbols {
      try promise("a symbol was seen", try isSound(symbol.payload) && symbol.support > 0)
      try promise("a symbol has a place", symbol.top <= symbol.bottom && (symbol.end - symbol.start).isNormal)
    }
    return !symbols.isEmpty
  }
}

/// Whether there is a payload. It must hold together.
private func isSound(_ payload: Payload?) throws -> Bool {
  guard let payload else { return false }
  try promise("nothing is empty", !payload.bytes.isEmpty && payload.segments.allSatisfy { !$0.bytes.isEmpty })
  try promise("the segments are the bytes", payload.segments.flatMap(\.bytes) == payload.bytes)
  try promise("the margin is a share", (0...1).contains(payload.margin))
  return true
}

private func gridSeeds() -> [[UInt8]] {
  // Rows in hexadecimal, as `zint --dump` gives them.
  let symbols: [(symbology: UInt8, columns: Int, rows: String)] = [
    (
      0, 21,
      "FEBBF8 82D208 BA42E8 BAF2E8 BABAE8 829A08 FEABF8 004800 1251D8 553918 "
        + "DAB268 AC8AC0 AB8408 00F810 FE27B0 820D10 BA5B88 BAA158 BA6CA8 821FC0 FE1EB0"
    ),
    (0, 11, "FEA 820 BAE BA6 BA2 82C FE8 008 C10 4FA 9FA"),
    (0, 15, "FEAA 8284 BAAA BAF8 BA1A 8242 FE48 0074 89DE 07D4 990A 149A E922 2C2C F73A"),
    (0, 27, "FEAAAAE 8262622 BA18AF2 BAF7AC4 BA5A5E2 82E11E4 FE1F8BE 0002122 DC589EA A8CA3A2 EAAAABE"),
    (1, 12, "AAA BA3 CAA E0D 924 BDF A70 FDB 8CE AED C72 FFF"),
    (1, 32, "AAAAAAAA BA1B93AD CAFAAB36 E30D9625 8C00E998 F247D2AD A470D734 FFFFFFFF"),
    (2, 15, "2A1E 9460 B048 7FFA D012 17DE 3456 D55A 1450 57D0 9014 1FFA 8EE0 D69E F696"),
    (
      2, 19,
      "3A0EC 97E06 B0008 7FFFC F0014 17FD4 34056 D5F58 15154 55554 "
        + "75150 B5F5E 3405E B7FDA D0018 DFFFA 88A80 2ECE4 46860"
    ),
    (2, 11, "E02 FFE C04 5F4 D14 554 D16 5F6 C06 7FE 0B8"),
  ]
  return symbols.map { symbol in
    var seed = [symbol.symbology, UInt8(symbol.columns)]
    for row in symbol.rows.split(separator: " ") {
      let bits = Int(row, radix: 16) ?? 0
      seed += (1...symbol.columns).map { bits >> (4 * row.count - $0) & 1 == 1 ? 0x40 : 0xc0 }
    }
    return seed
  }
}

private func codewordSeeds() -> [[UInt8]] {
  [
    [0, 0, 0x40, 0x24, 0x14, 0x20], [1, 0, 0x04, 0x01, 0x41], [2, 0, 0x2a, 0, 0], [3, 0, 0x65, 0x04],
    [4, 0, 232, 142, 230, 91, 11, 254, 66, 129], [5, 0, 0x10, 0xc8, 0x5f], [6, 0, 0x01, 0x32, 0xa0],
  ]
}

private func dataBarSeeds() -> [[UInt8]] {
  // Each row's widths in modules.
  let symbols: [[String]] = [
    ["91212161212381151111213414111211155341112214119"],
    ["9121216121238115111121319", "911414111211155341112214119"],
    ["91121111231142331111211111231131125112131113119"],
    ["91121242411841111131523116141121146311421332141422213641119"],
    [
      "91232311321841122341113311144211156231211234119", "91115211142328111216231111412233114633225111219",
      "91221221522651121124241321511131192215132131119", "9124152111229111212512319",
    ],
  ]
  return symbols.map { rows in rows.flatMap { $0.utf8.map { ($0 - UInt8(ascii: "0")) * 20 } + [0] } }
}
