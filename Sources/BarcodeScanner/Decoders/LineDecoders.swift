import BarcodeModel
import CZBar
import Pixels

/// A linear symbol that one decoder read along one line.
struct LineRead {
  /// Its corners mean nothing yet.
  var barcode: Barcode
  /// Where its first and last bars lie on the line. `start` is the greater if it reads backwards.
  var start: Float
  var end: Float
}

/// Gives the same bar widths to zxing-cpp and to ZBar, whose rules for them are independent.
final class LineDecoders {
  /// zxing-cpp takes pixels, so the line is drawn with this many to a narrow bar.
  private static let pixelsPerModule: Float = 6
  /// DataBar Expanded is left out: ZBar 0.23 misreads digits in its alphanumeric mode.
  private static let zbarFormats: [(zbar_symbol_type_t, BarcodeFormat)] = [
    (ZBAR_EAN13, .ean13), (ZBAR_EAN8, .ean8), (ZBAR_UPCA, .upcA), (ZBAR_UPCE, .upcE), (ZBAR_CODE39, .code39),
    (ZBAR_CODE93, .code93), (ZBAR_CODE128, .code128), (ZBAR_CODABAR, .codabar), (ZBAR_I25, .itf),
    (ZBAR_DATABAR, .dataBar),
  ]

  private let drawing: Scratch<UInt8> = Scratch()

  /// `edges` are the boundaries of a space, a bar, a space and so on, ending with a space.
  func read(_ edges: UnsafeBufferPointer<Float>, module: Float, formats: FormatSet) -> [LineRead] {
    // Asked for only some retail formats, the decoders pass the others off as those.
    let formats = formats.isDisjoint(with: .retail) ? formats : formats.union(.retail)
    let first = readWithZXing(edges, module: module, formats: formats)
    var second = readWithZBar(edges, module: module, formats: formats)
    if let first, let read = second {
      if read.barcode.hasSameValue(as: first.barcode) { return [first, first] }
      // ZBar drops Code 128's FNC4, which zxing-cpp turns into the upper half of Latin-1.
      if read.barcode.bytes == first.barcode.bytes.map({ $0 & 0x7f }) { second = first }
    }
    return [first, second].compactMap(\.self)
  }

  private func readWithZXing(_ edges: UnsafeBufferPointer<Float>, module: Float, formats: FormatSet)
    -> LineRead?
  {
    let scale = Self.pixelsPerModule / module
    let width = Int((edges[edges.count - 1] - edges[0]) * scale) + 2
    let line = drawing.view(PixelSize(width: width, height: 1))
    line.fill(255)
    func pixel(_ index: Int) -> Int { Int((edges[index] - edges[0]) * scale + 0.5) }
    for bar in stride(from: 1, to: edges.count - 1, by: 2) {
      (line.base + pixel(bar)).update(repeating: 0, count: max(1, pixel(bar + 1) - pixel(bar)))
    }
    return ZXing.read(line, as: .line, formats: formats).map {
      LineRead(
        barcode: $0, start: edges[0] + $0.corners.topLeft.x / scale,
        end: edges[0] + $0.corners.topRight.x / scale)
    }
  }

  private func readWithZBar(_ edges: UnsafeBufferPointer<Float>, module: Float, formats: FormatSet)
    -> LineRead?
  {
    // A reset keeps DataBar segments, which then complete a symbol from an earlier picture.
    guard let zbar = zbar_decoder_create() else { return nil }
    defer { zbar_decoder_destroy(zbar) }
    Self.enable(formats, in: zbar)
    for index in 1..<edges.count {
      let type = zbar_decode_width(
        zbar, UInt32(min(max(1, (edges[index] - edges[index - 1]) / module * 32), 1e6)))
      guard type.rawValue > ZBAR_PARTIAL.rawValue,
        let format = Self.zbarFormats.first(where: { $0.0 == type })?.1
      else { continue }
      var bytes = [UInt8](
        UnsafeRawBufferPointer(
          start: zbar_decoder_get_data(zbar), count: Int(zbar_decoder_get_data_length(zbar))))
      if format == .codabar { bytes = Array(bytes.dropFirst().dropLast()) }
      if bytes.isEmpty { continue }
      var barcode = Barcode(
        format: format, bytes: bytes, text: PayloadText.decode(bytes),
        corners: .nowhere)
      barcode.isGS1 = zbar_decoder_get_modifiers(zbar) >> ZBAR_MOD_GS1.rawValue & 1 == 1

      // ZBar does not say where the symbol lies; it reaches both ways to a space too wide for it.
      let widestSpace = module * (format == .dataBar ? 11 : 5.5)
      var (first, last) = (max(1, (index - 4) | 1), max(2, (index - 2) & ~1))
      while first > 1, edges[first] - edges[first - 1] < widestSpace { first -= 2 }
      while last < edges.count - 2, edges[last + 1] - edges[last] < widestSpace { last += 2 }
      let isBackwards = zbar_decoder_get_direction(zbar) < 0
      return LineRead(
        barcode: barcode, start: edges[isBackwards ? last : first], end: edges[isBackwards ? first : last])
    }
    return nil
  }

  private static func enable(_ formats: FormatSet, in zbar: OpaquePointer) {
    zbar_decoder_set_config(zbar, ZBAR_NONE, ZBAR_CFG_ENABLE, 0)
    for (type, format) in Self.zbarFormats
    where formats.has(format) {
      zbar_decoder_set_config(zbar, type, ZBAR_CFG_ENABLE, 1)
    }
  }
}
