import BarcodeModel
import CZBar

/// ZBar's reader of single lines, which shares no code with ours. What it says is never reported as it is.
///
/// Only its line scanner and decoder are used. They have no assertion that aborts, as its image scanner has.
final class ZBar {
  /// A symbol as ZBar spells it.
  struct Reading {
    let format: BarcodeFormat
    /// Comparable with ``ZBar/spelling(of:)``.
    let spelling: [UInt8]
  }

  /// DataBar is left out: that decoder fails its own checks on ordinary pictures, and says so on standard error.
  private static let formats: [(ours: BarcodeFormat, theirs: zbar_symbol_type_t)] = [
    (.ean13, ZBAR_EAN13), (.ean8, ZBAR_EAN8), (.upcE, ZBAR_UPCE), (.code39, ZBAR_CODE39),
    (.code93, ZBAR_CODE93), (.code128, ZBAR_CODE128), (.codabar, ZBAR_CODABAR), (.itf, ZBAR_I25),
  ]
  private static let unused: [zbar_symbol_type_t] = [
    ZBAR_DATABAR, ZBAR_DATABAR_EXP, ZBAR_QRCODE, ZBAR_SQCODE,
  ]
  /// At two digits each, so many characters still fit the decoder's buffer of 256 bytes.
  private static let mostCharacters: Int32 = 100
  /// Its positions are fixed-point numbers with this many binary places.
  private static let fractionBits: Int32 = 5
  /// It takes no slope under four grey levels a sample for an edge. Lines take turns: as they are, which ignores
  /// more noise, and amplified, which finds faint bars.
  private static let amplifications: [Float] = [1, 2.5]
  private static let workPerSample: Int = 30

  private let scanner: OpaquePointer = zbar_scanner_create(nil)
  private let decoder: OpaquePointer = zbar_decoder_create()
  private var lineCount: Int = 0

  init() {
    for (_, type) in Self.formats {
      zbar_decoder_set_config(decoder, type, ZBAR_CFG_ENABLE, 1)
      zbar_decoder_set_config(decoder, type, ZBAR_CFG_MAX_LEN, Self.mostCharacters)
    }
    for type in Self.unused { zbar_decoder_set_config(decoder, type, ZBAR_CFG_ENABLE, 0) }
  }

  deinit {
    zbar_scanner_destroy(scanner)
    zbar_decoder_destroy(decoder)
  }

  /// The pixels between two samples of a line. It smooths over a few samples and ignores gentle slopes, so
  /// it does best with whole pixels and two to four samples a module.
  static func stride(forModule module: Float) -> Float { Float(1).clamped(to: module / 4...module / 2) }

  /// What ZBar gives for a symbol with this value.
  static func spelling(of barcode: Barcode) -> [UInt8] {
    if barcode.format == .upcA { return [UInt8(ascii: "0")] + barcode.bytes }
    let letters = Array(barcode.startStop?.utf8 ?? "".utf8)
    return printable(letters.prefix(1) + barcode.bytes + letters.suffix(1))
  }

  /// It joins the halves of an EAN that different lines show. This makes it forget those of another symbol.
  func beginSymbol() {
    zbar_decoder_reset(decoder)
    lineCount = 0
  }

  /// The symbols of dark ink in a profile, and the edges that it found there.
  func read(_ profile: Profile, meter: WorkMeter) -> (readings: [Reading], edges: Edges) {
    meter.charge(profile.levels.count * Self.workPerSample)
    zbar_scanner_reset(scanner)
    zbar_decoder_new_scan(decoder)
    let amplification = Self.amplifications[lineCount % Self.amplifications.count]
    lineCount += 1
    var readings: [Reading] = []
    var edges = Edges()
    func takeElement() {
      let type = zbar_decode_width(decoder, zbar_scanner_get_width(scanner))
      if let reading = reading(of: type) { readings.append(reading) }
      let edge = Float(zbar_scanner_get_edge(scanner, 0, Self.fractionBits)) / Float(1 << Self.fractionBits)
      // An element of no width marks the line's end.
      if edge != edges.positions.last { edges.positions.append(edge) }
    }
    for level in profile.levels where zbar_scan_y(scanner, Int32(level * amplification)) != ZBAR_NONE {
      takeElement()
    }
    while zbar_scanner_flush(scanner) != ZBAR_NONE { takeElement() }
    return (readings, edges)
  }

  private func reading(of type: zbar_symbol_type_t) -> Reading? {
    guard let format = Self.formats.first(where: { $0.theirs == type })?.ours else { return nil }
    let data = UnsafeRawBufferPointer(
      start: zbar_decoder_get_data(decoder), count: Int(zbar_decoder_get_data_length(decoder)))
    return Reading(format: format, spelling: Self.printable(data))
  }

  /// It knows no FNC4, which sets a byte's top bit, and has its own rules for FNC1.
  private static func printable(_ bytes: some Sequence<UInt8>) -> [UInt8] {
    bytes.map { $0 & 0x7f }.filter { $0 >= UInt8(ascii: " ") }
  }
}
