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

  private var handle: tjhandle? = tjInitDecompress()
  private let repairSpace: Scratch<UInt8> = Scratch()

  public init() {}

  deinit { tjDestroy(handle) }

  /// The size that the header declares.
  public func size(of file: UnsafeRawBufferPointer) throws(ImageError) -> PixelSize {
    try header(of: file).size
  }

  func decode(_ file: UnsafeRawBufferPointer, as format: PixelFormat) throws(ImageError) -> Image {
    let (size, isCMYK) = try header(of: file)
    guard isCMYK else {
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
    let found = try size(of: file)
    guard found == view.size else { throw .damaged("the JPEG is \(found), not \(view.size)") }
    try decompress(file, into: view, as: view.format == .gray ? TJPF_GRAY : TJPF_RGBA)
  }

  private func header(of file: UnsafeRawBufferPointer) throws(ImageError) -> (size: PixelSize, isCMYK: Bool) {
    var (width, height, sampling, space): (Int32, Int32, Int32, Int32) = (0, 0, 0, 0)
    let status = tjDecompressHeader3(handle, file.start, UInt(file.count), &width, &height, &sampling, &space)
    // A warning, or chroma sampling that has no name, fails this call and still yields the size.
    guard width > 0 else { throw startOver(after: status == 0 ? "the JPEG has no picture" : message) }
    let size = PixelSize(width: Int(width), height: Int(height))
    try Image.check(size)
    return (size, space == TJCS_CMYK.rawValue || space == TJCS_YCCK.rawValue)
  }

  private func decompress(_ file: UnsafeRawBufferPointer, into view: PixelView, as format: TJPF)
    throws(ImageError)
  {
    let repaired = JPEGSegments.addingEndMarker(to: file, in: repairSpace)
    let whole = repaired ?? file
    let status = tjDecompress2(
      handle, whole.start, UInt(whole.count), view.base, view.width32, view.stride32, view.height32,
      format.rawValue, TJFLAG_FASTUPSAMPLE | TJFLAG_LIMITSCANS)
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
