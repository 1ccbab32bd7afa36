/// What a BMP's headers say, in any of their versions.
struct BMPHeader {
  enum Compression: Int {
    case none = 0
    case runLength8 = 1
    case runLength4 = 2
    case bitFields = 3
    case alphaBitFields = 6
  }

  static let cutShort: ImageError = .damaged("the BMP is cut short")

  private static let fileHeaderBytes: Int = 14
  /// The lengths of the second header, which tell its versions apart.
  private static let coreBytes: Int = 12
  private static let infoBytes: Int = 40
  private static let withAlphaMaskBytes: Int = 56
  private static let version4Bytes: Int = 108
  private static let knownBytes: Set<Int> = [
    coreBytes, infoBytes, 52, withAlphaMaskBytes, 64, version4Bytes, 124,
  ]
  /// Red, green, blue and alpha of plain 32-bit pixels.
  private static let usualMasks: [Int] = [0xff_0000, 0xff00, 0xff, 0xff00_0000]

  let size: PixelSize
  let isTopDown: Bool
  let pixelsOffset: Int
  var bitsPerPixel: Int
  private(set) var compression: Compression = .none
  /// Of red, green, blue and alpha. Empty when the pixels are laid out as usual.
  private var masks: [Int] = []
  /// Blue, green, red and a spare byte for each colour.
  private var palette: [UInt8] = []

  /// Rows are padded to four bytes.
  var rowBytes: Int { (size.width * bitsPerPixel + 31) / 32 * 4 }

  /// Plenty of text begins with "BM", so the second header's length must fit too, if the file has one.
  static func recognises(_ file: UnsafeRawBufferPointer) -> Bool {
    guard file.has("BM") else { return false }
    return file.number(at: fileHeaderBytes, bytes: 4, bigEndian: false).map(knownBytes.contains)
      ?? file.contains(0)
  }

  init(_ file: UnsafeRawBufferPointer) throws(ImageError) {
    func field(at offset: Int, bytes: Int = 4) throws(ImageError) -> Int {
      guard let value = file.number(at: offset, bytes: bytes, bigEndian: false) else { throw Self.cutShort }
      return value
    }
    pixelsOffset = try field(at: 10)
    let headerBytes = try field(at: Self.fileHeaderBytes)
    let isCore = headerBytes == Self.coreBytes
    let height = try isCore ? field(at: 20, bytes: 2) : Int(Int32(truncatingIfNeeded: field(at: 22)))
    size = PixelSize(width: try field(at: 18, bytes: isCore ? 2 : 4), height: abs(height))
    isTopDown = height < 0
    bitsPerPixel = try field(at: isCore ? 24 : 28, bytes: 2)

    let method = isCore ? 0 : try field(at: 30)
    guard let compression = Compression(rawValue: method) else {
      throw .unsupportedFormat("BMP with compression \(method)")
    }
    self.compression = compression
    guard compression.depths.contains(bitsPerPixel) else {
      throw .unsupportedFormat("BMP of \(bitsPerPixel) bits with compression \(method)")
    }
    if compression == .bitFields || compression == .alphaBitFields {
      let hasAlpha = compression == .alphaBitFields || headerBytes >= Self.withAlphaMaskBytes
      masks = try [field(at: 54), field(at: 58), field(at: 62), hasAlpha ? field(at: 66) : 0]
      // Screenshots often leave every alpha at 0. stb_image takes those for opaque, but only without masks.
      if bitsPerPixel == 32, masks == Self.usualMasks { masks = [] }
    }
    let paletteOffset = Self.fileHeaderBytes + headerBytes
    guard let colours = file.part(at: paletteOffset, count: pixelsOffset - paletteOffset) else {
      throw Self.cutShort
    }
    guard bitsPerPixel <= 8 else { return }
    let entryBytes = isCore ? 3 : 4
    for entry in 0..<min(colours.count / entryBytes, 1 << bitsPerPixel) {
      palette += colours[(entry * entryBytes)...].prefix(3)
      palette.append(0)
    }
    guard !palette.isEmpty else { throw .damaged("the BMP has no palette") }
  }

  /// The headers of an uncompressed version 4 file of the same pixels, with a colour for every index.
  var plainForm: [UInt8] {
    let paletteBytes = bitsPerPixel <= 8 ? 4 << bitsPerPixel : 0
    let paletteOffset = Self.fileHeaderBytes + Self.version4Bytes
    var bytes = [UInt8](repeating: 0, count: paletteOffset + paletteBytes)
    func set(_ value: Int, at offset: Int, bytes count: Int = 4) {
      for index in 0..<count { bytes[offset + index] = UInt8(truncatingIfNeeded: value >> (8 * index)) }
    }
    bytes.replaceSubrange(0..<2, with: "BM".utf8)
    set(paletteOffset + paletteBytes, at: 10)
    set(Self.version4Bytes, at: Self.fileHeaderBytes)
    set(size.width, at: 18)
    set(isTopDown ? -size.height : size.height, at: 22)
    set(1, at: 26, bytes: 2)  // planes
    set(bitsPerPixel, at: 28, bytes: 2)
    set((masks.isEmpty ? Compression.none : .bitFields).rawValue, at: 30)
    for (index, mask) in masks.enumerated() { set(mask, at: 54 + 4 * index) }
    bytes.replaceSubrange(paletteOffset..<paletteOffset + palette.count, with: palette)
    return bytes
  }
}

extension BMPHeader.Compression {
  /// The bits a pixel that it can go with.
  fileprivate var depths: [Int] {
    switch self {
    case .none: [1, 4, 8, 16, 24, 32]
    case .runLength8: [8]
    case .runLength4: [4]
    case .bitFields, .alphaBitFields: [16, 32]
    }
  }
}
