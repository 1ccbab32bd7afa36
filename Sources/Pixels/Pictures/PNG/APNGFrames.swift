/// Reads an animated PNG's frames, each laid over those before it as an animation shows them. libpng knows no
/// animation, so it gets each frame as a PNG of its own.
final class APNGFrames: PageSource {
  /// An `fcTL` chunk: where a frame goes, and how.
  private struct FrameControl {
    /// What becomes of the frame's place before the next is drawn.
    enum Disposal: UInt8 { case keep, clear, restore }

    var size: PixelSize
    var left: Int = 0
    var top: Int = 0
    var disposal: Disposal = .restore
    /// Whether what is there shows through the frame's transparent pixels.
    var blends: Bool = false
  }

  private static let controlBytes: Int = 26
  /// An `IHDR` begins with the size, and an `fdAT` with a sequence number.
  private static let sizeBytes: Int = 8
  private static let sequenceBytes: Int = 4

  private(set) var hasPage: Bool = true
  private let header: UnsafeRawBufferPointer
  private let size: PixelSize
  private let orientation: Orientation
  /// Those that every frame needs for its colours, encoded.
  private let paletteChunks: [UInt8]
  private var chunks: PNGChunks
  /// The next frame's `fcTL`. A first picture that has none is no part of the animation, but is a page.
  private var control: UnsafeRawBufferPointer?
  /// What the next frame is drawn on, in opaque RGBA.
  private var backdrop: Image?

  /// Nil for a PNG that is not animated.
  init?(_ file: UnsafeRawBufferPointer) {
    chunks = PNGChunks(file)
    guard let first = chunks.next(), let size = PixelSize(pngFields: first.data) else { return nil }
    var isAnimated = false
    var palette: [String: [UInt8]] = [:]
    var ahead = chunks
    while let chunk = ahead.next(), chunk.type != "IDAT" {
      if chunk.type == "acTL" { isAnimated = true }
      if chunk.type == "fcTL" { control = chunk.data }
      if ["PLTE", "tRNS"].contains(chunk.type) {
        palette[chunk.type] = PNGChunks.encode(chunk.type, chunk.data)
      }
      chunks = ahead
    }
    guard isAnimated else { return nil }
    header = first.data
    self.size = size
    orientation = PNG.exif(in: file).flatMap(EXIF.orientation) ?? .upright
    paletteChunks = palette["PLTE", default: []] + palette["tRNS", default: []]
  }

  func nextPage(as format: PixelFormat, within budget: inout PixelBudget) throws(ImageError) -> Image {
    try nextFrame(within: &budget).converted(to: format).turned(orientation)
  }

  /// Later frames are drawn over this one, so it is decoded all the same.
  func skipPage(within budget: inout PixelBudget) throws(ImageError) { _ = try nextFrame(within: &budget) }

  /// No frame can be shown beyond a damaged one.
  private func nextFrame(within budget: inout PixelBudget) throws(ImageError) -> Image {
    hasPage = false
    try budget.charge(size)
    let place = try currentControl()
    let (data, isLast) = takeFrameData()
    let picture = try PNG.decodeKeepingAlpha(standalone(data))
    hasPage = !isLast

    let before = backdrop ?? Image(size: size, format: .rgba) { $0.fill(255) }
    let columns = place.left..<place.left + place.size.width
    let rows = place.top..<place.top + place.size.height
    var frame = before
    frame.withMutableView { canvas in
      let target = canvas.cropped(x: columns, y: rows)
      if !place.blends { target.fill(255) }
      picture.withView { $0.blend(over: target) }
    }
    backdrop = place.disposal == .restore ? before : frame
    if place.disposal == .clear { backdrop?.withMutableView { $0.cropped(x: columns, y: rows).fill(255) } }
    return frame
  }

  private func currentControl() throws(ImageError) -> FrameControl {
    guard let control else {
      guard backdrop == nil else { throw .damaged("the animated PNG is cut short") }
      return FrameControl(size: size)
    }
    guard control.count == Self.controlBytes, let frameSize = PixelSize(pngFields: control, at: 4),
      let left = control.number(at: 12, bytes: 4), let top = control.number(at: 16, bytes: 4),
      let disposal = FrameControl.Disposal(rawValue: control[24]),
      left + frameSize.width <= size.width, top + frameSize.height <= size.height
    else { throw .damaged("a frame of the animated PNG has no valid place") }
    return FrameControl(size: frameSize, left: left, top: top, disposal: disposal, blends: control[25] != 0)
  }

  /// The frame's header and compressed pixels, as chunks. It moves on to the next frame's control.
  private func takeFrameData() -> (chunks: [UInt8], isLast: Bool) {
    let sizeField = control?.part(at: Self.sequenceBytes, count: Self.sizeBytes) ?? header
    let frameHeader = Array(sizeField.prefix(Self.sizeBytes)) + header.dropFirst(Self.sizeBytes)
    var encoded = PNGChunks.encode("IHDR", frameHeader) + paletteChunks
    control = nil
    while control == nil, let chunk = chunks.next() {
      switch chunk.type {
      case "IDAT": encoded += PNGChunks.encode("IDAT", chunk.data)
      case "fdAT": encoded += PNGChunks.encode("IDAT", chunk.data.dropFirst(Self.sequenceBytes))
      case "fcTL": control = chunk.data
      case "IEND": return (encoded, isLast: true)
      default: break
      }
    }
    return (encoded, isLast: false)
  }

  private func standalone(_ chunks: [UInt8]) -> [UInt8] {
    PNGChunks.signature + chunks + PNGChunks.encode("IEND", [])
  }
}

extension PixelView {
  /// Lays RGBA pixels on opaque ones of the same size.
  fileprivate func blend(over target: PixelView) {
    for y in 0..<height {
      for offset in Swift.stride(from: 0, to: 4 * width, by: 4) {
        let above = row(y) + offset
        let below = target.row(y) + offset
        let alpha = Int(above[3])
        for channel in 0..<3 {
          below[channel] = UInt8((Int(above[channel]) * alpha + Int(below[channel]) * (255 - alpha)) / 255)
        }
      }
    }
  }
}
