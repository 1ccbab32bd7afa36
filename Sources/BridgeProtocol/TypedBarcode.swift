/// What a hand scanner has typed, as the barcode that a camera gives for the same symbol. It has no place.
public struct TypedBarcode: Equatable, Sendable {
  /// The most that is parsed, in bytes of UTF-8. The largest symbol, a QR code, holds 7,089 digits.
  public static let maxTextBytes: Int = 16 << 10

  /// Nil if neither a prefix nor the text shows it.
  public var format: BarcodeFormat?
  /// The payload, without the prefix.
  public var text: String
  /// Whether the payload is GS1 element strings.
  public var isGS1: Bool = false
  /// Whether ``format`` or ``isGS1`` was inferred from a text that had no prefix.
  public var isInferred: Bool = false
  /// The trade item number as 14 digits, for retail codes and plain DataBar.
  public var gtin: String?
  /// The two or five digits beside a retail code.
  public var addOn: String?
  /// Codabar's start and stop letters, if the scanner typed them.
  public var startStop: String?
  /// What the payload means. Nil for plain text.
  public var content: BarcodeContent?
}

extension TypedBarcode {
  private static let unknownFormat: String = "UNKNOWN"

  /// The text of a `parseBarcode` call.
  package static func text(in value: ChannelValue) throws(MethodError) -> String {
    let allowed = "a string that is not empty"
    guard let text = try Arguments(value, keys: ["text"]).value("text", allowed, \.string), !text.isEmpty
    else { throw MethodError(.badArguments, "parseBarcode needs text, \(allowed)") }
    guard text.utf8.count <= maxTextBytes else {
      throw MethodError(.limitExceeded, "text is over \(maxTextBytes >> 10) KiB, which no barcode holds")
    }
    return text
  }

  package init(wire: ChannelValue) throws(ConnectionError) {
    self.init(
      format: wire["format"]?.string.flatMap(BarcodeFormat.init(rawValue:)),
      text: try require(wire["text"]?.string, "text"), isGS1: wire["gs1"] == true,
      isInferred: wire["inferred"] == true, gtin: wire["gtin"]?.string, addOn: wire["addOn"]?.string,
      startStop: wire["startStop"]?.string, content: wire["content"].flatMap(BarcodeContent.init(wire:)))
  }

  package var wire: ChannelValue {
    .record([
      "format": .string(format?.rawValue ?? Self.unknownFormat), "barcodeBytes": .bytes(Array(text.utf8)),
      "text": .string(text), "gs1": .bool(isGS1), "inferred": isInferred ? .bool(true) : nil,
      "gtin": gtin.map(ChannelValue.string), "addOn": addOn.map(ChannelValue.string),
      "startStop": startStop.map(ChannelValue.string), "content": content?.wire,
    ])
  }
}
