import TestSupport

@testable import Symbologies

extension Symbol {
  private var qrLayout: QRLayout? {
    guard symbology.contains("QR"), let version = QRVersion(columns: columns, rows: rows) else { return nil }
    let level = Int(String(options[0].suffix(1))) ?? 1
    return QRLayout.of(version, level: symbology == "RMQR" ? level / 2 - 1 : level - 1)
  }

  /// Aztec's share of check words depends on the message, and is taken as a half.
  var layout: (map: CodewordMap, blocks: [Block]) {
    if isAztec {
      let map = AztecSize.all[version - 1].map
      return (map, [Block(words: Array(0..<map.wordCount), checkCount: map.wordCount / 2)])
    }
    if let qrLayout { return (qrLayout.map, qrLayout.blocks) }
    let layout = DataMatrixLayout.of(DataMatrixSize.all[version - 1])
    return (layout.map, layout.interleavings[0])
  }

  /// The grid indices of one codeword's modules.
  func modules(ofWord word: Int) -> [Int] {
    let map = layout.map
    return map.bits[word * map.wordBits..<(word + 1) * map.wordBits].map { Int($0.module) }.filter { $0 >= 0 }
  }

  /// Messages that fit, made of runs that each suit another mode.
  func messages(_ count: Int, using random: inout SeededGenerator) -> [[UInt8]] {
    var alphabets = [
      "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789", "abcdefghijklmnopqrstuvwxyz 012", "ABC*>\r123",
      "ABCXYZ.,-/:;<=>?@[]^$%+",
    ].map { Array($0.utf8) }
    alphabets += [
      Array(0...255), Array(128...255), alphabets[1] + [0xc4, 9, 97], alphabets[2] + [0xe4, 65],
    ]
    // Room for a byte segment's header. zint takes lines of up to 7,000 characters, four to an escaped byte.
    var longest = min(layout.blocks.reduce(0) { $0 + $1.dataCount } - 3, 1700)
    if isAztec { alphabets += [Array(".,: \r\n!{}".utf8), Array(0...31) + Array("@\\^_`|~".utf8)] }
    if symbology == "MICROQR", version <= 2 {
      alphabets = Array(alphabets.prefix(version))
      longest = 5
    }
    return (0..<count).map { _ in
      let length = Int.random(in: 1...max(1, longest), using: &random)
      var message: [UInt8] = []
      while message.count < length {
        let alphabet = alphabets[Int.random(in: alphabets.indices, using: &random)]
        for _ in 0..<Int.random(in: 1...30, using: &random) {
          message.append(alphabet[Int.random(in: alphabet.indices, using: &random)])
        }
      }
      return Array(message.prefix(length))
    }
  }
}
