import BridgeProtocol
import Pixels

/// What a recorder process is to do with the frames of its ring.
package struct RecorderJob {
  package enum Purpose {
    /// Writing a file. It has sound if that has a bitrate.
    case recording(audioBitrate: Int?, maxDuration: Duration?)
    /// Keeping this much of the past in memory.
    case recent(Duration)
  }

  /// The most encoded video that `recent` holds.
  package static let maxRecentBytes: Int = 64 << 20

  package let size: PixelSize
  package let framesPerSecond: Double
  package let videoBitrate: Int
  package let purpose: Purpose

  package init(size: PixelSize, framesPerSecond: Double, videoBitrate: Int, purpose: Purpose) {
    self.size = size
    self.framesPerSecond = framesPerSecond
    self.videoBitrate = videoBitrate
    self.purpose = purpose
  }
}

/// What the daemon tells a recorder. Closing the socket counts as `stop`.
package enum RecorderCommand {
  /// The first. It carries the descriptors of a `VideoSink`'s ring, and then a recording's file.
  case start(RecorderJob)
  case pause
  case resume
  case stop
  /// Carries a file for this much of the recent past.
  case save(Duration)
}

/// What a recorder tells the daemon.
package enum RecorderReport: Sendable {
  case started
  case saved(Duration)
  /// In place of either of those.
  case refused(MethodError)
  /// The recording's length. It comes every second, and so shows that the recorder has not hung.
  case progress(Duration)
  case warning(String)
  /// The last.
  case ended(RecordingSummary.Reason, message: String?, Duration)
}

extension RecorderCommand {
  package var wire: MethodCall {
    switch self {
    case .start(let job): MethodCall("start", job.wire)
    case .pause: MethodCall("pause")
    case .resume: MethodCall("resume")
    case .stop: MethodCall("stop")
    case .save(let span): MethodCall("save", ChannelValue(milliseconds: span))
    }
  }

  init(wire call: MethodCall) throws(ConnectionError) {
    switch call.method {
    case "start": self = .start(try RecorderJob(wire: call.arguments))
    case "pause": self = .pause
    case "resume": self = .resume
    case "stop": self = .stop
    case "save": self = .save(try require(call.arguments.milliseconds, "a span"))
    default: throw .notImplemented(method: call.method)
    }
  }
}

extension RecorderReport {
  var wire: MethodCall {
    switch self {
    case .started: MethodCall("started")
    case .saved(let length): MethodCall("saved", ChannelValue(milliseconds: length))
    case .refused(let error): MethodCall("refused", [.string(error.code), .string(error.message ?? "")])
    case .progress(let length): MethodCall("progress", ChannelValue(milliseconds: length))
    case .warning(let message): MethodCall("warning", .string(message))
    case .ended(let reason, let message, let length):
      MethodCall(
        "ended",
        [.string(reason.rawValue), message.map(ChannelValue.string) ?? .null, .init(milliseconds: length)])
    }
  }

  package init(wire call: MethodCall) throws(ConnectionError) {
    let value = call.arguments
    switch call.method {
    case "started": self = .started
    case "saved": self = .saved(try require(value.milliseconds, "a length"))
    case "refused":
      self = .refused(MethodError(code: try require(value[0]?.string, "a code"), message: value[1]?.string))
    case "progress": self = .progress(try require(value.milliseconds, "a length"))
    case "warning": self = .warning(try require(value.string, "a message"))
    case "ended":
      let reason = try require(value[0]?.string.flatMap(RecordingSummary.Reason.init), "a reason")
      self = .ended(reason, message: value[1]?.string, try require(value[2]?.milliseconds, "a length"))
    default: throw .notImplemented(method: call.method)
    }
  }
}

extension RecorderJob {
  fileprivate var wire: ChannelValue {
    let details: ChannelValue =
      switch purpose {
      case .recording(let audioBitrate, let maxDuration):
        .record([
          "audioBitrate": audioBitrate.map { ChannelValue($0) },
          "maxDuration": maxDuration.map(ChannelValue.init(milliseconds:)),
        ])
      case .recent(let span): ["recent": ChannelValue(milliseconds: span)]
      }
    return [
      "width": ChannelValue(size.width), "height": ChannelValue(size.height), "fps": .double(framesPerSecond),
      "videoBitrate": ChannelValue(videoBitrate), "purpose": details,
    ]
  }

  fileprivate init(wire: ChannelValue) throws(ConnectionError) {
    let details = try require(wire["purpose"], "a purpose")
    let recording = Purpose.recording(
      audioBitrate: details["audioBitrate"]?.int, maxDuration: details["maxDuration"]?.milliseconds)
    try self.init(
      size: PixelSize(
        width: require(wire["width"]?.int, "a width"), height: require(wire["height"]?.int, "a height")),
      framesPerSecond: require(wire["fps"]?.double, "a rate"),
      videoBitrate: require(wire["videoBitrate"]?.int, "a bitrate"),
      purpose: details["recent"]?.milliseconds.map(Purpose.recent) ?? recording)
  }
}
