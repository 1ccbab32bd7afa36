import BarcodeModel

/// A set of formats as bits, which is cheap to pass and to intersect on the hot path.
struct FormatSet: OptionSet {
  static let retail: FormatSet = FormatSet(of: [.ean13, .ean8, .upcA, .upcE])
  static let dataBars: FormatSet = FormatSet(of: [.dataBar, .dataBarLimited, .dataBarExpanded])
  static let linear: FormatSet = [
    retail, dataBars,
    FormatSet(of: [.code39, .code93, .code128, .codabar, .itf, .msi, .telepen, .industrial2of5]),
  ]
  static let qrFamily: FormatSet = FormatSet(of: [.qr, .microQR, .rMQR])
  static let matrix: FormatSet = [qrFamily, FormatSet(of: [.dataMatrix, .aztec])]
  static let pdf417Family: FormatSet = FormatSet(of: [.pdf417, .microPDF417])
  static let stacked: FormatSet = [dataBars, pdf417Family]

  let rawValue: UInt32

  init(rawValue: UInt32) { self.rawValue = rawValue }

  init(of formats: some Sequence<BarcodeFormat>) {
    rawValue = formats.reduce(0) { bits, format in bits | FormatSet(only: format).rawValue }
  }

  init(only format: BarcodeFormat) { rawValue = Self.bits[format, default: 0] }

  func has(_ format: BarcodeFormat) -> Bool { overlaps(FormatSet(only: format)) }

  func overlaps(_ other: FormatSet) -> Bool { !isDisjoint(with: other) }

  private static let bits: [BarcodeFormat: UInt32] = Dictionary(
    uniqueKeysWithValues: BarcodeFormat.allCases.enumerated().map { index, format in (format, 1 << index) })
}
