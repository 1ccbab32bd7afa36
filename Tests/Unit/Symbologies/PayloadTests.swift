import BarcodeModel
import Testing

@testable import Symbologies

/// What a symbol says beside its bytes.
struct PayloadTests {
  static let roomy = [Symbol.qr(4), .rMQR(22), .dataMatrix(10), .dataMatrix(43), .aztec(4), .aztec(9)]

  @Test(arguments: roomy)
  func gs1FieldsAreSeparatedAndKeepTheirPerCentSigns(symbol: Symbol) throws {
    let payload = try symbol.read("[01]04001234567891[10]ABCDEF%GHIJK[21]XYZABCDEFGH", ["--gs1"])
    #expect(payload.isGS1)
    #expect(payload.bytes == Array("010400123456789110ABCDEF%GHIJK\u{1d}21XYZABCDEFGH".utf8))
  }

  @Test(arguments: roomy, [3, 126, 127, 899, 16382, 16383, 16384, 811_799])
  func anECINamesTheCharset(symbol: Symbol, eci: Int) throws {
    let payload = try symbol.read("a\\1", ["--binary", "--eci=\(eci)"])
    #expect(payload.segments == [.init(bytes: Array("a\\1".utf8), charset: .eci(eci))])
  }

  @Test(arguments: [Symbol.qr(2), .qr(10), .qr(27), .micro(3), .micro(4), .rMQR(13)])
  func kanjiComesAsShiftJIS(symbol: Symbol) throws {
    let text: [UInt8] = [0x93, 0x5f, 0xe4, 0xaa]
    let payload = try symbol.decode(symbol.grids([text], ["--binary", "--fullmultibyte"])[0])
    #expect(payload.segments == [.init(bytes: text, charset: .kanji)])
  }

  @Test func structuredAppendGivesThePart() throws {
    let qr = try Symbol.qr(1).read("A", ["--structapp=2,3,77"])
    #expect(qr.part == Barcode.Part(index: 1, count: 3, setID: "77"))
    let aztec = try Symbol.aztec(3).read("10A", ["--structapp=2,26,Set7"])
    #expect(aztec.part == Barcode.Part(index: 1, count: 26, setID: "Set7"))
    #expect(aztec.bytes == Array("10A".utf8))
    let matrix = try Symbol.dataMatrix(5).read("[10]A", ["--structapp=16,16,001002", "--gs1"])
    #expect(matrix.part == Barcode.Part(index: 15, count: 16, setID: "258"))
    #expect(matrix.isGS1 && matrix.bytes == Array("10A".utf8))
  }

  @Test(arguments: ["05", "06"])
  func aMacroIsSpelledOut(format: String) throws {
    // Too long for the symbol without its macro.
    let text = "[)>\u{1e}\(format)\u{1d}AB\u{1e}\u{04}"
    #expect(try Symbol.dataMatrix(1).read(text).bytes == Array(text.utf8))
  }

  @Test func hanziComesAsGB2312() throws {
    let payload = try parseQR("1101 0001 00000010 0001111000000 0000000000001")
    #expect(payload.segments == [.init(bytes: [0xb0, 0xa1, 0xa1, 0xa2], charset: .hanzi)])
  }

  @Test func segmentsFollowTheModesUntilAnECI() throws {
    let kanji = "1000 00000001 0110110011111"
    let payload = try parseQR("0100 00000001 01000001 \(kanji) 0111 00011010 \(kanji)")
    #expect(payload.segments.map(\.charset) == [.undeclared, .kanji, .eci(26)])
    #expect(payload.bytes == [0x41, 0x93, 0x5f, 0x93, 0x5f])
  }

  @Test func anApplicationIndicatorBeginsThePayload() throws {
    let qr = try parseQR("1001 00000111 0010 000000001 100110")
    #expect(qr.bytes == Array("07\u{1d}".utf8) && !qr.isGS1)
    #expect(try parseQR("1001 10100101 0001 0000000001 0101").bytes == Array("A5".utf8))
    let matrix = try DataMatrixStream.parse([66, 232, 67, 232, 68], margin: 1)
    #expect(matrix.bytes == Array("AB\u{1d}C".utf8) && !matrix.isGS1)
  }

  @Test(arguments: [
    "0000", "0110 00000000", "0001 0000000011 1111101000", "0010 000000001 101101", "0100 00000010 01000001",
    "0111 11100000", "1101 0010 00000000",
  ])
  func aQRStreamThatBreaksTheRulesIsRefused(bits: String) {
    #expect(throws: DecodeFailure.payload) { try parseQR(bits) }
  }

  @Test(arguments: [
    [129], [0, 66], [66, 242], [66, 235], [66, 254, 66], [66, 233, 15, 1, 1], [230, 0, 0], [238, 253, 0],
    [231, 50, 1], [66, 236],
  ])
  func aDataMatrixStreamThatBreaksTheRulesIsRefused(words: [UInt8]) {
    #expect(throws: DecodeFailure.payload) { try DataMatrixStream.parse(words, margin: 1) }
  }

  @Test(arguments: [3, 20])
  func m1MustEndInZeros(length: Int) throws {
    var data = [0x2a] + [UInt8](repeating: 0, count: length - 1)
    #expect(try QRBitStream.parse(data, version: .micro(1), margin: 1).bytes == Array("5".utf8))
    data[length - 1] = 0x10
    #expect(throws: DecodeFailure.payload) { try QRBitStream.parse(data, version: .micro(1), margin: 1) }
  }

  private func parseQR(_ text: String) throws(DecodeFailure) -> Payload {
    let bits = text.filter { $0 != " " }
    var bytes = [UInt8](repeating: 0, count: (bits.count + 7) / 8)
    for (index, bit) in bits.enumerated() where bit == "1" { bytes[index / 8] |= 0x80 >> (index % 8) }
    return try QRBitStream.parse(bytes, version: .model2(1), margin: 1)
  }
}
