/// One format's way through the pages of a file.
package protocol PageSource: AnyObject {
  /// Whether a page follows those taken so far. A page whose place in the file is damaged counts.
  var hasPage: Bool { get }
  /// The size in which places on the page last taken are given, where that need not be the size of its image.
  var nominalSize: PixelSize? { get }
  /// What the image of the page last taken lacks, if that may have held a code.
  var omission: (any Error)? { get }
  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image
  /// Passes over a page at the least cost, but charges for it as `nextPage` does.
  func skipPage(within budget: inout PixelBudget) throws(ImageError)
}

extension PageSource {
  package var nominalSize: PixelSize? { nil }
  package var omission: (any Error)? { nil }
}

/// Bounds the work on one file, since a few bytes can declare any number of pixels.
package struct PixelBudget {
  /// Holds 1,000 fax pages, or 450 pages of A4 at 300 dpi.
  package static let standard: PixelBudget = PixelBudget(page: Image.maxPixels, file: 4_000_000_000)

  package let page: Int
  private let file: Int
  private var spent: Int = 0

  /// The most pixels in one page, and in all of them.
  package init(page: Int, file: Int) {
    self.page = page
    self.file = file
  }

  var isExhausted: Bool { spent > file }

  package func check(_ size: PixelSize) throws(ImageError) {
    try Image.check(size)
    guard size.area <= page else { throw .tooLarge(size) }
  }

  package mutating func charge(_ size: PixelSize) throws(ImageError) {
    try check(size)
    spent += size.area
    if isExhausted { throw .tooLong("\(file / 1_000_000) megapixels") }
  }
}

/// Decodes a picture file page by page. An animation's frames are its pages, and most files have one.
///
/// A page is as a viewer shows it: turned as its orientation says, with square pixels, and laid on a backdrop
/// where it is transparent. A damaged page throws, and the pages after it can still be read where the
/// format allows.
package final class PageReader {
  package static let maxPages: Int = 1000

  /// The number of the page last taken, from 1.
  package private(set) var number: Int = 0

  private let source: any PageSource
  private var budget: PixelBudget
  private let reopen: () -> PageReader?
  /// Follows behind, so that a second look at every page still takes one pass through the file.
  private lazy var follower: PageReader? = reopen()

  /// The bytes must outlive the reader.
  package init(_ file: UnsafeRawBufferPointer, budget: PixelBudget = .standard) throws(ImageError) {
    self.budget = budget
    reopen = { try? PageReader(file, budget: budget) }
    switch PictureFormat(of: file) {
    case .tiff: source = try TIFFPages(file, pagePixels: budget.page)
    case .gif: source = try GIFFrames(file)
    case .bmp:
      source = OnlyPage { format throws(ImageError) in try BMP.decode(file, as: format, within: budget) }
    case .pnm: source = PNMPages(file)
    case .png: source = APNGFrames(file) ?? JoinedPictures(file)
    case .webp:
      source = OnlyPage(exif: WebP.exif(in: file)) { format throws(ImageError) in
        try WebP.decode(file, as: format)
      }
    case .jpeg: source = JoinedPictures(file)
    case nil:
      throw file.isEmpty
        ? .damaged("the file is empty") : .unsupportedFormat(PictureFormat.otherName(of: file))
    }
  }

  /// For a format that another module reads. `open` begins the file anew at each call.
  package init(budget: PixelBudget = .standard, open: @escaping () throws -> any PageSource) throws {
    self.budget = budget
    reopen = { try? PageReader(budget: budget, open: open) }
    source = try open()
  }

  /// See ``PageSource/nominalSize``.
  package var nominalSize: PixelSize? { source.nominalSize }

  /// See ``PageSource/omission``.
  package var omission: (any Error)? { source.omission }

  /// False after the last page, and after the one that a limit has refused.
  package var hasPage: Bool { source.hasPage && number <= Self.maxPages && !budget.isExhausted }

  /// The number of the page last taken, or nil if the file has no other.
  package var numberAmongSeveral: Int? { number > 1 || source.hasPage ? number : nil }

  package func nextPage(as format: PixelFormat = .gray) throws(ImageError) -> Image {
    guard hasPage else { throw .damaged("it has no page \(number + 1)") }
    number += 1
    guard number <= Self.maxPages else { throw .tooLong("\(Self.maxPages) pages") }
    return try source.nextPage(as: format, within: &budget)
  }

  /// The page last taken once more, as RGBA. It can be had once.
  package func lastPageInColour() -> Image? {
    guard let follower, follower.number < number else { return nil }
    follower.skip(to: number)
    return try? follower.nextPage(as: .rgba)
  }

  /// Passes over the pages before this one, damaged or not.
  package func skip(to page: Int) {
    while hasPage, number + 1 < page {
      number += 1
      try? source.skipPage(within: &budget)
    }
  }
}

extension ImageError {
  /// Not a case of its own, which would break programs that switch over the cases.
  fileprivate static func tooLong(_ limit: String) -> ImageError {
    .unsupportedFormat(PictureFormat.overLimit + limit)
  }
}

private final class OnlyPage: PageSource {
  private(set) var hasPage: Bool = true
  private let orientation: Orientation
  private let decode: (PixelFormat) throws(ImageError) -> Image

  init(exif: UnsafeRawBufferPointer? = nil, decode: @escaping (PixelFormat) throws(ImageError) -> Image) {
    orientation = exif.flatMap(EXIF.orientation) ?? .upright
    self.decode = decode
  }

  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image {
    hasPage = false
    return try decode(format).turned(orientation)
  }

  func skipPage(within budget: inout PixelBudget) { hasPage = false }
}
