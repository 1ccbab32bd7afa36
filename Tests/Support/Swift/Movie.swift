import FoundationEssentials

/// A video file as FFmpeg sees it, which shares no code with what wrote its container.
public struct Movie {
  public struct Track: Decodable, Sendable {
    public let codecName: String
    public let width: Int?
    public let height: Int?
    let duration: String

    public var seconds: Double { Double(duration) ?? 0 }
  }

  private struct Packet: Decodable {
    let codecType: String
    let ptsTime: String
  }

  private struct Probe: Decodable {
    let streams: [Track]
    let packets: [Packet]
  }

  /// The rate of `sound`.
  public static let sampleRate: Int = 8000

  public let path: String
  public let video: Track
  public let audio: Track?
  /// When each frame is shown, in seconds.
  public let frameTimes: [Double]

  /// Throws unless all of the file decodes without a complaint.
  public init(_ path: String) throws {
    let entries = "stream=codec_name,width,height,duration:packet=codec_type,pts_time"
    let json = try Program.output(of: [
      "ffprobe", "-v", "error", "-of", "json", "-show_entries", entries, path,
    ])
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let probe = try decoder.decode(Probe.self, from: Data(json))
    guard let video = probe.streams.first(where: { $0.width != nil }) else {
      throw TestFailure("\(path) has no picture")
    }
    let playing = try Program.run([
      "ffmpeg", "-v", "error", "-i", path, "-enc_time_base:v", "1:90000", "-f", "null", "-",
    ])
    guard try playing.wait() == .exited(0), playing.errors.isEmpty else {
      throw TestFailure("\(path) does not play: \(playing.errors)")
    }
    self.path = path
    self.video = video
    audio = probe.streams.first { $0.width == nil }
    frameTimes = probe.packets.filter { $0.codecType == "video" }.compactMap { Double($0.ptsTime) }
  }

  /// Each frame, scaled to this size, as bytes of a pixel format such as `gray` or `rgba`.
  public func frames(width: Int, height: Int, as format: String) throws -> [[UInt8]] {
    let bytes = try decode(
      [
        "-vf", "scale=\(width):\(height):flags=area,format=\(format)", "-fps_mode", "passthrough", "-f",
        "rawvideo",
      ])
    let frameBytes = bytes.count / frameTimes.count
    return frameTimes.indices.map { Array(bytes[($0 * frameBytes)...].prefix(frameBytes)) }
  }

  /// The sound in mono, one sample straight after another, as a player plays it.
  public func sound() throws -> [Int] {
    try decode(["-ac", "1", "-ar", "\(Self.sampleRate)", "-f", "s8"]).map { Int(Int8(bitPattern: $0)) }
  }

  private func decode(_ options: [String]) throws -> [UInt8] {
    try Program.output(of: ["ffmpeg", "-v", "error", "-i", path] + options + ["-"])
  }
}
