import CV4L2
import Pixels
import Posix

/// A device's mapped buffers, streaming for as long as this object lives.
final class V4L2Buffers {
  /// A buffer that the driver has filled. It is ours until it is given back.
  struct Filled {
    let index: Int
    let isDamaged: Bool
    let captured: Instant?
    fileprivate let used: (Range<Int>, Range<Int>, Range<Int>)
  }

  /// One being filled, one being converted, and two to ride out a delay.
  private static let wantedCount: UInt32 = 4

  private let device: V4L2Device
  private let planeCount: Int
  private let planes: UnsafeMutablePointer<v4l2_plane> = .allocate(capacity: Int(VIDEO_MAX_PLANES))
  /// By buffer, then by plane.
  private var mappings: [[UnsafeMutableRawBufferPointer]] = []

  init(device: V4L2Device, planeCount: Int) throws(SystemError) {
    self.device = device
    self.planeCount = planeCount
    var wish = v4l2_requestbuffers()
    (wish.count, wish.type, wish.memory) = (Self.wantedCount, device.bufferType, V4L2_MEMORY_MMAP.rawValue)
    try device.request(CV4L2_REQBUFS, &wish, to: "allocate buffers")
    for index in 0..<Int(wish.count) {
      let buffer = try exchange(CV4L2_QUERYBUF, index: index, to: "find a buffer")
      mappings.append([])
      for plane in 0..<planeCount {
        let (length, offset) =
          device.isMultiPlanar
          ? (planes[plane].length, planes[plane].m.mem_offset) : (buffer.length, buffer.m.offset)
        mappings[index].append(try device.map(length: Int(length), offset: offset))
      }
      try giveBack(index)
    }
    var type = device.bufferType
    try device.request(CV4L2_STREAMON, &type, to: "start streaming")
  }

  deinit {
    var type = device.bufferType
    _ = device.answers(CV4L2_STREAMOFF, &type)
    for mapping in mappings.joined() { cv4l2_unmap(mapping.baseAddress, mapping.count) }
    planes.deallocate()
  }

  var count: Int { mappings.count }

  /// The oldest filled buffer, if there is one.
  func take() throws(SystemError) -> Filled? {
    let buffer: v4l2_buffer
    do {
      buffer = try exchange(CV4L2_DQBUF, index: 0, to: "take a frame")
    } catch {
      if error.code == .wouldBlock { return nil }
      throw error
    }
    guard buffer.index < count else { throw SystemError(.invalid, "take buffer \(buffer.index)") }
    func used(_ plane: Int) -> Range<Int> {
      guard device.isMultiPlanar else { return 0..<Int(buffer.bytesused) }
      return Int(min(planes[plane].data_offset, planes[plane].bytesused))..<Int(planes[plane].bytesused)
    }
    let isMonotonic = buffer.flags & UInt32(V4L2_BUF_FLAG_TIMESTAMP_MASK) == V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC
    let microseconds = Int64(buffer.timestamp.tv_sec) &* 1_000_000 &+ Int64(buffer.timestamp.tv_usec)
    return Filled(
      index: Int(buffer.index), isDamaged: buffer.flags & UInt32(V4L2_BUF_FLAG_ERROR) != 0,
      captured: isMonotonic ? Instant(microseconds: microseconds) : nil, used: (used(0), used(1), used(2)))
  }

  func giveBack(_ index: Int) throws(SystemError) {
    try exchange(CV4L2_QBUF, index: index, to: "queue a buffer")
  }

  /// The part of a plane that the driver says it filled, and never more than is mapped.
  func bytes(of filled: Filled, plane: Int) -> UnsafeRawBufferPointer {
    let mapping = mappings[filled.index][plane]
    let used = plane == 0 ? filled.used.0 : plane == 1 ? filled.used.1 : filled.used.2
    return UnsafeRawBufferPointer(rebasing: mapping[used.clamped(to: mapping.indices)])
  }

  @discardableResult
  private func exchange(_ code: UInt, index: Int, to purpose: String) throws(SystemError) -> v4l2_buffer {
    var buffer = v4l2_buffer()
    (buffer.index, buffer.type, buffer.memory) = (UInt32(index), device.bufferType, V4L2_MEMORY_MMAP.rawValue)
    if device.isMultiPlanar {
      planes.initialize(repeating: v4l2_plane(), count: Int(VIDEO_MAX_PLANES))
      (buffer.m.planes, buffer.length) = (planes, UInt32(planeCount))
    }
    try device.request(code, &buffer, to: purpose)
    return buffer
  }
}
