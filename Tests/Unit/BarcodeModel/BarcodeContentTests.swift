import BridgeClient
import Testing

/// How content follows its barcode.
struct BarcodeContentTests {
  private let barcode: Barcode = Barcode(
    format: .qr, bytes: Array("tel:1".utf8), text: "tel:1", corners: Quad(.zero, .zero, .zero, .zero))

  @Test func contentFollowsThePayload() {
    var copy = barcode
    copy.text = "tel:3"
    #expect([barcode.content, copy.content] == [.phone(number: "1"), .phone(number: "3")])
  }

  @Test func barcodeEqualsItsReceivedCopy() throws { #expect(try Barcode(wire: barcode.wire) == barcode) }

  @Test func unknownTypeIsPlainText() {
    #expect(BarcodeContent(wire: ["type": "later"]) == nil)
  }

  @Test(arguments: [(0, false), (1, true), (2, false)])
  func onlyAWholeMessageHasContent(count: Int, hasContent: Bool) {
    var part = barcode
    part.part = Barcode.Part(index: 0, count: count, setID: "")
    #expect((part.wire["content"] != nil) == hasContent)
  }
}
