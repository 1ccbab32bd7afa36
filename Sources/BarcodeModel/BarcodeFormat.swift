/// A symbology. The raw value is its name on the wire.
public enum BarcodeFormat: String, CaseIterable, Sendable {
  case qr = "QR_CODE"
  case microQR = "MICRO_QR"
  case dataMatrix = "DATAMATRIX"
  case aztec = "AZTEC"
  case pdf417 = "PDF417"
  case maxiCode = "MAXICODE"
  case ean13 = "EAN_13"
  case ean8 = "EAN_8"
  case upcA = "UPC_A"
  case upcE = "UPC_E"
  case code39 = "CODE_39"
  /// Code 39 with its pairs read as full ASCII. The bars cannot tell the two apart.
  case code39Extended = "CODE_39_EXTENDED"
  case code93 = "CODE_93"
  case code128 = "CODE_128"
  case codabar = "CODABAR"
  case itf = "ITF"
  case dataBar = "GS1_DATABAR"
  case dataBarExpanded = "GS1_DATABAR_EXPANDED"
  /// Rectangular Micro QR.
  case rMQR = "RMQR"
  case microPDF417 = "MICRO_PDF417"
  case dataBarLimited = "GS1_DATABAR_LIMITED"
  case msi = "MSI"
  /// The Italian pharmaceutical code, which is a Code 39 of six characters.
  case code32 = "CODE_32"
  case telepen = "TELEPEN"
  case industrial2of5 = "INDUSTRIAL_2_OF_5"
  /// A linear GS1 symbol together with the rows above it.
  case gs1Composite = "GS1_COMPOSITE"

  /// What is scanned for unless a client says otherwise. The others have weak checks, or are another
  /// reading of one of these.
  public static let standard: Set<BarcodeFormat> = Set(allCases).subtracting([
    .code39Extended, .msi, .code32, .telepen, .industrial2of5, .gs1Composite,
  ])

  /// The linear formats whose symbols come in many lengths.
  public static let variableLength: [BarcodeFormat] = [
    .code39, .code39Extended, .code93, .code128, .codabar, .itf, .dataBarExpanded, .msi, .telepen,
    .industrial2of5,
  ]

  /// Whether this is an EAN or UPC format.
  public var isRetail: Bool { self == .ean13 || self == .ean8 || self == .upcA || self == .upcE }

  /// Takes a name as people type it: `qr`, `ean-13`, `Code128`, `Data Matrix`.
  public init?(name: String) {
    // Each frame's request names its formats, exactly as the wire spells them.
    guard let format = Self(rawValue: name) ?? Self.byKey[Self.key(name)] else { return nil }
    self = format
  }

  private static let byKey: [String: BarcodeFormat] = allCases.reduce(into: aliases) { formats, format in
    formats[key(format.rawValue)] = format
  }

  private static let aliases: [String: BarcodeFormat] = [
    "qr": .qr, "microqrcode": .microQR, "azteccode": .aztec, "code39ext": .code39Extended,
    "code39fullascii": .code39Extended, "i25": .itf, "i2of5": .itf, "interleaved2of5": .itf,
    "databar": .dataBar, "rss14": .dataBar, "databarexpanded": .dataBarExpanded,
    "rssexpanded": .dataBarExpanded, "rmqrcode": .rMQR, "databarlimited": .dataBarLimited,
    "rsslimited": .dataBarLimited, "msiplessey": .msi, "composite": .gs1Composite,
  ]

  private static func key(_ name: String) -> String { name.lowercased().filter { !"_- ./".contains($0) } }
}

extension BarcodeFormat {
  /// Whether the symbol is bars, any strip across which shows the whole value.
  package var isLinear: Bool {
    switch self {
    case .qr, .microQR, .rMQR, .dataMatrix, .aztec, .pdf417, .microPDF417, .maxiCode, .gs1Composite: false
    default: true
    }
  }
}
