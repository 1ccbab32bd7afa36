import BarcodeModel
import CZXing

/// MaxiCode (ISO/IEC 16023), by zxing-cpp's decoder.
///
/// That corrects errors and guesses at no codeword. Each of the three blocks must decode, which a random grid does
/// less than once in 10¹⁵.
package enum MaxiCode {
  package static let columns: Int = 30
  package static let rows: Int = 33
  /// Pixels to a hexagon in the drawing that the library is given.
  private static let cell: Int = 4

  /// The grid has the hexagons row by row. Odd rows lie half a hexagon to the right, and lack their last.
  package static func decode(_ grid: SoftGrid) throws(DecodeFailure) -> Payload {
    guard grid.columns == columns, grid.rows == rows, grid.isComplete else { throw .size }
    let request = CZXingRequest(
      formats: 1 << CZXING_MAXICODE.rawValue, is_binary: true, is_pure: true, try_rotate: false)
    let width = Int32(columns * cell)
    var result = CZXingResult()
    guard czxing_read(drawing(of: grid), width, Int32(rows * cell), width, request, &result) else {
      throw .errorCorrection
    }
    let marked = result.bytes_with_eci.array
    let plain = Payload.Segment(bytes: result.bytes.array, charset: .undeclared)
    var payload = Payload(format: .maxiCode, segments: marked.isEmpty ? [plain] : segments(of: marked))
    payload.readerInit = result.is_reader_init
    if result.part_index >= 0, result.part_count != 1 {
      let setID = String(decoding: result.set_id.array, as: UTF8.self)
      payload.part = Barcode.Part(
        index: Int(result.part_index), count: max(0, Int(result.part_count)), setID: setID)
    }
    return payload
  }

  /// The library reads only an upright, clean picture. Each hexagon is a square in it.
  private static func drawing(of grid: SoftGrid) -> [UInt8] {
    let width = columns * cell
    var pixels = [UInt8](repeating: 255, count: width * rows * cell)
    for y in 0..<rows * cell {
      let indent = y / cell % 2 * cell / 2
      for x in indent..<width - indent where grid[(x - indent) / cell, y / cell] > 0 {
        pixels[y * width + x] = 0
      }
    }
    // It takes the box around the ink for the outline.
    pixels[0] = 0
    pixels[pixels.count - 1] = 0
    return pixels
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
