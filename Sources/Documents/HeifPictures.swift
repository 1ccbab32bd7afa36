import CDocuments
import Pixels

/// Reads the pictures of a HEIC or AVIF file through libheif, which also crops, turns and mirrors them as the file
/// says. Thumbnails, tiles, gain maps and depth maps are not pages.
final class HeifPictures: PageSource {
  private let format: DocumentFormat
  private let context: Handle = Heif.makeContext()
  private var remaining: ArraySlice<UInt32> = []

  init(_ file: UnsafeRawBufferPointer, format: DocumentFormat) throws(ImageError) {
    self.format = format
    try check(Heif.read(context, file.baseAddress, file.count, nil))
    let count = Heif.pictureCount(context)
    guard count > 0 else { throw .damaged("the \(format.rawValue) file holds no still picture") }
    var ids = [UInt32](repeating: 0, count: Int(count))
    _ = Heif.listPictures(context, &ids, count)
    remaining = ids[...]
  }

  deinit { Heif.freeContext(context) }

  var hasPage: Bool { !remaining.isEmpty }

  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image {
    let picture = try takePicture()
    defer { Heif.releasePicture(picture) }
    try budget.charge(Self.size(of: picture))
    var pixels: Handle?
    defer { Heif.releasePixels(pixels) }
    try check(Heif.decode(picture, &pixels, Heif.rgb, Heif.interleavedRGBA, nil))

    let channel = Heif.interleavedChannel
    let size = PixelSize(width: Int(Heif.width(pixels, channel)), height: Int(Heif.height(pixels, channel)))
    // The coded picture need not be as large as the file has said.
    try budget.check(size)
    var stride: Int32 = 0
    guard let base = Heif.plane(pixels, channel, &stride) else { throw damage("it gave no pixels") }
    let decoded = PixelView(base, size: size, format: .rgba, stride: Int(stride))
    decoded.flatten(isPremultiplied: Heif.isPremultiplied(picture) != 0)
    return Image(size: size, format: format) { decoded.copy(to: $0) }
  }

  func skipPage(within budget: inout PixelBudget) throws(ImageError) {
    let picture = try takePicture()
    defer { Heif.releasePicture(picture) }
    try budget.charge(Self.size(of: picture))
  }

  private func takePicture() throws(ImageError) -> Handle? {
    var picture: Handle?
    try check(Heif.picture(context, remaining.removeFirst(), &picture))
    return picture
  }

  private static func size(of picture: Handle?) -> PixelSize {
    PixelSize(width: Int(Heif.pictureWidth(picture)), height: Int(Heif.pictureHeight(picture)))
  }

  private func check(_ error: CHeifError) throws(ImageError) {
    if error.code != 0 { throw damage(error.message.map { String(cString: $0) } ?? "error \(error.code)") }
  }

  private func damage(_ fault: String) -> ImageError {
    .damaged("\(format.rawValue): \(fault.prefix { !$0.isNewline })")
  }
}
