import Documents
import Pixels

extension FuzzTarget {
  /// What we read of a PDF, HEIC or AVIF ourselves, before the machine's libraries get it. The input's last
  /// 16 bytes are also taken for a page's width and height.
  static let document: FuzzTarget = FuzzTarget(name: "document", seeds: documentSeeds) { input in
    let sides = input.suffix(16)
    if sides.count == 16 {
      try sides.withUnsafeBytes {
        try checkLayout(
          width: $0.loadUnaligned(as: Double.self),
          height: $0.loadUnaligned(fromByteOffset: 8, as: Double.self))
      }
    }
    guard let format = input.withExactCopy({ DocumentFormat(of: $0) }) else { return false }
    guard format == .pdf else { return true }
    let isCutShort = input.withExactCopy(PDFEnding.isCutShort)
    let padded = input + [UInt8](repeating: 0, count: 9)
    try promise("padding changes nothing", padded.withExactCopy(PDFEnding.isCutShort) == isCutShort)
    try promise(
      "an update that was begun is a cut", (input + "\n9 0 obj".utf8).withExactCopy(PDFEnding.isCutShort))
    return !isCutShort
  }

  private static func checkLayout(width: Double, height: Double) throws {
    guard let layout = try? PDFLayout(width: width, height: height, maxPixels: Image.maxPixels) else {
      return
    }
    try promise("\(layout) is a picture that is allowed", (try? Image.check(layout.drawnSize)) != nil)
    let isNoLarger =
      layout.drawnSize.width <= layout.nominalSize.width
      && layout.drawnSize.height <= layout.nominalSize.height
    try promise("\(layout) is not enlarged", isNoLarger)
  }
}

private func documentSeeds() -> [[UInt8]] {
  let body = "%PDF-1.4\n1 0 obj\nnull\nendobj\nstartxref\n9\n%%EOF\n"
  let files: [(start: String, points: [Double])] = [
    (body, [595, 842]), ("\r\n" + body, [14400, 14400]), (body, [3, 14400]), ("\0\0\0\u{18}ftypheic", []),
    ("\0\0\0\u{18}ftypavif", []), ("\0\0\0\u{18}ftypmif1\0\0\0\0mif1avif", []),
  ]
  return files.map { file in [UInt8](file.start) + file.points.withUnsafeBytes { [UInt8]($0) } }
}
