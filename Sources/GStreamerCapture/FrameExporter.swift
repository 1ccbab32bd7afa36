import CGStreamer
import CameraHost
import Pixels
import Posix

/// Copies frames into the memory that the daemon reads. This is the one copy that V4L2 does not need.
final class FrameExporter {
  private typealias Plane = (bytes: UnsafeRawBufferPointer, stride: Int)

  /// The values of `GstVideoColorMatrix` other than BT.601, and of `GstVideoColorRange` for 0 to 255.
  private static let matrices: [Int32: RawFrame.Colorimetry.Matrix] = [3: .bt709, 5: .bt709, 6: .bt2020]
  private static let fullRange: Int32 = 1

  private var memory: Mapping?
  private var unsentMemory: [Descriptor] = []

  /// The memory's descriptor, if the daemon has yet to get it.
  func takeNewMemory() -> [Descriptor] {
    defer { unsentMemory = [] }
    return unsentMemory
  }

  /// Nil for a frame that is damaged.
  func export(_ sample: Handle) throws(CameraError) -> SharedFrame? {
    guard let buffer = Gst.sampleBuffer(sample), Gst.bufferHasFlags(buffer, Gst.bufferIsCorrupted) == 0,
      let caps = Gst.sampleCaps(sample), let mode = Structure(handle: Gst.capsStructure(caps, 0)).mode,
      let format = CaptureFormat.coded(mode.format), let encoding = format.encoding
    else { return nil }
    var info = CGstVideoInfo()
    let planes: [SharedFrame.Plane]?
    if encoding == .jpeg {
      planes = try copyJPEG(in: buffer)
    } else {
      guard Gst.videoInfo(&info, caps) != 0 else { return nil }
      planes = try copyVideo(in: buffer, info: &info, encoding: encoding)
    }
    guard let planes else { return nil }
    let colorimetry = RawFrame.Colorimetry(
      matrix: Self.matrices[info.matrix] ?? .bt601, isFullRange: info.range == Self.fullRange)
    return SharedFrame(
      format: format, size: mode.size, colorimetry: colorimetry, planes: planes,
      framesPerSecond: mode.framesPerSecond)
  }

  private func copyJPEG(in buffer: Handle) throws(CameraError) -> [SharedFrame.Plane]? {
    var map = CGstMapInfo()
    guard Gst.mapBuffer(buffer, &map, Gst.mapRead) != 0 else { return nil }
    defer { Gst.unmapBuffer(buffer, &map) }
    let bytes = UnsafeRawBufferPointer(start: map.data, count: map.size)
    // Through PipeWire, a JPEG can come with all of its buffer, which is as large as a raw frame.
    let picture = bytes.prefix(JPEGSegments(bytes).length ?? bytes.count)
    return try copy([(UnsafeRawBufferPointer(rebasing: picture), 0)])
  }

  private func copyVideo(in buffer: Handle, info: inout CGstVideoInfo, encoding: RawFrame.Encoding)
    throws(CameraError) -> [SharedFrame.Plane]?
  {
    var frame = CGstVideoFrame()
    guard Gst.mapFrame(&frame, &info, buffer, Gst.mapRead) != 0 else { return nil }
    defer { Gst.unmapFrame(&frame) }
    let starts = [frame.data.0, frame.data.1, frame.data.2]
    let strides = [frame.info.stride.0, frame.info.stride.1, frame.info.stride.2].map(Int.init)
    let maps = [frame.map.0, frame.map.1, frame.map.2]
    let height = Int(frame.info.height)
    var planes: [Plane] = []
    for index in 0..<encoding.planeCount {
      // Without a meta, all the planes lie in one mapping.
      let map = maps[frame.meta == nil ? 0 : index]
      guard let start = starts[index], let mapped = UnsafeMutableRawPointer(map.data) else { return nil }
      let isHalved = index > 0 && (encoding == .nv12 || encoding == .yuv420)
      let rows = isHalved ? (height + 1) / 2 : height
      let count = min(strides[index] * rows, mapped + map.size - start)
      guard count > 0 else { return nil }
      planes.append((UnsafeRawBufferPointer(start: start, count: count), strides[index]))
    }
    return try copy(planes)
  }

  private func copy(_ planes: [Plane]) throws(CameraError) -> [SharedFrame.Plane] {
    var target = try room(for: planes.reduce(0) { $0 + $1.bytes.count })
    for plane in planes {
      UnsafeMutableRawBufferPointer(start: target, count: plane.bytes.count).copyMemory(from: plane.bytes)
      target += plane.bytes.count
    }
    return planes.map { ($0.bytes.count, $0.stride) }
  }

  private func room(for byteCount: Int) throws(CameraError) -> UnsafeMutableRawPointer {
    if let memory, memory.size >= byteCount { return memory.base }
    // JPEGs vary in size, and pages that are never touched cost nothing.
    let size = 2 * byteCount + 1
    do throws(SystemError) {
      let file = try Descriptor.memoryFile(named: "bridged-capture", size: size)
      try file.seal([.fixedSize, .noMoreSeals])
      let mapping = try Mapping(file, size: size, writable: true)
      memory = mapping
      unsentMemory = [file]
      return mapping.base
    } catch {
      throw .failed("\(error)")
    }
  }
}
