import CGStreamer

/// Before 0.5.1, `libcamerasrc` does not say that a camera pads its rows, and so GStreamer shears the picture.
/// But it gives each plane a memory of its own, of exactly its rows. This works out the strides from that,
/// and adds the `GstVideoMeta` that later versions add themselves.
enum PaddedRows {
  private struct Plane: Equatable {
    let offset: Int
    let stride: Int
  }

  /// GStreamer assumes rows of a multiple of this many bytes, so a camera's may also be slightly shorter.
  private static let assumedAlignment: Int = 4
  private static let maxPlanes: Int = 4

  static func describe(inFramesOf source: GObject) {
    guard let pad = GObject(Gst.pad(source.handle, "src")) else { return }
    let probe: Gst.Probe = { pad, info, _ in
      if let buffer = Gst.probedBuffer(info) { PaddedRows.addMeta(to: buffer, from: pad) }
      return Gst.probeLetsPass
    }
    _ = Gst.addProbe(pad.handle, Gst.buffers, probe, nil, nil)
  }

  private static func addMeta(to buffer: Handle, from pad: Handle) {
    guard Gst.videoMeta(buffer) == nil, let caps = Gst.currentCaps(pad) else { return }
    defer { Gst.release(caps) }
    let fields = Structure(handle: Gst.capsStructure(caps, 0))
    var info = CGstVideoInfo()
    guard fields.name == "video/x-raw", let format = fields.string("format"), Gst.videoInfo(&info, caps) != 0
    else { return }

    let strides = [info.stride.0, info.stride.1, info.stride.2, info.stride.3].prefix { $0 > 0 }
    let offsets = [info.offset.0, info.offset.1, info.offset.2, info.offset.3]
    let assumed = zip(offsets, strides).map { Plane(offset: $0, stride: Int($1)) }
    let sizes = (0..<Gst.memoryCount(buffer)).map { Gst.memorySize(Gst.memory(buffer, $0), nil, nil) }
    guard let planes = layout(ofMemories: sizes, assumed: assumed, assumedSize: info.size), planes != assumed
    else { return }

    let unused = [Plane](repeating: Plane(offset: 0, stride: 0), count: maxPlanes - planes.count)
    _ = Gst.addVideoMeta(
      buffer, 0, Gst.videoFormat(format), UInt32(info.width), UInt32(info.height), UInt32(planes.count),
      (planes + unused).map(\.offset), (planes + unused).map { Int32($0.stride) })
  }

  /// Nil unless there is a memory for each plane.
  private static func layout(ofMemories sizes: [Int], assumed: [Plane], assumedSize: Int) -> [Plane]? {
    guard sizes.count == assumed.count else { return nil }
    let assumedEnds = assumed.dropFirst().map(\.offset) + [assumedSize]
    var planes: [Plane] = []
    var offset = 0
    for (index, size) in sizes.enumerated() {
      let rows = (assumedEnds[index] - assumed[index].offset) / assumed[index].stride
      guard rows > 0 else { return nil }
      // Any other size has its slack at the end, as when it is rounded up to whole pages.
      let isWholeRows = size.isMultiple(of: rows) && size / rows > assumed[index].stride - assumedAlignment
      guard isWholeRows || size >= rows * assumed[index].stride else { return nil }
      planes.append(Plane(offset: offset, stride: isWholeRows ? size / rows : assumed[index].stride))
      offset += size
    }
    return planes
  }
}
