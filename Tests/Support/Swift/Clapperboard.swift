import Posix

/// A camera and a microphone that flash and beep at the same moments, to see whether a recording keeps them so.
public final class Clapperboard {
  private static let sampleRate: Double = 48000
  private static let period: Double = 1
  private static let clapLength: Double = 0.2
  private static let pixelCount: Int = 64 * 48

  public let server: SoundServer
  public let cameraPath: String

  private let isClapping: Locked<Bool> = Locked(true)

  /// - Parameter clockError: How much faster than its nominal rate the microphone runs, as a fraction.
  public init(clockError: Double) throws {
    server = try SoundServer(.pipe)
    cameraPath = try server.folder.write(Self.clip(isLit: false), to: "camera.y4m")
    // Open for reading too, so that a write never raises SIGPIPE.
    let microphone = try Descriptor.open(server.pipePath, for: .device)
    try startThread(named: "clapperboard") { [isClapping, cameraPath] in
      Self.clap(into: microphone, at: Self.sampleRate * (1 + clockError), cameraPath: cameraPath) {
        isClapping.withLock { $0 }
      }
    }
  }

  deinit { isClapping.withLock { $0 = false } }

  /// For each flash in a recording, by how many seconds the nearest beep follows it.
  public static func soundDelays(in movie: Movie) throws -> [Double] {
    let isLit = try movie.frames(width: 2, height: 2, as: "gray").map { $0[0] > 128 }
    let flashes = isLit.indices.dropFirst().filter { isLit[$0] && !isLit[$0 - 1] }.map {
      movie.frameTimes[$0]
    }
    let loud = try movie.sound().enumerated().filter { abs($1) > 20 }
      .map { Double($0.offset) / Double(Movie.sampleRate) }
    let beeps = zip([0] + loud, loud).filter { $1 - $0 > clapLength }.map(\.1)
    // A clap at either end may be there only in part.
    return flashes.filter { $0 > 2 * clapLength && $0 < movie.video.seconds - clapLength }.map { flash in
      beeps.map { $0 - flash }.min { abs($0) < abs($1) } ?? .infinity
    }
  }

  private static func clip(isLit: Bool) -> [UInt8] {
    y4m("W64 H48 F30:1 Cmono", frames: [Array(repeating: isLit ? 235 : 16, count: pixelCount)])
  }

  private static func isClap(at seconds: Double) -> Bool {
    seconds.truncatingRemainder(dividingBy: period) < clapLength
  }

  private static func clap(
    into microphone: Descriptor, at rate: Double, cameraPath: String, while goesOn: () -> Bool
  ) {
    let start = Instant.now
    var written = 0
    var isLit = false
    while goesOn() {
      sleepThread(for: .milliseconds(5))
      let seconds = (Instant.now - start) / .seconds(1)
      if isClap(at: seconds) != isLit {
        isLit.toggle()
        // In place and at the same length, so that the camera is never lost.
        try? Descriptor.open(cameraPath, for: .device).write(clip(isLit: isLit))
      }
      let due = Int(seconds * rate)
      let squareWave = (written..<due).flatMap { sample -> [UInt8] in
        guard isClap(at: Double(sample) / rate) else { return [0, 0] }
        return sample % 48 < 24 ? [0, 0x40] : [0, 0xc0]
      }
      try? microphone.write(squareWave)
      written = due
    }
  }
}
