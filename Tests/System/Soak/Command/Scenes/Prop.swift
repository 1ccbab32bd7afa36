import BridgeClient
import Pixels
import TestSupport

/// What a symbol says.
struct Value: Hashable {
  let format: BarcodeFormat
  let text: String
}

/// A symbol with a value of its own, so that whatever is kept by value adds up.
struct Prop {
  enum Condition: CaseIterable {
    case sharp
    /// Reads only after restoring, if at all.
    case soft
    /// Found as a candidate, and tried in vain.
    case smeared
    case halfCovered
  }

  /// With zint's names.
  static let kinds: [(format: BarcodeFormat, symbology: String)] = [
    (.qr, "QRCODE"), (.dataMatrix, "DATAMATRIX"), (.aztec, "AZTEC"), (.pdf417, "PDF417"),
    (.code128, "CODE128"), (.code39, "CODE39"), (.itf, "C25INTER"), (.ean13, "EANX"),
  ]

  let value: Value
  /// Grey, turned and with a margin.
  let image: Image

  init(kind: Int, condition: Condition, using random: inout SeededGenerator) throws {
    let (format, symbology) = Self.kinds[kind]
    value = Value(format: format, text: Self.text(for: format, using: &random))
    let isSquare = [.qr, .dataMatrix, .aztec].contains(format)
    let module = isSquare ? 4 : 2
    let symbol = try Zint.draw(symbology, value.text, module: module)
    let damage: [String] =
      switch condition {
      case .sharp: []
      case .soft: ["-blur", "0x\(0.6 * Double(module))"]
      case .smeared: ["-blur", "0x\(1.3 * Double(module))"]
      case .halfCovered: ["-fill", "gray40", "-draw", "rectangle 0,0 \(symbol.size.width * 2 / 3),1000"]
      }
    let margin = ["-bordercolor", "white", "-border", "24"]
    let turn = ["-background", "white", "-rotate", "\(random.number(0..<360))"]
    let convert: [String] = ["convert", "png:-"] + margin + damage + turn + ["-depth", "8", "pgm:-"]
    image = try Image(decoding: Program.output(of: convert, input: PNG.encode(symbol)))
  }

  private static func text(for format: BarcodeFormat, using random: inout SeededGenerator) -> String {
    let digits = String(random.number(100_000..<1_000_000))
    switch format {
    case .qr: return "https://example.org/" + digits
    case .itf: return digits + digits
    case .ean13:
      let item = Array(("400638" + digits).utf8)
      return String(decoding: item + [GTIN.checkDigit(for: item)], as: UTF8.self)
    default: return digits
    }
  }
}
