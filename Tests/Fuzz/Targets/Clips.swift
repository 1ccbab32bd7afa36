import CameraHost
import Pixels
import Posix

extension FuzzTarget {
  /// Plays the input as a clip. It must give whole frames of the size that its header names.
  static let y4m: FuzzTarget = FuzzTarget(name: "y4m", seeds: y4mSeeds) { input in
    try withFile(holding: input) { path in
      guard let clip = try? Y4MClip(path: path) else { return false }
      try promise("the rate is usable", clip.framesPerSecond > 0 && clip.framesPerSecond.isFinite)
      try promise("a frame fits in the file", clip.size.area < input.count)
      for frame in try play(clip.withNextFrame) {
        try promise("a frame is whole and of the clip's size", frame.size == clip.size && frame.luma != nil)
      }
      return true
    }
  }

  /// Plays the input as a clip, read all at once and in small pieces. That must make no difference.
  static let mjpeg: FuzzTarget = FuzzTarget(name: "mjpeg", seeds: mjpegSeeds) { input in
    try withFile(holding: input) { path in
      let readings = try [input.count + 3, 3 + input.count % 61].map { windowBytes in
        try (try? MJPEGClip(path: path, firstWindowBytes: windowBytes)).map { try play($0.withNextFrame) }
      }
      try promise("the size of the reads makes no difference", readings[0] == readings[1])
      return readings[0]?.contains { $0.luma != nil } ?? false
    }
  }
}

private struct PlayedFrame: Equatable {
  let size: PixelSize
  /// Nil for a frame that is damaged, or so large that decoding it would only slow the search.
  let luma: Image?
}

/// Enough frames to go round a seed.
private func play(_ withNextFrame: ((RawFrame) -> Void) throws -> Void) throws -> [PlayedFrame] {
  let (converter, colours) = (FrameConverter(), Scratch<UInt8>())
  var frames: [PlayedFrame] = []
  for _ in 0..<3 {
    try withNextFrame { frame in
      let luma =
        frame.size.area > 1 << 16
        ? nil
        : try? Image(size: frame.size, format: .gray) {
          try converter.convert(frame, luma: $0, rgba: colours.view(frame.size, .rgba))
        }
      frames.append(PlayedFrame(size: frame.size, luma: luma))
    }
  }
  return frames
}

private func withFile(holding bytes: [UInt8], _ body: (_ path: String) throws -> Bool) throws -> Bool {
  let file = try Descriptor.memoryFile(named: "clip")
  defer { withExtendedLifetime(file) {} }
  try file.write(bytes)
  return try body("/proc/self/fd/\(file.rawValue)")
}

private func y4mSeeds() -> [[UInt8]] {
  let kinds: [(parameters: String, encoding: RawFrame.Encoding)] = [
    ("F30000:1001 Ip A1:1", .yuv420), ("F0:0 C420jpeg", .yuv420), ("C422", .yuv422), ("C444", .yuv444),
    ("Cmono XCOLORRANGE=FULL", .gray),
  ]
  return kinds.map { parameters, encoding in
    let pixels = [UInt8].ramp(encoding.byteCount(for: PixelSize(width: 5, height: 3)))
    return [[UInt8]("YUV4MPEG2 W5 H3 \(parameters)\nFRAME\n"), pixels, [UInt8]("FRAME Ip\n"), pixels]
      .flatMap(\.self)
  }
}

private func mjpegSeeds() throws -> [[UInt8]] {
  let (gray, colour) = (try smallJPEG(isGray: true), try smallJPEG(isGray: false))
  let boundary = [UInt8]("\r\n--frame\r\nContent-Type: image/jpeg\r\n\r\n")
  return [
    gray, gray + colour, boundary + colour + boundary + gray, gray.prefix(90) + gray,
    withMetadata(gray, in: colour),
  ]
}
