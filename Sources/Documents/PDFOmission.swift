/// A part of a page that Poppler has left out, and that may have held a code.
enum PDFOmission: Error, CustomStringConvertible {
  case barcodeFont(name: String)
  case picture(fault: String)

  /// Poppler's words before a font's quoted name.
  private static let missingFont: String = "Couldn't find a font for "
  /// Parts of the names of the usual barcode fonts. "upc" alone is also in those of Thai text fonts.
  private static let barcodeFontWords: [String] = [
    "barcode", "idautomation", "3of9", "2of5", "code39", "code93", "code128", "codabar", "ean8", "ean13",
    "upcean", "pdf417", "datamatrix", "qrcode",
  ]
  /// Poppler's words when it gives up on a picture. Its other remarks on pictures come for whole ones too.
  private static let lostPictureWords: [String] = [
    "Could not find start of jpeg data", "Did no succeed opening JPX Stream.",
    "Unexpected EOF in JBIG2 stream", "Unknown filter", "XObject '",
  ]

  /// Nil for a line of Poppler's log that tells of no such part.
  init?(logLine line: String) {
    if let lead = line.firstRange(of: Self.missingFont) {
      let name = String(line[lead.upperBound...])
      let plainName = name.lowercased().filter { $0.isLetter || $0.isNumber }
      guard Self.barcodeFontWords.contains(where: { plainName.contains($0) }) else { return nil }
      self = .barcodeFont(name: name)
    } else if Self.lostPictureWords.contains(where: { line.contains($0) }) {
      self = .picture(fault: line)
    } else {
      return nil
    }
  }

  var description: String {
    switch self {
    case .barcodeFont(let name):
      "the PDF does not embed its barcode font \(name); embed it, or where it is installed scan the output of "
        + "`pdftoppm -r 300 FILE`"
    case .picture(let fault): "no code was found, but a picture on the PDF's page cannot be drawn: \(fault)"
    }
  }
}
