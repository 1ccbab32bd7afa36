import Pixels
import Symbologies
import TestSupport
import Testing

@testable import BarcodeScanner

private func read(
  _ symbology: String, _ data: String, _ options: String...,
  formats: Set<BarcodeFormat> = BarcodeFormat.standard
) throws -> Barcode {
  let found = scan(try Zint.draw(symbology, data, options: options).padded(), formats)
  try #require(found.count == 1)
  return found[0]
}

@Suite struct ValueTests {
  @Test(arguments: ["QRCODE", "DATAMATRIX", "AZTEC", "PDF417"]) func binaryPayloadsAreExact(symbology: String)
    throws
  {
    var random = SeededGenerator(seed: 11)
    for count in [1, 7, 60, 250] {
      let bytes = [0] + random.bytes(count) + [0x5c, 0xff, 0]
      let escaped = bytes.map { "\\x" + [$0].hex }.joined()
      #expect(try read(symbology, escaped, "--binary", "--esc").bytes == bytes)
    }
  }

  @Test(
    arguments: ["QRCODE", "DATAMATRIX", "AZTEC", "PDF417"],
    [(7, "Склад \\ семь"), (26, "Crème 😀"), (20, "在庫管理"), (9, "Αποθήκη"), (25, "Größe €")])
  func aDeclaredECIDecidesTheText(symbology: String, sample: (eci: Int, text: String)) throws {
    #expect(try read(symbology, sample.text, "--eci=\(sample.eci)").text == sample.text)
  }

