import CDocuments
import CImaging
import Pixels

/// Draws the pages of a PDF through Poppler, as a viewer shows them: cropped, turned, and with their annotations.
final class PDFPages: PageSource {
  private(set) var nominalSize: PixelSize?
  private(set) var omission: (any Error)?

  private let document: Handle
  private let count: Int32
  private var taken: Int32 = 0

  init(_ file: UnsafeRawBufferPointer) throws {
    guard !PDFEnding.isCutShort(file) else { throw ImageError.damaged("the PDF is cut short") }
    let bytes = Poppler.borrowBytes(file.baseAddress, file.count)
    defer { Poppler.releaseBytes(bytes) }
    var error: UnsafeMutablePointer<CPopplerError>?
    guard let opened = Poppler.open(bytes, nil, &error) else {
      defer { if let error { Poppler.freeError(error) } }
      if error?.pointee.code == Poppler.encryptedError { throw DocumentError.locked }
      throw ImageError.damaged(
        "PDF: " + (error.map { String(cString: $0.pointee.message) } ?? "it cannot be opened"))
    }
    document = opened
    count = Poppler.pageCount(opened)
    guard count > 0 else { throw ImageError.damaged("the PDF has no pages") }
  }

  deinit { Poppler.release(document) }

  var hasPage: Bool { taken < count }

  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image {
    let page = try takePage()
    defer { Poppler.release(page) }
    let layout = try admit(page, within: &budget)
    nominalSize = layout.nominalSize
    let colours = try Image(size: layout.drawnSize, format: .rgba) { view throws(ImageError) in
      try Self.draw(page, scale: layout.scale, on: view)
    }
    omission = Poppler.omission.withLock { $0 }
    if format == .rgba { return colours }
    return Image(size: colours.size, format: format) { grey in colours.withView { $0.copy(to: grey) } }
  }

  func skipPage(within budget: inout PixelBudget) throws(ImageError) {
    let page = try takePage()
    defer { Poppler.release(page) }
    _ = try admit(page, within: &budget)
  }

  private func takePage() throws(ImageError) -> Handle {
    taken += 1
    guard let page = Poppler.page(document, taken - 1) else {
      throw .damaged("PDF: the page cannot be found")
    }
    return page
  }

  private func admit(_ page: Handle, within budget: inout PixelBudget) throws(ImageError) -> PDFLayout {
    var width = 0.0
    var height = 0.0
    Poppler.pageSize(page, &width, &height)
    let layout = try PDFLayout(width: width, height: height, maxPixels: budget.page)
    try budget.charge(layout.drawnSize)
    return layout
  }

  private static func draw(_ page: Handle, scale: Double, on view: PixelView) throws(ImageError) {
    let width = Int32(view.width)
    let height = Int32(view.height)
    let stride = Int32(view.stride)
    view.fill(0)
    Poppler.brokenStream.withLock { $0 = nil }
    Poppler.omission.withLock { $0 = nil }
    let surface = Cairo.surface(view.base, Cairo.argb32, width, height, stride)
    let ink = Cairo.context(surface)
    Cairo.scale(ink, scale, scale)
    Poppler.render(page, ink)
    let status = Cairo.status(ink)
    Cairo.destroy(ink)

    // The paper goes in last, so that blend modes do not act on it.
    let paper = Cairo.context(surface)
    Cairo.setOperator(paper, Cairo.beneath)
    Cairo.setColour(paper, 1, 1, 1)
    Cairo.paint(paper)
    Cairo.destroy(paper)
    Cairo.destroySurface(surface)

    if let fault = Poppler.brokenStream.withLock({ $0 }) { throw .damaged("PDF: \(fault)") }
    guard status == 0 else { throw .damaged("PDF: " + String(cString: Cairo.describe(status))) }
    ARGBToABGR(view.base, stride, view.base, stride, width, height)
  }
}
