import BridgeClient
import Testing

/// How content follows its barcode.
struct BarcodeContentTests {
  private let barcode: Barcode = Barcode(
    format: .qr, bytes: Array("tel:1".utf8), text: "tel:1", corners: Quad(.zero, .zero, .zero, .zero))

  private func received(withContent content: ChannelValue) throws -> Barcode {
    try Barcode(wire: .map((barcode.wire.entries ?? []) + [.init("content", content)]))
  }

  @Test func receivedContentIsNotParsedAgainUntilThePayloadChanges() throws {
    var copy = try received(withContent: ["type": "phone", "number": "2"])
    copy.corners = copy.corners.map { $0 + 1 }
    #expect(copy.content == .phone(number: "2"))
    copy.text = "tel:3"
    #expect(copy.content == .phone(number: "3"))
  }

  @Test func barcodeEqualsItsReceivedCopy() throws { #expect(try Barcode(wire: barcode.wire) == barcode) }

  @Test func unknownTypeIsPlainText() throws {
    #expect(try received(withContent: ["type": "later"]).content == nil)
  }

  @Test(arguments: [(0, false), (1, true), (2, false)])
  func onlyAWholeMessageHasContent(count: Int, hasContent: Bool) {
    var part = barcode
    part.part = Barcode.Part(index: 0, count: count, setID: "")
    #expect((part.wire["content"] != nil) == hasContent)
  }
}
