import Pixels
import Posix
import TextureSink

/// Converts raw frames straight into ring slots, and no further than somebody needs.
/// Every source's frames pass through here.
public final class FramePublisher {
  /// However little is needed, a frame is converted this often. That finds a camera whose frames are all
  /// damaged, and a code whose coming the thumbnails do not show.
  private static let longestRest: Duration = .seconds(1)

  public private(set) var output: CameraOutput

  private let orientation: Orientation
  private let converter: FrameConverter = FrameConverter()
  private let unturned: (luma: Scratch<UInt8>, colors: Scratch<UInt8>) = (Scratch(), Scratch())
  private var changes: ChangeWatch = ChangeWatch()
  private var published: UInt64 = 0
  /// Nil after a bad frame, so that none passes for good unseen until one really is.
  private var lastConverted: Instant?

  public init(sourceSize: PixelSize, orientation: Orientation) throws(SystemError) {
    self.orientation = orientation
    output = try CameraOutput(
      size: orientation.applied(to: sourceSize), demand: ScanDemand(), history: FrameHistory())
  }

  /// Gets ready for frames of a size, with new rings if the old ones are too small.
  /// - Returns: Whether `output` changed.
  func prepare(for sourceSize: PixelSize) throws(SystemError) -> Bool {
    let size = orientation.applied(to: sourceSize)
    if size == output.size { return false }
    if output.texture.fits(width: size.width, height: size.height),
      output.luma.fits(width: size.width, height: size.height)
    {
      output.size = size
    } else {
      output = try CameraOutput(size: size, demand: output.demand, history: output.history)
    }
    return true
  }

  /// Publishes a frame of the prepared size, and returns its number. Colour is worked out only for
  /// previews that have a reader, and a frame that nobody needs reaches no ring.
  @discardableResult
  public func publish(_ frame: RawFrame, captured: Instant) throws(ImageError) -> UInt64 {
    let previews = output.watchedPreviews()
    do throws(ImageError) {
      let isWatched = !previews.isEmpty || output.history.isAwaited
      let isNeeded = isWatched ? true : try scannerNeeds(frame, captured: captured)
      if isNeeded {
        try write(frame, number: published + 1, captured: captured, to: previews)
        lastConverted = captured
      }
    } catch {
      lastConverted = nil
      throw error
    }
    published += 1
    return published
  }

  private func scannerNeeds(_ frame: RawFrame, captured: Instant) throws(ImageError) -> Bool {
    guard let lastConverted, captured - lastConverted < Self.longestRest else { return true }
    switch output.demand.level {
    case .nothing: return false
    case .everyFrame, .searching: return true
    case .resting:
      guard changes.isDue(at: captured) else { return false }
      let hasChanged = changes.seesChange(in: try converter.thumbnail(of: frame), at: captured)
      if hasChanged { output.demand.noteChange() } else { output.demand.noteStill(at: captured) }
      return hasChanged
    }
  }

  private func write(
    _ frame: RawFrame, number: UInt64, captured: Instant, to previews: [CameraOutput.Preview]
  )
    throws(ImageError)
  {
    func info(_ size: PixelSize) -> FrameInfo {
      FrameInfo(number: number, timestamp: captured, width: size.width, height: size.height)
    }
    /// Takes a slot of each remaining preview, fills them all at once, and publishes them on the way back.
    func fill(luma: PixelView, colors: [PixelView]) throws(ImageError) {
      guard let preview = previews.dropFirst(colors.count).first else {
        return try convert(frame, captured: captured, luma: luma, colors: colors)
      }
      try preview.ring.write(info(preview.size)) { slot throws(ImageError) in
        try fill(luma: luma, colors: colors + [PixelView(slot, size: preview.size, format: .rgba)])
      }
    }
    try output.luma.write(info(output.size)) { slot throws(ImageError) in
      try fill(luma: PixelView(slot, size: output.size, format: .gray), colors: [])
      // Before the worker can see the frame, so that no detection is of a frame that is not yet kept.
      remember(frame, number: number, captured: captured)
    }
  }

  private func convert(_ frame: RawFrame, captured: Instant, luma: PixelView, colors: [PixelView])
    throws(ImageError)
  {
    let isUpright = orientation == .upright
    let sourceLuma = isUpright ? luma : unturned.luma.view(frame.size)
    let sourceColors = isUpright ? colors : unturnedViews(for: colors)
    try converter.convert(frame, luma: sourceLuma, colors: sourceColors)
    if !isUpright {
      for (source, target) in zip([sourceLuma] + sourceColors, [luma] + colors) {
        orientation.apply(source, to: target)
      }
    }
    let mayRest = colors.isEmpty && [.searching, .resting].contains(output.demand.level)
    if mayRest, changes.isDue(at: captured), changes.seesChange(in: Thumbnail(of: sourceLuma), at: captured) {
      output.demand.noteChange()
    }
  }

  private func unturnedViews(for colors: [PixelView]) -> [PixelView] {
    let pixelBytes = PixelFormat.rgba.rawValue
    var next = unturned.colors.take(colors.reduce(0) { $0 + $1.size.area * pixelBytes })
    return colors.map { turned in
      defer { next += turned.size.area * pixelBytes }
      return PixelView(next, size: orientation.applied(to: turned.size), format: .rgba)
    }
  }

  private func remember(_ frame: RawFrame, number: UInt64, captured: Instant) {
    let isScanned = output.demand.level != .nothing
    guard isScanned || output.history.isAwaited else { return }
    let copy = CapturedFrame(frame, number: number, captured: captured, orientation: orientation)
    if isScanned { output.history.keep(copy) }
    output.history.endWaits(with: copy)
  }
}
