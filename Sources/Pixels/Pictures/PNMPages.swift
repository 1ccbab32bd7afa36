/// Reads PBM, PGM and PPM, in their text and binary forms. A file's pages are whole pictures, one after another.
final class PNMPages: PageSource {
  private struct Header {
    let isText: Bool
    let isBitmap: Bool
    let channels: Int
    let size: PixelSize
    /// The value of a sample at full brightness.
    let white: Int

    var sampleBytes: Int { white > 255 && !isText ? 2 : 1 }
    /// In the text forms, the least that a row can take.
    var rowBytes: Int { isBitmap && !isText ? (size.width + 7) / 8 : size.width * channels * sampleBytes }
  }

  private static let cutShort: ImageError = .damaged("the PNM data is cut short")

  /// False after a damaged page too, since nothing else tells where the next begins.
  private(set) var hasPage: Bool = true
  private let file: UnsafeRawBufferPointer
  private var offset: Int = 0

  init(_ file: UnsafeRawBufferPointer) { self.file = file }

  static func recognises(_ file: UnsafeRawBufferPointer) -> Bool {
    (1...6).contains { file.has("P\($0)") } && file.count > 2 && (isSpace(file[2]) || file.has("#", at: 2))
  }

  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image {
    let header = try beginPage(within: &budget)
    let image = try readPixels(header)
    findNextPage()
    return image.converted(to: format)
  }

  func skipPage(within budget: inout PixelBudget) throws(ImageError) {
    let header = try beginPage(within: &budget)
    if header.isText { _ = try readPixels(header) } else { _ = try takeRaster(header) }
    findNextPage()
  }

  private func beginPage(within budget: inout PixelBudget) throws(ImageError) -> Header {
    hasPage = false
    guard Self.recognises(UnsafeRawBufferPointer(rebasing: file[offset...])) else {
      throw .damaged("no PNM header is at byte \(offset)")
    }
    // P1 to P3 are text and P4 to P6 binary, each in the order bitmap, grey, colour.
    let kind = Int(file[offset + 1] - UInt8(ascii: "1"))
    offset += 2
    let size = PixelSize(width: try number(), height: try number())
    try budget.charge(size)
    let isBitmap = kind % 3 == 0
    let white = isBitmap ? 1 : try number()
    guard (1...65535).contains(white) else { throw .damaged("the PNM maximum is \(white)") }
    offset += 1
    return Header(
      isText: kind < 3, isBitmap: isBitmap, channels: kind % 3 == 2 ? 3 : 1, size: size, white: white)
  }

  /// Other bytes after a page are padding.
  private func findNextPage() {
    skipSpacesAndComments()
    hasPage = file.has("P", at: offset)
  }

  /// The start of a page's samples. Binary ones are passed over, and text is left to be parsed.
  private func takeRaster(_ header: Header) throws(ImageError) -> UnsafePointer<UInt8> {
    let count = header.rowBytes * header.size.height
    guard let start = file.part(at: offset, count: count)?.start else { throw Self.cutShort }
    if !header.isText { offset += count }
    return start
  }

  private func readPixels(_ header: Header) throws(ImageError) -> Image {
    let start = try takeRaster(header)
    let size = header.size
    let channels = header.channels
    return try Image(size: size, format: channels == 1 ? .gray : .rgba) { view throws(ImageError) in
      if !header.isText, header.white == 255, channels == 1 {
        return PixelView(start, size: size, format: .gray).copy(to: view)
      }
      if channels == 3 { view.fill(255) }
      for y in 0..<size.height {
        let row = start + y * header.rowBytes
        for index in 0..<size.width * channels {
          let sample: Int =
            switch (header.isText, header.isBitmap) {
            case (true, true): 1 - (try number(maxDigits: 1))
            case (true, false): try number()
            case (false, true): 1 - Int(row[index / 8] >> (7 - index % 8) & 1)
            case (false, false):
              header.sampleBytes == 1 ? Int(row[index]) : Int(row[2 * index]) << 8 | Int(row[2 * index + 1])
            }
          view.row(y)[channels == 1 ? index : index + index / 3] = UInt8(
            clamping: sample * 255 / header.white)
        }
      }
    }
  }

  private func skipSpacesAndComments() {
    var isComment = false
    while offset < file.count, isComment || Self.isSpace(file[offset]) || file[offset] == UInt8(ascii: "#") {
      let byte = file[offset]
      isComment =
        byte == UInt8(ascii: "#") || (isComment && byte != UInt8(ascii: "\n") && byte != UInt8(ascii: "\r"))
      offset += 1
    }
  }

  /// Reads the next decimal number.
  private func number(maxDigits: Int = 10) throws(ImageError) -> Int {
    skipSpacesAndComments()
    guard offset < file.count else { throw Self.cutShort }
    let digits = file[offset...].prefix(maxDigits).prefix {
      (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0)
    }
    guard !digits.isEmpty else { throw .damaged("PNM needs a number at byte \(offset)") }
    offset += digits.count
    return digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
  }

  private static func isSpace(_ byte: UInt8) -> Bool { byte == UInt8(ascii: " ") || (9...13).contains(byte) }
}
