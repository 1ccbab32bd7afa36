/// Reads PNG or JPEG pictures that follow one another in a file, as `pdftoppm` and `ffmpeg` write them to a pipe.
final class JoinedPictures: PageSource {
  /// What the first picture of some bytes says of itself, before it is decoded.
  private struct Outline {
    let size: PixelSize?
    /// Nil if it is cut short.
    let length: Int?
    let exif: UnsafeRawBufferPointer?
  }

  /// What says that the pictures after a photo belong to it, as a phone's previews, gain maps and depth maps do:
  /// a segment of Multi-Picture Format, in either byte order, or a list in its XMP.
  private static let attachmentMarks: [String] = ["MPF\0II*\0", "MPF\0MM\0*", "Container:Directory"]

  private var rest: UnsafeRawBufferPointer?

  init(_ file: UnsafeRawBufferPointer) { rest = file }

  var hasPage: Bool { rest != nil }

  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image {
    let (picture, exif) = try takePicture(within: &budget)
    let stored =
      PictureFormat(of: picture) == .png
      ? try PNG.decode(picture, as: format) : try JPEGDecoder().decode(picture, as: format)
    return stored.turned(exif.flatMap(EXIF.orientation) ?? .upright)
  }

  func skipPage(within budget: inout PixelBudget) throws(ImageError) { _ = try takePicture(within: &budget) }

  private func takePicture(within budget: inout PixelBudget) throws(ImageError)
    -> (picture: UnsafeRawBufferPointer, exif: UnsafeRawBufferPointer?)
  {
    guard let bytes = rest else { throw .damaged("the file has no more pictures") }
    let outline = PictureFormat(of: bytes) == .png ? Self.outline(ofPNG: bytes) : Self.outline(ofJPEG: bytes)
    let picture = UnsafeRawBufferPointer(rebasing: bytes.prefix(outline.length ?? bytes.count))
    rest = Self.picture(in: bytes, from: picture.count)
    if rest != nil, Self.hasAttachments(picture) { rest = nil }
    // A missing or impossible size gets its error from the decoder, which knows whether the header is damaged.
    if let size = outline.size, (try? Image.check(size)) != nil { try budget.charge(size) }
    return (picture, outline.exif)
  }

  /// Zeros may fill the gap. Anything else that is no picture is a writer's trailer.
  private static func picture(in bytes: UnsafeRawBufferPointer, from offset: Int) -> UnsafeRawBufferPointer? {
    let following = UnsafeRawBufferPointer(rebasing: bytes[offset...].drop { $0 == 0 })
    return [.png, .jpeg].contains(PictureFormat(of: following)) ? following : nil
  }

  private static func hasAttachments(_ picture: UnsafeRawBufferPointer) -> Bool {
    attachmentMarks.contains { mark in
      let first = mark.utf8.first
      return picture.indices.contains { picture[$0] == first && picture.has(mark, at: $0) }
    }
  }

  private static func outline(ofPNG bytes: UnsafeRawBufferPointer) -> Outline {
    let chunks = PNGChunks(bytes)
    return Outline(
      size: chunks.first { $0.type == "IHDR" }.flatMap { PixelSize(pngFields: $0.data) },
      length: chunks.first { $0.type == "IEND" }?.end, exif: PNG.exif(in: bytes))
  }

  private static func outline(ofJPEG bytes: UnsafeRawBufferPointer) -> Outline {
    let segments = JPEGSegments(bytes)
    return Outline(
      size: try? JPEGDecoder().size(of: bytes), length: segments.length, exif: segments.exif)
  }
}
