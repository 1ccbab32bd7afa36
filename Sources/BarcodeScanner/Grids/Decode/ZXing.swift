import BarcodeModel
import CZXing
import Pixels
import Symbologies

/// zxing-cpp, with its results spelled as the contract says.
enum ZXing {
  enum Input {
    case photo
    /// Thresholded, upright and alone.
    case pure
  }

  /// It is never asked for QR: its search takes seconds among many finder patterns, and 1.4's aborts.
  private static let formats: [(ours: BarcodeFormat, theirs: CZXingFormat)] = [
    (.dataMatrix, CZXING_DATA_MATRIX), (.aztec, CZXING_AZTEC), (.maxiCode, CZXING_MAXICODE),
  ]
  /// The AIM identifiers that announce GS1 data.
  private static let gs1Identifiers: Set<String> = ["]d2", "]d5", "]z1", "]z4", "]z7", "]zA"]
  private static let workPerPixel: Int = 12

  /// Reads one symbol. Its corners are in `view`'s pixels.
  static func read(_ view: PixelView, as input: Input, formats wanted: FormatSet, meter: WorkMeter)
    throws(Miss) -> Barcode
  {
    let bits = formats.filter { wanted.has($0.ours) }.reduce(UInt32(0)) { $0 | 1 << $1.theirs.rawValue }
    let request = CZXingRequest(
      formats: bits, is_binary: input == .pure, is_pure: input == .pure, try_rotate: wanted.overlaps(.matrix))
    meter.charge(view.size.area * workPerPixel)
    var result = CZXingResult()
    guard bits != 0,
      czxing_read(view.base, Int32(view.width), Int32(view.height), Int32(view.stride), request, &result),
      let format = formats.first(where: { $0.theirs == result.format })?.ours
    else { throw Miss(.noSymbolInPatch) }

    let marked = result.bytes_with_eci.array
    var payload = Payload(
      format: format,
      segments: marked.isEmpty
        ? [Payload.Segment(bytes: result.bytes.array, charset: .undeclared)] : segments(of: marked),
      isGS1: gs1Identifiers.contains(String(decoding: result.symbology.array, as: UTF8.self)))
    payload.readerInit = result.is_reader_init
    if result.part_index >= 0, result.part_count != 1 {
      let setID = String(decoding: result.set_id.array, as: UTF8.self)
      payload.part = Barcode.Part(
        index: Int(result.part_index), count: max(0, Int(result.part_count)), setID: setID)
    }
    func corner(_ x: Int32, _ y: Int32) -> Point { Point(Float(x), Float(y)) }
    var corners = Quad(
      corner(result.x.0, result.y.0), corner(result.x.1, result.y.1), corner(result.x.2, result.y.2),
      corner(result.x.3, result.y.3))
    // A mirrored matrix is read transposed, so its own top runs down the side that was found.
    if result.is_mirrored { swap(&corners.topRight, &corners.bottomLeft) }
    return Barcode(payload, corners: corners)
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

extension FormatSet {
  /// The matrix formats that zxing-cpp gets a second look at.
  static let libraryMatrix: FormatSet = FormatSet(of: [.dataMatrix])
}

extension CZXingBytes {
  fileprivate var array: [UInt8] { Array(UnsafeBufferPointer(start: start, count: count)) }
}
