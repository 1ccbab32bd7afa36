import CPictures

/// Reads the pages of a TIFF or BigTIFF file through libtiff.
final class TIFFPages: PageSource {
  private enum Position {
    case page
    case damaged(ImageError)
    case end
  }

  /// CMYK and alpha at 16 bits, for a page that is one strip.
  private static let mostBytesPerPixel: Int = 10
  /// For libtiff's tables and buffers, however small the pages.
  private static let leastAllocation: Int = 1 << 20
  /// A fax's 204×98 dpi is made square and its 204×196 is near enough. Beyond these, the fields are nonsense.
  private static let stretches: ClosedRange<Float> = 1.2...4.5
  /// Thumbnails and masks cost no pixels, so only this bounds a run of them.
  private static let mostCopiesOfAPage: Int = 32

  private let file: TIFFFile
  private var position: Position = .page

  init(_ bytes: UnsafeRawBufferPointer, pagePixels: Int) throws(ImageError) {
    file = try TIFFFile(bytes, maxAllocation: max(Self.leastAllocation, pagePixels * Self.mostBytesPerPixel))
  }

  var hasPage: Bool {
    if case .end = position { false } else { true }
  }

  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image {
    defer { advance() }
    let fields = try admitPage(within: &budget)
    let stored = try Image(flattening: fields.size, as: format) { view throws(ImageError) in
      try decode(fields, into: view)
    }
    let orientation = EXIF.correction(for: Int(fields.orientation)) ?? .upright
    return stored.enlarged(to: Self.sizeInSquarePixels(fields)).turned(orientation)
  }

  func skipPage(within budget: inout PixelBudget) throws(ImageError) {
    defer { advance() }
    _ = try admitPage(within: &budget)
  }

  private func admitPage(within budget: inout PixelBudget) throws(ImageError) -> CPicturesTIFFFields {
    if case .damaged(let error) = position { throw error }
    let fields = file.fields
    try budget.check(fields.size)
    try budget.check(fields.blockSize)
    try budget.charge(Self.sizeInSquarePixels(fields))
    return fields
  }

  /// Moves to the next directory that is a page of its own.
  private func advance() {
    guard case .page = position else {
      position = .end
      return
    }
    let page = file.fields
    for _ in 0..<Self.mostCopiesOfAPage {
      guard TIFFLastDirectory(file.handle) == 0 else {
        position = .end
        return
      }
      file.forgetComplaints()
      guard TIFFReadDirectory(file.handle) != 0 else {
        position = .damaged(file.damage(otherwise: "the list of pages is broken"))
        return
      }
      if !Self.isCopy(file.fields, of: page) { return }
    }
  }

  /// Whether a directory holds a thumbnail or a mask. Some writers flag whole pages as reduced.
  private static func isCopy(_ fields: CPicturesTIFFFields, of page: CPicturesTIFFFields) -> Bool {
    let isReduced = fields.subfile_type & UInt32(FILETYPE_REDUCEDIMAGE) != 0
    let isSmaller = fields.width < page.width && fields.height < page.height
    return (isReduced && isSmaller) || Int32(fields.photometric) == PHOTOMETRIC_MASK
  }

  private static func sizeInSquarePixels(_ fields: CPicturesTIFFFields) -> PixelSize {
    var size = fields.size
    let tallness = fields.x_resolution / fields.y_resolution
    if stretches.contains(tallness) { size.height = Int((Float(size.height) * tallness).rounded()) }
    if stretches.contains(1 / tallness) { size.width = Int((Float(size.width) / tallness).rounded()) }
    return size
  }

  private func decode(_ fields: CPicturesTIFFFields, into view: PixelView) throws(ImageError) {
    guard TIFFIsCODECConfigured(fields.compression) != 0 else {
      throw .unsupportedFormat("TIFF with compression \(fields.compression)")
    }
    file.forgetComplaints()
    if let samples = TIFFSamples(fields) {
      try samples.decode(file, into: view)
    } else {
      try decodeAsRGBA(fields, into: view)
    }
    // Group 3 begins afresh on each line, and received faxes often have a few bad ones.
    let complaints = file.complaints
    let isGroup3 = Int32(fields.compression) == COMPRESSION_CCITTFAX3
    if let fault = isGroup3 ? complaints.endOfFile : complaints.error ?? complaints.earlyEnd {
      throw .damaged("TIFF: \(fault)")
    }
  }

  private func decodeAsRGBA(_ fields: CPicturesTIFFFields, into view: PixelView) throws(ImageError) {
    // The size that libtiff's manual gives for this message.
    var refusal = [CChar](repeating: 0, count: 1024)
    guard TIFFRGBAImageOK(file.handle, &refusal) != 0 else {
      let reason = String(
        decoding: refusal.prefix { $0 != 0 }.map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
      throw .unsupportedFormat("this kind of TIFF (\(reason))")
    }
    view.fill(255)
    let raster = UnsafeMutableRawPointer(view.base).assumingMemoryBound(to: UInt32.self)
    // libtiff can flip and not turn, so it is asked for the rows as they are stored.
    guard
      TIFFReadRGBAImageOriented(
        file.handle, fields.width, fields.height, raster, Int32(fields.orientation), 1) != 0
    else { throw file.damage(otherwise: "the pixels are cut short or corrupt") }
    view.flatten(isPremultiplied: true)
  }
}
