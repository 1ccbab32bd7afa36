import BarcodeModel

extension Barcode {
  package init(_ payload: Payload, corners: Quad) {
    let reading = PayloadText.decode(payload)
    self.init(format: payload.format, bytes: payload.bytes, text: reading.text, corners: corners)
    assumedCharset = reading.assumedCharset
    readerInit = payload.readerInit
    isGS1 = payload.isGS1
    part = payload.part
    declaresCharset = PayloadText.declaresCharset(payload)
  }
}
