import BarcodeModel

/// What a symbol says.
package struct Payload: Equatable, Sendable {
  /// A stretch of the bytes in one character set.
  package struct Segment: Equatable, Sendable {
    /// What the symbol says about a segment's encoding. An ECI outranks the Kanji and Hanzi modes.
    package enum Charset: Equatable, Sendable {
      case undeclared
      case eci(Int)
      /// Shift JIS.
      case kanji
      /// GB 2312.
      case hanzi
    }

    package var bytes: [UInt8]
    package var charset: Charset

    package init(bytes: [UInt8], charset: Charset) {
      self.bytes = bytes
      self.charset = charset
    }
  }

  package var format: BarcodeFormat
  /// Not transcoded, without ECI marks, and with GS1 separators as 0x1D.
  package var bytes: [UInt8]
  /// The same bytes, split where the character set changes.
  package var segments: [Segment]
  package var isGS1: Bool
  package var part: Barcode.Part?
  /// Whether the symbol programs a reader.
  package var readerInit: Bool = false
  /// The share of the check words that correction left unspent, in the worst block.
  package var margin: Float

  package init(
    format: BarcodeFormat, segments: [Segment], isGS1: Bool = false, part: Barcode.Part? = nil,
    margin: Float = 1
  ) {
    self.format = format
    bytes = segments.count == 1 ? segments[0].bytes : segments.flatMap(\.bytes)
    self.segments = segments
    self.isGS1 = isGS1
    self.part = part
    self.margin = margin
  }
}

/// The step at which a grid was refused.
package enum DecodeFailure: Error, Equatable, Sendable {
  /// No symbol has this many columns and rows.
  case size
  case formatInformation
  /// The damage is too great to correct safely.
  case errorCorrection
  /// The corrected codewords are empty, or break the symbology's rules.
  case payload
}
