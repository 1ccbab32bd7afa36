/// One symbol that was read.
public struct Barcode: Equatable, Sendable {
  /// A symbol's place in a structured-append set, whose parts together make one message.
  public struct Part: Equatable, Sendable {
    /// Counts from 0.
    public var index: Int
    /// The parts in the set, or 0 if the symbol does not say.
    public var count: Int
    /// The same for all parts of a set. It may be empty.
    public var setID: String

    /// Part `index` of `count`.
    public init(index: Int, count: Int, setID: String) {
      self.index = index
      self.count = count
      self.setID = setID
    }
  }

  /// Where in a camera's stream a symbol was seen.
  public struct Sighting: Equatable, Sendable {
    /// Stays the same while the symbol is in view.
    public var trackingID: Int
    /// The ring's frame number.
    public var frame: Int
    /// The capture time, in microseconds of `CLOCK_MONOTONIC`.
    public var timestamp: Int

    /// A sighting in one frame.
    public init(trackingID: Int, frame: Int, timestamp: Int) {
      self.trackingID = trackingID
      self.frame = frame
      self.timestamp = timestamp
    }
  }

  /// The symbology.
  public var format: BarcodeFormat
  /// The exact payload: not transcoded, without ECI marks, and with GS1 separators as 0x1D.
  public var bytes: [UInt8]
  /// The payload by its declared ECI; else as UTF-8 if valid; else by ``BarcodeFilter/charset``, or without
  /// one as Shift JIS where it plainly is; else as Latin-1.
  public var text: String
  /// The character set that ``text`` was read in, where the symbol does not say and is not valid UTF-8.
  /// ``TextEncoding/init(name:)`` takes the name.
  public var assumedCharset: String?
  /// Where the symbol lies, in pixels. Setting this also sets ``angle``.
  public var corners: Quad { didSet { angle = corners.angle } }
  /// Degrees from 0 to 359, clockwise; 0 is upright.
  public var angle: Int
  /// Whether the payload is GS1 element strings.
  public var isGS1: Bool = false
  /// The two or five digits beside a retail code.
  public var addOn: String?
  /// Codabar's start and stop letters, such as `"AB"`. ``text`` and ``bytes`` are without them.
  public var startStop: String?
  /// Whether the symbol programs a hand scanner, and is not data.
  public var readerInit: Bool = false
  /// Nil unless the symbol belongs to a structured-append set.
  public var part: Part?
  /// Nil in a still picture.
  public var sighting: Sighting?
  /// The page or frame that it is on, from 1. Nil unless the picture file has several.
  public var page: Int?
  /// Whether the symbol itself says which character set it is in. Only the scanner knows.
  package var declaresCharset: Bool = false
  /// Whether a linear symbol is part of a GS1 composite: by its linkage flag, or by the rows seen above it.
  package var isLinked: Bool = false
  package var component: Component?

  /// A plain symbol, with the angle that its corners give.
  public init(format: BarcodeFormat, bytes: [UInt8], text: String, corners: Quad) {
    self.format = format
    self.bytes = bytes
    self.text = text
    self.corners = corners
    angle = corners.angle
  }

  /// The trade item number as 14 digits, for retail codes and plain DataBar.
  public var gtin: String? {
    guard format.isRetail || format == .dataBar || format == .dataBarLimited else { return nil }
    let digits = format == .upcE ? GTIN.expanding(upcE: bytes) : bytes
    return String(decoding: (repeatElement(UInt8(ascii: "0"), count: 14) + digits).suffix(14), as: UTF8.self)
  }

  /// What the payload means. Nil for plain text, and for one of several parts, which may end anywhere.
  ///
  /// It parses the payload at each use.
  public var content: BarcodeContent? {
    guard part == nil || part?.count == 1 else { return nil }
    return BarcodeContent(text: text, bytes: bytes, format: format, isGS1: isGS1)
  }

  /// Whether two symbols say the same, wherever they are. An add-on does not count.
  public func hasSameValue(as other: Barcode) -> Bool {
    format == other.format && bytes == other.bytes && part == other.part && startStop == other.startStop
      && readerInit == other.readerInit
  }

  package func placed(onPage page: Int?) -> Barcode {
    var copy = self
    copy.page = page
    return copy
  }

  /// The same symbol under another format, with an ASCII payload.
  public func respelled(as format: BarcodeFormat, _ ascii: [UInt8]) -> Barcode {
    var copy = self
    (copy.format, copy.bytes, copy.text) = (format, ascii, String(decoding: ascii, as: UTF8.self))
    return copy
  }
}
