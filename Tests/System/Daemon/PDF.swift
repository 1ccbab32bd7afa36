import Pixels
import TestSupport

/// Writes small PDFs. Lengths are in points, from a page's bottom left.
struct PDF {
  struct Page {
    var size: (width: Int, height: Int) = (288, 216)
    /// Further entries of the page's dictionary.
    var entries: String = ""
    /// Those of its content stream.
    var streamEntries: String = ""
    var content: String = ""
  }

  /// Rectangles for a symbol's dark modules.
  static func vector(_ symbology: String, _ data: String, x: Double, y: Double, module: Double) throws
    -> String
  {
    let symbol = try Zint.draw(symbology, data, module: 1)
    var path = ""
    for row in 0..<symbol.size.height {
      for column in 0..<symbol.size.width where symbol[column, row][0] < 128 {
        path += "\(column) \(symbol.size.height - 1 - row) 1 1 re\n"
      }
    }
    return "q \(module) 0 0 \(module) \(x) \(y) cm\n\(path)f Q\n"
  }

  /// A grey picture, stretched over a rectangle.
  static func raster(_ image: Image, x: Double, y: Double, width: Double, height: Double) -> String {
    "q \(width) 0 0 \(height) \(x) \(y) cm BI /W \(image.size.width) /H \(image.size.height) /CS /G /BPC 8 /F /AHx ID\n"
      + image.pixels.hex + ">\nEI Q\n"
  }

  /// `*CAB*` in an embedded Code 39 font, as /Bars, and a caption in one that is not embedded.
  static let textInFonts: String =
    "BT /Bars 1.2 Tf 40 100 Td (*CAB*) Tj /Plain 12 Tf 0 -30 Td (Ticket) Tj ET\n"

  /// Each character's bars and spaces, with 3 for a wide one.
  private static let code39: [(code: Int, widths: [Int])] = [
    (42, [1, 3, 1, 1, 3, 1, 3, 1, 1]), (65, [3, 1, 1, 1, 1, 3, 1, 1, 3]), (66, [1, 1, 3, 1, 1, 3, 1, 1, 3]),
    (67, [3, 1, 3, 1, 1, 3, 1, 1, 1]),
  ]

  static func file(_ pages: [Page]) -> [UInt8] {
    var objects = ["<< /Type /Catalog /Pages 2 0 R >>", ""]
    func add(_ object: String) -> String {
      objects.append(object)
      return "\(objects.count) 0 R"
    }
    func addStream(_ content: String, entries: String = "") -> String {
      add("<< /Length \(content.utf8.count) \(entries) >>\nstream\n\(content)\nendstream")
    }
    let glyphs = code39.map { "/c\($0.code) " + addStream(glyph($0.widths)) }.joined(separator: " ")
    let names = code39.map { "\($0.code) /c\($0.code)" }.joined(separator: " ")
    let fonts = """
      /Plain << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>
      /AbsentBars << /Type /Font /Subtype /TrueType /BaseFont /Free3of9 >>
      /Bars \(add("<< /Type /Font /Subtype /Type3 /FontBBox [0 0 16 40] /FontMatrix [1 0 0 1 0 0] /CharProcs << \(glyphs) >> /Encoding << /Differences [\(names)] >> /FirstChar 42 /LastChar 67 /Widths [\(String(repeating: "16 ", count: 26))] >>"))
      """
    let kids = pages.map { page in
      let content = addStream(page.content, entries: page.streamEntries)
      let box = "/MediaBox [0 0 \(page.size.width) \(page.size.height)]"
      return add(
        "<< /Type /Page /Parent 2 0 R \(box) \(page.entries) /Resources << /Font << \(fonts) >> >> /Contents \(content) >>"
      )
    }
    objects[1] = "<< /Type /Pages /Count \(pages.count) /Kids [\(kids.joined(separator: " "))] >>"

    var text = "%PDF-1.4\n"
    var table = "xref\n0 \(objects.count + 1)\n0000000000 65535 f \n"
    for (index, object) in objects.enumerated() {
      table += String(("0000000000" + String(text.utf8.count)).suffix(10)) + " 00000 n \n"
      text += "\(index + 1) 0 obj\n\(object)\nendobj\n"
    }
    let trailer =
      "trailer\n<< /Size \(objects.count + 1) /Root 1 0 R >>\nstartxref\n\(text.utf8.count)\n%%EOF\n"
    return Array((text + table + trailer).utf8)
  }

  private static func glyph(_ widths: [Int]) -> String {
    let bars = stride(from: 0, to: widths.count, by: 2).map {
      "\(widths[..<$0].reduce(0, +)) 0 \(widths[$0]) 40 re"
    }
    return "16 0 0 0 16 40 d1 \(bars.joined(separator: " ")) f"
  }
}
