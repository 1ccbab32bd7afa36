import Pixels

/// Decodes a frame once, and draws it on all the canvases that sinks have ordered, turned as each wants.
final class CanvasPainter {
  let converter: FrameConverter = FrameConverter()

  /// For each canvas that is turned, in their order: where the frame is drawn first.
  private var unturned: [Scratch<UInt8>] = []

  /// - Returns: The luma before it was turned, if that was one of the canvases.
  func draw(_ frame: RawFrame, turned orientation: Orientation, on canvases: [FrameOrder.Canvas])
    throws(ImageError) -> PixelView?
  {
    var luma: PixelView?
    var colors: [PixelView] = []
    var videos: [VideoView] = []
    var turns: [() -> Void] = []

    func source(for target: PixelView) -> PixelView {
      if orientation == .upright { return target }
      let source = space(at: turns.count).view(orientation.applied(to: target.size), target.format)
      turns.append { orientation.apply(source, to: target) }
      return source
    }
    func source(for target: VideoView, turned orientation: Orientation) -> VideoView {
      if orientation == .upright { return target }
      let size = orientation.applied(to: target.size)
      let source = VideoView(space(at: turns.count).take(VideoView.byteCount(for: size)), size: size)
      turns.append { orientation.apply(source, to: target) }
      return source
    }

    for canvas in canvases {
      switch canvas {
      case .luma(let target): luma = source(for: target)
      case .rgba(let target): colors.append(source(for: target))
      case .video(let target, let turn): videos.append(source(for: target, turned: turn))
      }
    }
    try converter.convert(frame, luma: luma, colors: colors, videos: videos)
    for turn in turns { turn() }
    return luma
  }

  private func space(at index: Int) -> Scratch<UInt8> {
    if index == unturned.count { unturned.append(Scratch()) }
    return unturned[index]
  }
}
