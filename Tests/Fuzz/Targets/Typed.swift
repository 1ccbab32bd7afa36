import BridgeClient

extension FuzzTarget {
  /// The input is what a hand scanner has typed.
  static let typed: FuzzTarget = FuzzTarget(name: "typed", seeds: typedSeeds) { input in
    guard let text = String(validating: input, as: UTF8.self), !text.isEmpty,
      let barcode = try? TypedBarcode(parsing: text)
    else { return false }
    let codec = StandardMessageCodec()
    let wire = try codec.decode(codec.encode(barcode.wire))
    try promise("\(barcode) survives the wire", TypedBarcode(wire: wire) == barcode)
    try promise("\(barcode) has a payload", !barcode.text.isEmpty)
    if let gtin = barcode.gtin.map({ [UInt8]($0) }) {
      try promise(
        "\(barcode) has a valid GTIN", gtin.count == 14 && GTIN.checkDigit(for: gtin.dropLast()) == gtin.last)
    }
    return true
  }
}

private func typedSeeds() -> [[UInt8]] { typedTexts.map { [UInt8]($0) } }

private let typedTexts: [String] = [
  "4006381333931", "04252614", "010400638133393110LOT\u{1d}21S1", "]d2010400638133393117300228",
  "]E00036000291452",
  "]E3978030640615751299", "]E496385074]E112", "]E04006381333931]e010LOT", "]e00104006381333931",
  "]A3*PART-7*",
  "]A4part", "]F0a40156b", "]I31234567", "]M11234567", "]Q2\\000026WIFI:S:a\\\\;b;;", "]X0other",
]