  @Test func withNoECIEachEncodingIsToldFromTheOthers() throws {
    let utf8 = try read("QRCODE", "Crème brûlée", "--binary")
    #expect(utf8.text == "Crème brûlée" && utf8.bytes == Array("Crème brûlée".utf8))
    let latin = try read("DATAMATRIX", "Größenübersicht")
    #expect(latin.text == "Größenübersicht" && latin.bytes.count == 15)
    #expect(try read("CODE128", "Größe").text == "Größe")
    for kanji in ["在庫管理番号", "漾", "棚ABCD-1234"] { #expect(try read("QRCODE", kanji).text == kanji) }
    #expect(PayloadText.decode([UInt8](hex: "82b1 82f1 82c9 82bf 82cd")).text == "こんにちは")
    #expect(PayloadText.decode([UInt8](hex: "c3de bbde b2dd 5152")).text == "ﾃﾞｻﾞｲﾝQR")
    #expect(PayloadText.decode([UInt8](hex: "e9 6c e8 76 65")).text == "élève")
    #expect(PayloadText.decode([UInt8](hex: "69 74 92 73")).text == "it\u{92}s")
  }

  @Test func onlyTextThatRestsOnADefaultNamesItsCharset() throws {
    #expect(try read("DATAMATRIX", "Größe").assumedCharset == "ISO-8859-1")
    #expect(try read("CODE128", "Größe").assumedCharset == "ISO-8859-1")
    let japanese = try read("AZTEC", #"\x82\xb1\x82\xf1"#, "--binary", "--esc")
    #expect(japanese.text == "こん" && japanese.assumedCharset == "Shift_JIS")
    let binary = try read("QRCODE", #"\xff\xfe"#, "--binary", "--esc", "--eci=899")
    #expect(binary.assumedCharset == "ISO-8859-1")
    #expect(try read("QRCODE", "plain").assumedCharset == nil)
    #expect(try read("QRCODE", "Größe", "--binary").assumedCharset == nil)
    #expect(try read("QRCODE", "Größe", "--eci=3").assumedCharset == nil)
    #expect(try read("QRCODE", "在庫管理").assumedCharset == nil)
  }

  @Test(arguments: ["AB", "BA", "CD", "DD"]) func codabarGivesItsStartAndStopApart(letters: String) throws {
    let barcode = try read("CODABAR", "\(letters.prefix(1))204815\(letters.suffix(1))")
    #expect(barcode.text == "204815" && barcode.startStop == letters)
  }

  @Test(arguments: [
    ("CODE128", ""), ("DATAMATRIX", ""), ("AZTEC", ""), ("AZTEC", "--vers=9"), ("PDF417", ""),
    ("MICROPDF417", ""),
  ])
  func aSymbolThatProgramsReadersIsMarked(symbology: String, size: String) throws {
    for options in [[], ["--init"]] {
      let drawn = try Zint.draw(symbology, "SETUP 7", options: options + (size.isEmpty ? [] : [size]))
      let found = scan(drawn.padded())
      #expect(found.map(\.text) == ["SETUP 7"])
      #expect(found.map(\.readerInit) == [!options.isEmpty])
    }
  }

  @Test(arguments: [4, 6]) func maxiCodeProgramsReadersInMode6(mode: Int) throws {
    #expect(try read("MAXICODE", "SETUP 7", "--mode=\(mode)", "--scale=1").readerInit == (mode == 6))
  }

  @Test(arguments: ["GS1_128", "DATAMATRIX", "QRCODE", "AZTEC", "DBAR_EXP", "DBAR_EXPSTK"])
  func gs1DataKeepsItsSeparators(symbology: String) throws {
    let barcode = try read(symbology, "[01]04001234567891[10]LOT42[21]S7[17]271231", "--gs1")
    #expect(barcode.text == "010400123456789110LOT42\u{1d}21S7\u{1d}17271231")
    #expect(barcode.isGS1)
  }

  @Test func aPerCentSignInAGS1QRCodeLosesNothing() throws {
    let barcode = try read("QRCODE", "[01]04001234567891[10]ABCDEF%GHIJKL[21]MNOPQRS", "--gs1")
    #expect(barcode.text == "010400123456789110ABCDEF%GHIJKL\u{1d}21MNOPQRS")
  }

  @Test func bracketsInsideADataBarExpandedValueStayBrackets() throws {
    #expect(try read("DBAR_EXP", "[01]04001234567891[10]AB(12)CD").text == "010400123456789110AB(12)CD")
  }

  @Test func aDataBarExpandedMayHoldOnlyAGTIN() throws {
    #expect(try read("DBAR_EXP", "[01]04001234567891").text == "0104001234567891")
  }

  @Test func upcEOfNumberSystem1IsRead() throws {
    let barcode = try read("UPCE", "1234567")
    #expect(barcode.text == "12345670" && barcode.gtin == "00123456000070")
  }

  @Test func anAztecRuneIsThreeDigits() throws { #expect(try read("AZRUNE", "42").text == "042") }

  @Test func fourDigitsOfITFAreReadOnlyWhenAskedFor() async throws {
    let picture = try Zint.draw("C25INTER", "4821").padded()
    var request = DetectBarcodesRequest()
    #expect(try await request.perform(on: picture).isEmpty)
    request.filter.lengths[.itf] = [4]
    #expect(try await request.perform(on: picture).map(\.text) == ["4821"])
  }

  @Test func ordinaryDataIsNotMarkedAsGS1() throws {
    for symbology in ["CODE128", "QRCODE", "DATAMATRIX"] {
      #expect(try !read(symbology, "0104001234567891").isGS1)
    }
  }

  @Test(arguments: ["DBAR_OMN", "DBAR_STK", "DBAR_OMNSTK", "DBAR_LTD"])
  func plainDataBarIs01AndFourteenDigits(symbology: String)
    throws
  {
    let barcode = try read(symbology, "0400123456789")
    #expect(barcode.text == "0104001234567891" && barcode.gtin == "04001234567891" && barcode.isGS1)
  }

  @Test func retailCodesAreSpelledAsAskedAndCarryTheirGTIN() throws {
    #expect(try read("UPCA", "03600029145").gtin == "00036000291452")
    let asEAN = try read("UPCA", "03600029145", formats: [.ean13])
    #expect(asEAN.format == .ean13 && asEAN.text == "0036000291452")
    #expect(scan(try Sample.of(.ean13).draw().padded(), [.upcA]).isEmpty)
    #expect(try read("ISBNX", "9781234567897").format == .ean13)
    let expansions = [
      "0425261": "00042100005264", "0123453": "00012300000451", "0123454": "00012340000053",
      "0123457": "00012345000072",
    ]
    for (short, gtin) in expansions { #expect(try read("UPCE", short).gtin == gtin) }
    #expect(try read("CODE128", "5901234123457").gtin == nil)
  }

  @Test(
    arguments: [("EANX", "978123456789"), ("UPCA", "03600029145"), ("UPCE", "0425261")], ["51299", "07"])
  func anAddOnIsKeptApart(sample: (symbology: String, digits: String), addOn: String) throws {
    let barcode = try read(sample.symbology, "\(sample.digits)+\(addOn)")
    #expect(barcode.text.dropLast() == sample.digits && barcode.addOn == addOn)
  }

  @Test func code39IsLiteralUnlessFullASCIIIsAskedFor() throws {
    #expect(try read("EXCODE39", "Bin-7a").text == "B+I+N-7+A")
    let full = try read("EXCODE39", "Bin_7a;{!", formats: [.code39, .code39Extended])
    #expect(full.format == .code39Extended && full.text == "Bin_7a;{!")
    #expect(try read("CODE39", "50%", formats: [.code39, .code39Extended]).format == .code39)
  }

  @Test(arguments: ["40719253861204", "00012345678905", "98765432109876543210"])
  func anITFCutByTheEdgeGivesNothing(digits: String) throws {
    let whole = try Zint.draw("C25INTER", digits, module: 2).padded(40)
    let (width, height) = (whole.size.width, whole.size.height)
    for shift in stride(from: 70, to: width / 2 + 60, by: 2) {
      for columns in [0..<width - shift, shift..<width] {
        let cut = Image(size: PixelSize(width: columns.count, height: height), format: .gray) { target in
          whole.withView { $0.cropped(x: columns, y: 0..<height).copy(to: target) }
        }
        #expect(scan(cut).map(\.text) == [], "columns \(columns)")
      }
    }
  }

  @Test(arguments: [BarcodeFormat.qr, .dataMatrix, .aztec, .pdf417, .ean13, .code128])
  func identicalInvertedAndMirroredCodesAreEachAResult(format: BarcodeFormat) throws {
    let symbol = try Sample.of(format).draw(module: 3).padded(30)
    let variants = [symbol, symbol, try symbol.altered("-negate"), try symbol.altered("-flop")]
    let (width, height) = (symbol.size.width, symbol.size.height)
    let sheet = Image.sheet(
      width: 2 * width, height: 2 * height,
      with: variants.enumerated().map { ($1, $0 / 2 * width, $0 % 2 * height) })
    #expect(scan(sheet).map(\.text) == Array(repeating: Sample.of(format).text, count: 4))
  }

  @Test(arguments: [("QRCODE", 4), ("DATAMATRIX", 4), ("CODE128", 12)])
  func aSheetOf999CodesGives999(symbology: String, gap: Int) throws {
    let texts = (0..<37).map { "n\(100 + $0)" }
    let symbols = try texts.map {
      try Zint.draw(symbology, $0, module: 2, options: ["--noquietzones", "--height=20"])
    }
    let (across, down) = (symbols[0].size.width + 2 * gap, symbols[0].size.height + 2 * gap)
    let placed: [(image: Image, x: Int, y: Int)] = (0..<999).map { (index: Int) in
      let (row, column) = index.quotientAndRemainder(dividingBy: 27)
      return (symbols[index % 37], 20 + column * across, 20 + row * down)
    }
    let found = scan(.sheet(width: 27 * across + 40, height: 37 * down + 40, with: placed))
    #expect(found.count == 999)
    #expect(Set(found.map(\.text)) == Set(texts))
  }

  @Test(arguments: ["QRCODE", "DATAMATRIX", "AZTEC", "PDF417"]) func aPartOfASetIsMarked(symbology: String)
    throws
  {
    let barcode = try read(symbology, "second half", "--structapp=2,3")
    #expect(barcode.text == "second half" && barcode.part?.index == 1 && barcode.part?.count == 3)
    #expect(try read(symbology, "whole").part == nil)
  }

  @Test(arguments: [BarcodeFormat.qr, .dataMatrix, .aztec, .pdf417, .ean13, .code128, .code39], [1, 2, 30])
  func aPictureWithNoMarginIsReadAtAnySize(format: BarcodeFormat, module: Int) throws {
    let bare = try Sample.of(format).draw(module: 2).padded().altered(
      "-trim", "+repage", "-sample", "\(50 * module)%")
    #expect(scan(bare).map(\.text) == [Sample.of(format).text])
  }

  @Test func aRequestReadsLikeVision() async throws {
    let sheet = Image.sheet(
      width: 900, height: 400,
      with: [(try Sample.of(.qr).draw(), 40, 40), (try Sample.of(.ean13).draw(), 350, 40)])
    var request = DetectBarcodesRequest()
    #expect(try await request.perform(on: PNG.encode(sheet)).count == 2)
    request.symbologies = [.qr]
    #expect(try await request.perform(on: sheet).map(\.payloadString) == [Sample.of(.qr).text])
    await #expect(throws: ImageError.unsupportedFormat("PDF")) {
      try await request.perform(on: Array("%PDF-1.7".utf8))
    }
  }
}
