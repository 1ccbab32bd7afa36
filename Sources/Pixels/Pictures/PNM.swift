/// Reads PBM, PGM and PPM, in their text and binary forms.
struct PNM {
  private static let cutShort: ImageError = .damaged("the PNM data is cut short")

  private let file: UnsafeRawBufferPointer
  private var offset: Int = 2

  static func recognises(_ file: UnsafeRawBufferPointer) -> Bool {
    (1...6).contains { file.has("P\($0)") } && file.count > 2 && (isSpace(file[2]) || file.has("#", at: 2))
  }

  static func decode(_ file: UnsafeRawBufferPointer, as format: PixelFormat) throws(ImageError) -> Image {
    var reader = PNM(file: file)
    return try reader.read().converted(to: format)
  }

  private mutating func read() throws(ImageError) -> Image {
    let kind = Int(file[1] - UInt8(ascii: "1"))
    let (isText, isBitmap, channels) = (kind < 3, kind % 3 == 0, kind % 3 == 2 ? 3 : 1)
    let size = PixelSize(width: try number(), height: try number())
    try Image.check(size)
    let white = isBitmap ? 1 : try number()
    guard (1...65535).contains(white) else { throw .damaged("the PNM maximum is \(white)") }
    offset += 1

    let sampleBytes = white > 255 && !isText ? 2 : 1
    let rowBytes = isBitmap && !isText ? (size.width + 7) / 8 : size.width * channels * sampleBytes
    guard let data = file.part(at: offset, count: rowBytes * size.height), let start = data.start else {
      throw Self.cutShort
    }
    return try Image(size: size, format: channels == 1 ? .gray : .rgba) { view throws(ImageError) in
      if !isText, white == 255, channels == 1 {
        return PixelView(start, size: size, format: .gray).copy(to: view)
      }
      if channels == 3 { view.fill(255) }
      for y in 0..<size.height {
        let row = start + y * rowBytes
        for index in 0..<size.width * channels {
          let sample: Int =
            switch (isText, isBitmap) {
            case (true, true): 1 - (try number(maxDigits: 1))
            case (true, false): try number()
            case (false, true): 1 - Int(row[index / 8] >> (7 - index % 8) & 1)
            case (false, false):
              sampleBytes == 1 ? Int(row[index]) : Int(row[2 * index]) << 8 | Int(row[2 * index + 1])
            }
          view.row(y)[channels == 1 ? index : index + index / 3] = UInt8(clamping: sample * 255 / white)
        }
      }
    }
  }

  /// Skips spaces and comments, and reads a decimal number.
  private mutating func number(maxDigits: Int = 10) throws(ImageError) -> Int {
    var isComment = false
    while offset < file.count, isComment || Self.isSpace(file[offset]) || file[offset] == UInt8(ascii: "#") {
      let byte = file[offset]
      isComment =
        byte == UInt8(ascii: "#") || (isComment && byte != UInt8(ascii: "\n") && byte != UInt8(ascii: "\r"))
      offset += 1
    }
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
