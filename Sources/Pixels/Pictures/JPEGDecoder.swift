import CImaging
import Glibc

/// Decodes JPEG through libturbojpeg, which also supplies the Huffman tables that webcams leave out.
public final class JPEGDecoder {
  /// Words from the warnings that cost no pixels. The library's error code cannot tell, because it still
  /// says "warning" when a fatal error has followed one.
  private static let harmlessWarnings: [String] = [
    "extraneous bytes", "unknown JFIF revision", "Unknown Adobe color transform", "Invalid SOS parameters",
    "Inconsistent progression sequence",
  ]

  private struct Header {
    let size: PixelSize
    let sampling: Int32
    let colorSpace: Int32

    var isCMYK: Bool { colorSpace == TJCS_CMYK.rawValue || colorSpace == TJCS_YCCK.rawValue }

    var planarEncoding: RawFrame.Encoding? {
      // The library pads the luma of an odd size, for which a caller's view has no room.
      guard colorSpace == TJCS_YCbCr.rawValue, size.width.isMultiple(of: 2), size.height.isMultiple(of: 2)
      else { return nil }
      return switch Int(sampling) {
      case Int(TJSAMP_420.rawValue): .yuv420
      case Int(TJSAMP_422.rawValue): .yuv422
      case Int(TJSAMP_444.rawValue): .yuv444
      default: nil
      }
    }
  }

  private var handle: tjhandle? = tjInitDecompress()
  private let repairSpace: Scratch<UInt8> = Scratch()

  public init() {}

  deinit { tjDestroy(handle) }

  /// The size that the header declares.
  public func size(of file: UnsafeRawBufferPointer) throws(ImageError) -> PixelSize {
    try header(of: file).size
  }

  func decode(_ file: UnsafeRawBufferPointer, as format: PixelFormat) throws(ImageError) -> Image {
    let header = try header(of: file)
    let size = header.size
    guard header.isCMYK else {
      return try Image(size: size, format: format) { view throws(ImageError) in try decode(file, into: view) }
    }
    return try Image(flattening: size, as: format) { view throws(ImageError) in
      try decompress(file, into: view, as: TJPF_CMYK)
      // Inks are stored inverted, as Adobe's programs write them, so each is the light that it lets pass.
      for pixel in stride(from: view.base, to: view.row(view.height), by: 4) {
        for channel in 0..<3 { pixel[channel] = UInt8(Int(pixel[channel]) * Int(pixel[3]) / 255) }
        pixel[3] = 255
      }
    }
  }

  func decode(_ file: UnsafeRawBufferPointer, into view: PixelView) throws(ImageError) {
    _ = try header(of: file, expecting: view.size)
    try decompress(file, into: view, as: view.format == .gray ? TJPF_GRAY : TJPF_RGBA)
  }

  /// Decodes as far as Y, U and V, which leaves out the work on colour.
  /// Nil, with nothing written, for a kind of JPEG that has no such planes.
  func decodePlanes(_ file: UnsafeRawBufferPointer, luma: PixelView, chromaSpace: Scratch<UInt8>)
    throws(ImageError) -> PlanarFrame?
  {
    guard let encoding = try header(of: file, expecting: luma.size).planarEncoding else { return nil }
    let planar = PlanarFrame(encoding, colorimetry: .init(isFullRange: true), luma: luma, space: chromaSpace)
    var planes: [UnsafeMutablePointer<UInt8>?] = [luma.base, planar.chroma?.u.base, planar.chroma?.v.base]
    var strides: [Int32] = [luma.stride32, planar.chroma?.u.stride32 ?? 0, planar.chroma?.v.stride32 ?? 0]
    try decompress(file) { whole in
      tjDecompressToYUVPlanes(
        handle, whole.start, UInt(whole.count), &planes, luma.width32, &strides, luma.height32,
        TJFLAG_LIMITSCANS)
    }
    return planar
  }

  /// Decodes at an eighth of the size, which takes only each block's DC coefficient.
  func decodeThumbnail(_ file: UnsafeRawBufferPointer, size: PixelSize, space: Scratch<UInt8>)
    throws(ImageError) -> Thumbnail
  {
    _ = try header(of: file, expecting: size)
    let side = Thumbnail.blockSide
    let blocks = space.view(
      PixelSize(width: (size.width + side - 1) / side, height: (size.height + side - 1) / side))
    try decompress(file, into: blocks, as: TJPF_GRAY)
    return Thumbnail(blocks: blocks, ofPictureSized: size)
  }

  private func header(of file: UnsafeRawBufferPointer, expecting size: PixelSize) throws(ImageError) -> Header
  {
    let header = try header(of: file)
    guard header.size == size else { throw .damaged("the JPEG is \(header.size), not \(size)") }
    return header
  }

  private func header(of file: UnsafeRawBufferPointer) throws(ImageError) -> Header {
    var (width, height, sampling, space): (Int32, Int32, Int32, Int32) = (0, 0, -1, -1)
    let status = tjDecompressHeader3(handle, file.start, UInt(file.count), &width, &height, &sampling, &space)
    // A warning, or chroma sampling that has no name, fails this call and still yields the size.
    guard width > 0 else { throw startOver(after: status == 0 ? "the JPEG has no picture" : message) }
    let size = PixelSize(width: Int(width), height: Int(height))
    try Image.check(size)
    return Header(size: size, sampling: sampling, colorSpace: space)
  }

  private func decompress(_ file: UnsafeRawBufferPointer, into view: PixelView, as format: TJPF)
    throws(ImageError)
  {
    try decompress(file) { whole in
      tjDecompress2(
        handle, whole.start, UInt(whole.count), view.base, view.width32, view.stride32, view.height32,
        format.rawValue, TJFLAG_FASTUPSAMPLE | TJFLAG_LIMITSCANS)
    }
  }

  /// Runs one of the library's decoding calls on the file, and judges the status that it returns.
  private func decompress(_ file: UnsafeRawBufferPointer, with call: (UnsafeRawBufferPointer) -> Int32)
    throws(ImageError)
  {
    let repaired = JPEGSegments.addingEndMarker(to: file, in: repairSpace)
    let status = call(repaired ?? file)
    guard status != 0 else { return }
    let message = message
    guard Self.harmlessWarnings.contains(where: { strstr(message, $0) != nil }) else {
      throw startOver(after: message)
    }
    // Only the first warning is kept, so a harmless one can hide that the data ran out. One about the
    // end marker comes after all the data, and hides nothing.
    guard repaired == nil || strstr(message, "before marker 0xd9") != nil else {
      throw startOver(after: "the JPEG is cut short")
    }
  }

  /// A handle that failed inside a header stays there and refuses every later picture. It would also
  /// lend the damaged picture's Huffman tables to those that have none.
  private func startOver(after fault: String) -> ImageError {
    tjDestroy(handle)
    handle = tjInitDecompress()
    return .damaged(fault)
  }

  private var message: String { String(cString: tjGetErrorStr2(handle)) }
}
