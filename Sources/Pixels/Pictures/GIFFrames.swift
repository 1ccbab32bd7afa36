import CPictures

/// Reads a GIF's frames through giflib, each laid over those before it as an animation shows them.
final class GIFFrames: PageSource {
  private enum Position {
    case frame(GraphicsControlBlock)
    case damaged(ImageError)
    case end
  }

  /// The first row and the step of each pass of an interlaced frame.
  private static let interlacedPasses: [(first: Int, step: Int)] = [(0, 8), (4, 8), (2, 4), (1, 2)]

  private let gif: UnsafeMutablePointer<GifFileType>
  /// The bytes that giflib has yet to read. It keeps this address.
  private let unread: UnsafeMutablePointer<UnsafeRawBufferPointer>
  private var position: Position = .end
  /// What the next frame is drawn on, in opaque RGBA.
  private var backdrop: Image?

  init(_ file: UnsafeRawBufferPointer) throws(ImageError) {
    let unread = UnsafeMutablePointer<UnsafeRawBufferPointer>.allocate(capacity: 1)
    unread.initialize(to: file)
    var status: Int32 = 0
    guard let gif = DGifOpen(unread, { supply($1, count: $2, for: $0) }, &status) else {
      unread.deallocate()
      throw Self.damage(status)
    }
    self.gif = gif
    self.unread = unread
    advance()
    if case .end = position { position = .damaged(.damaged("the GIF has no frame")) }
  }

  deinit {
    DGifCloseFile(gif, nil)
    unread.deallocate()
  }

  var hasPage: Bool {
    if case .end = position { false } else { true }
  }

  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image {
    let frame = try nextFrame(within: &budget)
    return try Image(flattening: frame.size, as: format) { view in frame.withView { $0.copy(to: view) } }
  }

  /// Later frames are drawn over this one, so it is decoded all the same.
  func skipPage(within budget: inout PixelBudget) throws(ImageError) { _ = try nextFrame(within: &budget) }

  /// No frame can be found beyond a damaged one.
  private func nextFrame(within budget: inout PixelBudget) throws(ImageError) -> Image {
    let current = position
    position = .end
    switch current {
    case .frame(let control):
      let frame = try decodeFrame(control, within: &budget)
      advance()
      return frame
    case .damaged(let error): throw error
    case .end: throw .damaged("the GIF has no more frames")
    }
  }

  private func decodeFrame(_ control: GraphicsControlBlock, within budget: inout PixelBudget)
    throws(ImageError)
    -> Image
  {
    try check(DGifGetImageDesc(gif))
    let place = gif.pointee.Image
    try budget.check(place.size)
    // Some writers declare a screen that is smaller than the first frame.
    let size =
      backdrop?.size
      ?? PixelSize(
        width: Int(max(gif.pointee.SWidth, place.Left + place.Width)),
        height: Int(max(gif.pointee.SHeight, place.Top + place.Height)))
    try budget.charge(size.area > place.size.area ? size : place.size)
    let before = backdrop ?? Image(size: size, format: .rgba) { $0.fill(0) }
    var frame = before
    try frame.withMutableView { view throws(ImageError) in
      try draw(place, on: view.clipped(to: place), transparent: Int(control.TransparentColor))
    }
    backdrop = control.DisposalMode == DISPOSE_PREVIOUS ? before : frame
    if control.DisposalMode == DISPOSE_BACKGROUND {
      backdrop?.withMutableView { $0.clipped(to: place).fill(0) }
    }
    return frame
  }

  private func draw(_ place: GifImageDesc, on view: PixelView, transparent: Int) throws(ImageError) {
    guard let map = (place.ColorMap ?? gif.pointee.SColorMap)?.pointee else {
      throw .damaged("the GIF has no palette")
    }
    let palette = UnsafeBufferPointer(start: map.Colors, count: Int(map.ColorCount))
    var line = [GifPixelType](repeating: 0, count: Int(place.Width))
    for pass in place.Interlace ? Self.interlacedPasses : [(0, 1)] {
      for y in stride(from: pass.first, to: Int(place.Height), by: pass.step) {
        try check(DGifGetLine(gif, &line, place.Width))
        guard y < view.height else { continue }
        for x in 0..<view.width where Int(line[x]) != transparent && Int(line[x]) < palette.count {
          let colour = palette[Int(line[x])]
          let pixel = view.row(y) + 4 * x
          pixel[0] = colour.Red
          pixel[1] = colour.Green
          pixel[2] = colour.Blue
          pixel[3] = 255
        }
      }
    }
  }

  private func advance() {
    do {
      position = try findFrame()
    } catch {
      position = .damaged(error)
    }
  }

  /// Reads up to the next frame's descriptor. A file may end without its trailer.
  private func findFrame() throws(ImageError) -> Position {
    var control = GraphicsControlBlock(
      DisposalMode: DISPOSAL_UNSPECIFIED, UserInputFlag: false, DelayTime: 0,
      TransparentColor: NO_TRANSPARENT_COLOR)
    while !unread.pointee.isEmpty {
      var record = UNDEFINED_RECORD_TYPE
      try check(DGifGetRecordType(gif, &record))
      if record == IMAGE_DESC_RECORD_TYPE { return .frame(control) }
      guard record == EXTENSION_RECORD_TYPE else { break }
      var code: Int32 = 0
      var block: UnsafeMutablePointer<GifByteType>?
      try check(DGifGetExtension(gif, &code, &block))
      // A block begins with its length.
      if code == GRAPHICS_EXT_FUNC_CODE, let block { DGifExtensionToGCB(Int(block[0]), block + 1, &control) }
      while block != nil { try check(DGifGetExtensionNext(gif, &block)) }
    }
    return .end
  }

  private func check(_ status: Int32) throws(ImageError) {
    guard status == GIF_OK else { throw Self.damage(gif.pointee.Error) }
  }

  private static func damage(_ code: Int32) -> ImageError {
    guard code != D_GIF_ERR_READ_FAILED else { return .damaged("the GIF is cut short or corrupt") }
    return .damaged("GIF: " + (GifErrorString(code).map { String(cString: $0) } ?? "the data is corrupt"))
  }
}

/// giflib's input function.
private func supply(
  _ target: UnsafeMutablePointer<GifByteType>?, count: Int32, for gif: UnsafeMutablePointer<GifFileType>?
)
  -> Int32
{
  guard let unread = gif?.pointee.UserData?.assumingMemoryBound(to: UnsafeRawBufferPointer.self) else {
    return 0
  }
  let bytes = UnsafeRawBufferPointer(rebasing: unread.pointee.prefix(max(0, Int(count))))
  UnsafeMutableRawBufferPointer(start: target, count: bytes.count).copyMemory(from: bytes)
  unread.pointee = UnsafeRawBufferPointer(rebasing: unread.pointee.dropFirst(bytes.count))
  return Int32(bytes.count)
}

extension GifImageDesc {
  fileprivate var size: PixelSize { PixelSize(width: Int(Width), height: Int(Height)) }
}

extension PixelView {
  /// The part of the screen that a frame covers, which may be empty.
  fileprivate func clipped(to place: GifImageDesc) -> PixelView {
    cropped(
      x: (Int(place.Left)..<Int(place.Left + place.Width)).clamped(to: 0..<width),
      y: (Int(place.Top)..<Int(place.Top + place.Height)).clamped(to: 0..<height))
  }
}
