import BarcodeModel
import CZXing
import Pixels

/// A set of formats as bits, which is cheap to pass and to intersect on the hot path.
struct FormatSet: OptionSet {
  /// In the order of `CZXingFormat`.
  static let order: [BarcodeFormat] = [
    .qr, .microQR, .dataMatrix, .aztec, .pdf417, .maxiCode, .ean13, .ean8, .upcA, .upcE, .code39, .code93,
    .code128,
    .codabar, .itf, .dataBar, .dataBarExpanded,
  ]
  static let retail: FormatSet = FormatSet(of: [.ean13, .ean8, .upcA, .upcE])
  static let dataBars: FormatSet = FormatSet(of: [.dataBar, .dataBarExpanded])
  static let linear: FormatSet = [
    retail, dataBars, FormatSet(of: [.code39, .code93, .code128, .codabar, .itf]),
  ]
  static let matrix: FormatSet = FormatSet(of: [.qr, .microQR, .dataMatrix, .aztec])
  static let stacked: FormatSet = [dataBars, FormatSet(of: [.pdf417])]

  let rawValue: UInt32

  init(rawValue: UInt32) { self.rawValue = rawValue }

  init(of formats: some Sequence<BarcodeFormat>) {
    rawValue = formats.reduce(0) { bits, format in
      bits | (Self.order.firstIndex(of: format).map { 1 << $0 } ?? 0)
    }
  }

  init(only format: BarcodeFormat) { self.init(of: CollectionOfOne(format)) }

  func has(_ format: BarcodeFormat) -> Bool { !isDisjoint(with: FormatSet(only: format)) }
}

/// zxing-cpp, with its results spelled as the contract says.
enum ZXing {
  enum Input {
    case photo
    /// Already thresholded.
    case binary
    /// Thresholded, upright and alone.
    case pure
    /// One thresholded scan line.
    case line
  }

  /// Reads one symbol. Its corners are in `view`'s pixels.
  static func read(_ view: PixelView, as input: Input, formats: FormatSet, turning: Bool = true) -> Barcode? {
    let request = CZXingRequest(
      formats: formats.rawValue, is_binary: input != .photo, is_pure: input == .pure,
      try_rotate: turning && input != .line)
    var result = CZXingResult()
    guard !formats.isEmpty,
      czxing_read(view.base, Int32(view.width), Int32(view.height), Int32(view.stride), request, &result),
      result.bytes.count > 0
    else { return nil }

    var bytes = result.bytes.array
    var text = PayloadText.decode(
      bytes, withECI: result.bytes_with_eci.array, byMode: String(decoding: result.text.array, as: UTF8.self))
    let isGS1 = gs1Identifiers.contains(String(decoding: result.symbology.array, as: UTF8.self))
    if isGS1, result.format == CZXING_QR, result.codewords.count > 0, bytes.contains(UInt8(ascii: "%")) {
      guard let whole = QRPercentRepair.repair(bytes, codewords: result.codewords.array) else { return nil }
      (bytes, text) = (whole, PayloadText.decode(whole))
    }
    func corner(_ x: Int32, _ y: Int32) -> Point { Point(Float(x), Float(y)) }
    let (x, y) = (result.x, result.y)
    var corners = Quad(corner(x.0, y.0), corner(x.1, y.1), corner(x.2, y.2), corner(x.3, y.3))
    // A mirrored matrix is read transposed, so its own top runs down the side that was found.
    if result.is_mirrored { swap(&corners.topRight, &corners.bottomLeft) }
    var barcode = Barcode(
      format: FormatSet.order[Int(result.format.rawValue)], bytes: bytes, text: text, corners: corners)
    barcode.isGS1 = isGS1
    if result.part_index >= 0, result.part_count != 1 {
      barcode.part = Barcode.Part(
        index: Int(result.part_index), count: max(0, Int(result.part_count)),
        setID: String(decoding: result.set_id.array, as: UTF8.self))
    }
    return respell(barcode)
  }

  /// The AIM identifiers that announce GS1 data.
  private static let gs1Identifiers: Set<String> = [
    "]C1", "]e0", "]d2", "]d5", "]Q3", "]Q4", "]z1", "]z4", "]z7", "]zA",
  ]

  private static func respell(_ read: Barcode) -> Barcode {
    var barcode = read
    let bytes = read.bytes
    switch read.format {
    case .ean13, .ean8, .upcA, .upcE:
      let parts = bytes.split(separator: UInt8(ascii: " "))
      barcode.addOn = parts.dropFirst().first.map { String(decoding: $0, as: UTF8.self) }
      let digits = parts.first ?? []
      let isUPCA = read.format == .ean13 && digits.first == UInt8(ascii: "0")
      return barcode.respelled(as: isUPCA ? .upcA : read.format, Array(digits.dropFirst(isUPCA ? 1 : 0)))
    case .dataBar:
      return read.respelled(as: .dataBar, Array("01".utf8) + bytes.suffix(14))
    case .dataBarExpanded where bytes.first == UInt8(ascii: "("):
      return read.respelled(as: .dataBarExpanded, GS1Display.elementStrings(from: bytes))
    case .codabar where bytes.count > 2 && bytes[0] >= UInt8(ascii: "A"):
      return read.respelled(as: .codabar, Array(bytes.dropFirst().dropLast()))
    default:
      return read
    }
  }
}

extension CZXingBytes {
  fileprivate var array: [UInt8] { Array(UnsafeBufferPointer(start: start, count: count)) }
}
