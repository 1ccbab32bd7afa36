import Posix

/// The picture of a recording. What is nil is left to the daemon.
public struct VideoOptions: Equatable, Sendable {
  package static let keys: [String] = ["fps", "videoBitrate", "maxWidth", "maxHeight", "mirror"]

  /// The most frames a second. By default, every frame of the camera.
  public var framesPerSecond: Double?
  /// In bits a second. By default it follows the size and the rate.
  public var bitrate: Int?
  /// Wider frames are scaled down, in the same shape.
  public var maxWidth: Int?
  /// Higher frames are scaled down, in the same shape.
  public var maxHeight: Int?
  /// False undoes the camera's mirroring. By default, as the texture.
  public var isMirrored: Bool?

  /// Every frame at full size, as the texture shows it.
  public init() {}

  package init(_ arguments: Arguments) throws(MethodError) {
    framesPerSecond = try arguments.number("fps", in: 1...1000)
    bitrate = try arguments.integer("videoBitrate", in: 10_000...200_000_000)
    maxWidth = try arguments.side("maxWidth")
    maxHeight = try arguments.side("maxHeight")
    isMirrored = try arguments.flag("mirror")
  }

  package var wireEntries: [ChannelValue.Entry] {
    ChannelValue.record([
      "fps": framesPerSecond.map(ChannelValue.double), "videoBitrate": bitrate.map { ChannelValue($0) },
      "maxWidth": maxWidth.map { ChannelValue($0) }, "maxHeight": maxHeight.map { ChannelValue($0) },
      "mirror": isMirrored.map(ChannelValue.bool),
    ]).entries ?? []
  }
}

/// What a recording holds. What is nil is left to the daemon.
public struct RecordingOptions: Equatable, Sendable {
  package static let keys: [String] = VideoOptions.keys + ["audio", "audioBitrate", "maxDurationMs"]

  /// Over a year, and far from any overflow in nanoseconds.
  private static let longestMilliseconds: Int = 1 << 35

  /// Its size, rate and bitrate.
  public var video: VideoOptions = VideoOptions()
  /// Whether it has sound, from the default microphone.
  public var hasAudio: Bool
  /// In bits a second.
  public var audioBitrate: Int?
  /// It ends by itself at this length.
  public var maxDuration: Duration?

  /// Options for every frame at full size.
  public init(hasAudio: Bool = false, maxDuration: Duration? = nil) {
    self.hasAudio = hasAudio
    self.maxDuration = maxDuration
  }

  package init(_ arguments: Arguments) throws(MethodError) {
    video = try VideoOptions(arguments)
    hasAudio = try arguments.flag("audio") ?? false
    audioBitrate = try arguments.integer("audioBitrate", in: 8000...320_000)
    maxDuration = try arguments.integer("maxDurationMs", in: 1...Self.longestMilliseconds).map {
      .milliseconds($0)
    }
  }

  package var wire: ChannelValue {
    let own = ChannelValue.record([
      "audio": .bool(hasAudio), "audioBitrate": audioBitrate.map { ChannelValue($0) },
      "maxDurationMs": maxDuration.map(ChannelValue.init(milliseconds:)),
    ])
    return .map(video.wireEntries + (own.entries ?? []))
  }
}

/// A recording that has ended. Whatever the reason, its file plays.
public struct RecordingSummary: Equatable, Sendable {
  /// Why a recording ended.
  public enum Reason: String, Sendable {
    /// The client asked for that.
    case stopped
    /// It reached ``RecordingOptions/maxDuration``.
    case maxDuration
    /// The client's camera was stopped.
    case cameraStopped
    /// The camera was unplugged, or has failed.
    case cameraLost
    /// The file's disk has no more room.
    case diskFull
    /// The recorder died or hung, or could not write. A reason that a later version adds comes as this too.
    case failed
  }

  /// Why it ended.
  public var reason: Reason
  /// For people, if something went wrong.
  public var message: String?
  /// What was recorded. After `diskFull` or `failed`, the file may lack the last two seconds of it.
  public var duration: Duration
  /// The file's size.
  public var byteCount: Int
  /// In pixels.
  public var width: Int
  /// In pixels.
  public var height: Int

  package init(reason: Reason, message: String?, duration: Duration, byteCount: Int, width: Int, height: Int)
  {
    self.reason = reason
    self.message = message
    self.duration = duration
    self.byteCount = byteCount
    self.width = width
    self.height = height
  }

  package init(wire: ChannelValue) throws(ConnectionError) {
    try self.init(
      reason: wire["reason"]?.string.flatMap(Reason.init) ?? .failed, message: wire["message"]?.string,
      duration: require(wire["durationMs"]?.milliseconds, "a duration"),
      byteCount: require(wire["bytes"]?.int, "a file's size"), width: require(wire["width"]?.int, "a width"),
      height: require(wire["height"]?.int, "a height"))
  }

  package var wire: ChannelValue {
    .record([
      "reason": .string(reason.rawValue), "message": message.map(ChannelValue.string),
      "durationMs": ChannelValue(milliseconds: duration), "bytes": ChannelValue(byteCount),
      "width": ChannelValue(width), "height": ChannelValue(height),
    ])
  }
}

extension ChannelValue {
  package init(milliseconds duration: Duration) { self = .int(duration.microseconds / 1000) }

  /// An int, taken as that many milliseconds.
  package var milliseconds: Duration? { int.map { .milliseconds($0) } }
}
