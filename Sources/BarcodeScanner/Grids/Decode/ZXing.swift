import BarcodeModel
import CZXing
import Pixels
import Symbologies

/// zxing-cpp's decoder of MaxiCode, with its results spelled as the contract says.
enum ZXing {
  private static let workPerPixel: Int = 12

  /// Decodes a drawing in black and white, which shows one upright symbol and nothing else.
  static func maxiCode(in view: PixelView, meter: WorkMeter) -> Payload? {
    let request = CZXingRequest(
      formats: 1 << CZXING_MAXICODE.rawValue, is_binary: true, is_pure: true, try_rotate: false)
    meter.charge(view.size.area * workPerPixel)
    var result = CZXingResult()
    guard czxing_read(view.base, Int32(view.width), Int32(view.height), Int32(view.stride), request, &result)
    else { return nil }

    let marked = result.bytes_with_eci.array
    let plain = Payload.Segment(bytes: result.bytes.array, charset: .undeclared)
    var payload = Payload(
      format: .maxiCode, segments: marked.isEmpty ? [plain] : segments(of: marked), isGS1: false)
    payload.readerInit = result.is_reader_init
    if result.part_index >= 0, result.part_count != 1 {
      let setID = String(decoding: result.set_id.array, as: UTF8.self)
      payload.part = Barcode.Part(
        index: Int(result.part_index), count: max(0, Int(result.part_count)), setID: setID)
    }
    return payload
  }

  /// After a three-byte identifier, a backslash and six digits switch the ECI, and two stand for one.
  private static func segments(of marked: [UInt8]) -> [Payload.Segment] {
    let backslash = UInt8(ascii: "\\")
    var segments = [Payload.Segment(bytes: [], charset: .undeclared)]
    var rest = marked.dropFirst(3)
    while let byte = rest.popFirst() {
      if byte == backslash, rest.first != backslash,
        let eci = Int(String(decoding: rest.prefix(6), as: UTF8.self))
      {
        segments.append(Payload.Segment(bytes: [], charset: .eci(eci)))
        rest = rest.dropFirst(6)
      } else {
        segments[segments.count - 1].bytes.append(byte)
        if byte == backslash { rest = rest.dropFirst() }
      }
    }
    return segments
  }
}

extension CZXingBytes {
  fileprivate var array: [UInt8] { Array(UnsafeBufferPointer(start: start, count: count)) }
}
