import BarcodeModel

/// Collects a payload as a parser reads it.
struct PayloadBuilder {
  /// How FNC1 is given where it separates fields.
  static let groupSeparator: UInt8 = 0x1d

  var isGS1: Bool = false
  var part: Barcode.Part?
  var readerInit: Bool = false
  private var finished: [Payload.Segment] = []
  private var current: Payload.Segment = Payload.Segment(bytes: [], charset: .undeclared)

  var isEmpty: Bool { finished.isEmpty && current.bytes.isEmpty }

  mutating func append(_ byte: UInt8) { current.bytes.append(byte) }

  mutating func append(_ text: String) { current.bytes.append(contentsOf: text.utf8) }

  /// Appends a number in decimal, with leading zeros. It must fit.
  mutating func append(_ number: Int, digits: Int) { current.bytes.appendDecimal(number, digits: digits) }

  mutating func declare(eci: Int) { begin(.eci(eci)) }

  /// Notes the character set that a mode implies, unless an ECI is in force.
  mutating func imply(_ charset: Payload.Segment.Charset) {
    if case .eci = current.charset { return }
    begin(charset)
  }

  func finish(format: BarcodeFormat, margin: Float) throws(DecodeFailure) -> Payload {
    guard !isEmpty else { throw .payload }
    let segments = current.bytes.isEmpty ? finished : finished + [current]
    var payload = Payload(format: format, segments: segments, isGS1: isGS1, part: part, margin: margin)
    payload.readerInit = readerInit
    return payload
  }

  private mutating func begin(_ charset: Payload.Segment.Charset) {
    guard charset != current.charset else { return }
    if !current.bytes.isEmpty { finished.append(current) }
    current = Payload.Segment(bytes: [], charset: charset)
  }
}

extension [UInt8] {
  /// Appends the last `digits` decimal digits of a number that is not negative, as ASCII.
  mutating func appendDecimal(_ number: Int, digits: Int) {
    append(contentsOf: repeatElement(UInt8(ascii: "0"), count: digits))
    var rest = number
    for index in (count - digits..<count).reversed() {
      self[index] += UInt8(rest % 10)
      rest /= 10
    }
  }
}
