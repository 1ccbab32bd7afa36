import BridgeClient
import Pixels
import TestSupport
import Testing

@Suite(.serialized)
struct ParseBarcodeTests {
  private static let placeKeys: Set<String> = ["x1", "y1", "x2", "y2", "x3", "y3", "x4", "y4", "angle"]

  private static func fields(_ barcode: ChannelValue?) -> [String: ChannelValue] {
    let pairs = (barcode?.entries ?? []).map { ($0.key.string ?? "", $0.value) }
    return Dictionary(uniqueKeysWithValues: pairs).filter { !placeKeys.contains($0.key) }
  }

  @Test func typedSymbolIsTheBarcodeThatItsPictureGives() throws {
    let elements = "[01]04006381333931[10]LOT[21]S1"
    let typedElements = "010400638133393110LOT\u{1d}21S1"
    let cases: [(symbology: String, data: String, options: [String], typed: [String])] = [
      ("EANX", "400638133393", [], ["]E04006381333931"]),
      ("EANX", "978030640615+51299", [], ["]E3978030640615751299", "]E09780306406157]E251299"]),
      ("UPCA", "03600029145", [], ["]E00036000291452", "]E0036000291452"]),
      ("UPCE", "0425261", [], ["]E004252614"]),
      ("EANX", "9638507", [], ["]E496385074"]),
      ("GS1_128", elements, [], ["]C1" + typedElements, "]C1\u{1d}" + typedElements]),
      ("DATAMATRIX", elements, ["--gs1"], ["]d2" + typedElements]),
      ("QRCODE", elements, ["--gs1"], ["]Q3" + typedElements]),
      ("AZTEC", elements, ["--gs1"], ["]z1" + typedElements]),
      ("DBAR_EXP", elements, [], ["]e0" + typedElements]),
      ("DBAR_OMN", "0400638133393", [], ["]e00104006381333931"]),
      ("CODE128", "0104006381333931", [], ["]C00104006381333931"]),
      (
        "QRCODE", "WIFI:S:Café\\;2;;", ["--eci=26"],
        ["]Q1WIFI:S:Café\\;2;;", "]Q2\\000026WIFI:S:Café\\\\;2;;"]
      ),
      ("PDF417", "tel:5550100", [], ["]L2tel:5550100"]),
      ("CODE39", "PART-7", [], ["]A0PART-7", "]A0*PART-7*", "]A4PART-7"]),
      ("CODE39", "PART-7", ["--vers=1"], ["]A3PART-7"]),
      ("EXCODE39", "Part 7", [], ["]A4Part 7"]),
      ("CODE93", "PART-7", [], ["]G0PART-7"]),
      ("CODABAR", "A401567B", [], ["]F0A401567B", "]F0a401567b"]),
      ("C25INTER", "1234567", ["--vers=1"], ["]I112345670", "]I31234567"]),
      ("MSI_PLESSEY", "1234567", ["--vers=1"], ["]M012345674", "]M11234567"]),
    ]
    let daemon = try Daemon.showingNothing()
    let client = try daemon.connect()
    let formats = ChannelValue.list(
      BarcodeFormat.standard.union([.msi, .code39Extended]).map { .string($0.rawValue) })
    for (symbology, data, options, typed) in cases {
      let symbol = try Zint.draw(symbology, data, options: options)
      let sheet = Image.sheet(
        width: symbol.size.width + 160, height: symbol.size.height + 80, with: [(symbol, 80, 40)])
      let read = try client.call("analyzeImage", ["bytes": .bytes(PNG.encode(sheet)), "formats": formats])
      for text in typed {
        let parsed = try client.call("parseBarcode", ["text": .string(text)])
        #expect(Self.fields(parsed) == Self.fields(read[0]), "\(text)")
        #expect(parsed["x1"] == nil)
      }
    }
  }

  @Test func withoutAPrefixOnlyWhatChecksOutIsInferred() throws {
    let daemon = try Daemon.showingNothing()
    let client = try daemon.connect()
    let retail: [String: BarcodeFormat] = [
      "4006381333931": .ean13, "0036000291452": .upcA, "036000291452": .upcA, "96385074": .ean8,
      "01234565": .upcE,
    ]
    for (text, format) in retail {
      let barcode = try client.parseBarcode(text)
      #expect(barcode.format == format && barcode.isInferred && barcode.gtin != nil, "\(text)")
    }
    for text in ["0104006381333931", "10LOT\u{1d}21S1"] {
      let barcode = try client.parseBarcode(text)
      #expect(
        barcode.format == nil && barcode.isGS1 && barcode.isInferred && barcode.content != nil, "\(text)")
    }
    for text in ["4006381333932", "0104006381333932", "10LOT", "a\u{1d}b", "]", "]!0x"] {
      let expected: ChannelValue = [
        "format": "UNKNOWN", "barcodeBytes": .bytes(Array(text.utf8)), "text": .string(text), "gs1": false,
      ]
      #expect(try Self.fields(client.call("parseBarcode", ["text": .string(text)])) == Self.fields(expected))
    }
    #expect(try client.parseBarcode("tel:5550100").content == .phone(number: "5550100"))
    let other = try client.parseBarcode("]X04006381333931")
    #expect(other.format == nil && other.text == "4006381333931" && other.gtin == nil)
  }

  @Test func textThatNoSymbolHoldsIsRefused() throws {
    let daemon = try Daemon.showingNothing()
    let client = try daemon.connect()
    func code(_ arguments: ChannelValue) -> String? {
      #expect(throws: MethodError.self) { try client.call("parseBarcode", arguments) }?.code
    }
    for text in [
      "", "]Q1", "]E04006381333932", "]E0400638133931", "]E44006381333931", "]I012é4", "]e00104006381333932",
    ] {
      #expect(code(["text": .string(text)]) == "bad_arguments", "\(text)")
    }
    #expect(code(.null) == "bad_arguments")
    #expect(code(["text": 5]) == "bad_arguments")
    let longest = String(repeating: "x", count: TypedBarcode.maxTextBytes)
    #expect(code(["text": .string(longest + "x")]) == "limit_exceeded")
    #expect(try client.parseBarcode(longest).text == longest)
  }
}
