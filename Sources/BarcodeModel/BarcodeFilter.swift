/// Which of the symbols in a picture a client wants, and under which names.
public struct BarcodeFilter: Equatable, Sendable {
  /// A part of the picture, as fractions of its width and height.
  public struct Window: Equatable, Sendable {
    public var left: Double
    public var top: Double
    public var right: Double
    public var bottom: Double

    /// Each edge is from 0 to 1, measured from the top left corner.
    public init(left: Double, top: Double, right: Double, bottom: Double) {
      self.left = left
      self.top = top
      self.right = right
      self.bottom = bottom
    }
  }

  /// The most symbols that a daemon gives for one file. It refuses a file that has more.
  public static let barcodeLimit: Int = 10_000

  /// The formats to report.
  public var formats: Set<BarcodeFormat>
  /// A symbol's centre must lie inside. Nil is the whole picture.
  public var window: Window?
  /// The payload lengths allowed for a format. One that is not listed may have any.
  public var lengths: [BarcodeFormat: Set<Int>] = [:]
  /// The most symbols in one list, from 1 to ``barcodeLimit``. At that, the default, none is left out.
  public var maxBarcodes: Int = barcodeLimit
  /// The character set of payloads that declare none and are not UTF-8. It takes effect in a scan, and
  /// not in ``apply(to:width:height:)``.
  public var charset: TextEncoding?

  /// A filter that passes every symbol of these formats.
  public init(formats: Set<BarcodeFormat> = BarcodeFormat.standard) { self.formats = formats }

  /// The narrowest filter under which one scan serves all of these. Each is then applied to its results.
  package init(covering filters: [BarcodeFilter]) {
    formats = filters.reduce([]) { $0.union($1.scannedFormats) }
    let itfLengths = filters.filter { $0.formats.contains(.itf) }.map { $0.lengths[.itf] }
    if !itfLengths.isEmpty, !itfLengths.contains(nil) {
      lengths[.itf] = Set(itfLengths.compactMap(\.self).joined())
    } else if filters.contains(where: \.asksForShortITF) {
      lengths[.itf] = [Self.shortITFLength]
    }
    let windows = filters.compactMap(\.window)
    guard windows.count == filters.count, let first = windows.first else { return }
    window = windows.reduce(first) { all, one in
      Window(
        left: min(all.left, one.left), top: min(all.top, one.top), right: max(all.right, one.right),
        bottom: max(all.bottom, one.bottom))
    }
  }

  /// Any two pairs of a longer ITF can look like a symbol of four digits, so those are reported only
  /// where ``lengths`` names them.
  package static let shortITFLength: Int = 4

  package var asksForShortITF: Bool { lengths[.itf]?.contains(Self.shortITFLength) ?? false }

  /// What a scanner must look for. It reports an EAN-13 that begins with 0 as UPC-A, and Code 39
  /// literally, so that one scan can serve clients that want different spellings.
  public var scannedFormats: Set<BarcodeFormat> {
    var scanned = formats
    if scanned.contains(.ean13) { scanned.insert(.upcA) }
    if scanned.remove(.code39Extended) != nil { scanned.insert(.code39) }
    if scanned.remove(.code32) != nil { scanned.insert(.code39) }
    if scanned.contains(.gs1Composite) { scanned.formUnion(BarcodeFormat.compositeCarriers) }
    return scanned
  }

  /// The wanted symbols of a picture of this size, up to ``maxBarcodes``.
  public func apply(to barcodes: [Barcode], width: Int, height: Int) -> [Barcode] {
    limit(barcodes.compactMap { admit($0, width: width, height: height) }, after: 0)
  }

  /// What is still wanted of a page's symbols, when earlier pages have given `count`. Only a lowered
  /// ``maxBarcodes`` cuts a list short, so that no symbol is left out unasked.
  package func limit(_ barcodes: [Barcode], after count: Int) -> [Barcode] {
    maxBarcodes < Self.barcodeLimit ? Array(barcodes.prefix(max(0, maxBarcodes - count))) : barcodes
  }

  /// A scanner's result as this client should see it, or nil if it is not wanted.
  public func admit(_ scanned: Barcode, width: Int, height: Int) -> Barcode? {
    var barcode = spell(scanned)
    if formats.contains(.gs1Composite) {
      barcode = barcode.composite ?? barcode
    } else {
      barcode.isLinked = false
      barcode.component = nil
    }
    let isUsualLength = barcode.format != .itf || barcode.bytes.count > Self.shortITFLength
    guard formats.contains(barcode.format),
      lengths[barcode.format]?.contains(barcode.bytes.count) ?? isUsualLength
    else { return nil }
    guard let window else { return barcode }
    let x = Double(barcode.corners.centre.x) / Double(width)
    let y = Double(barcode.corners.centre.y) / Double(height)
    return x >= window.left && x <= window.right && y >= window.top && y <= window.bottom ? barcode : nil
  }

  private func spell(_ barcode: Barcode) -> Barcode {
    if barcode.format == .upcA, !formats.contains(.upcA) {
      return barcode.respelled(as: .ean13, [UInt8(ascii: "0")] + barcode.bytes)
    }
    if barcode.format == .code39, formats.contains(.code32), let number = Code32.decode(barcode.bytes) {
      return barcode.respelled(as: .code32, number)
    }
    if barcode.format == .code39, formats.contains(.code39Extended),
      let full = Code39FullASCII.decode(barcode.bytes),
      full != barcode.bytes || !formats.contains(.code39)
    {
      return barcode.respelled(as: .code39Extended, full)
    }
    return barcode
  }
}
