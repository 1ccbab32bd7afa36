import Posix

extension BridgeClient {
  /// Records the camera that this client has started into a new MP4 file, and returns the video's size.
  ///
  ///     try client.startRecording(to: "clip.mp4", options: RecordingOptions(hasAudio: true))
  ///
  /// If the recording ends by itself, ``BridgeNotice/recordingEnded(_:)`` says why.
  /// - Parameter overwrite: Whether a file at `path` is replaced, once the recording has started.
  @discardableResult
  public func startRecording(
    to path: String, overwrite: Bool = false, options: RecordingOptions = RecordingOptions()
  ) throws -> (width: Int, height: Int) {
    try Self.size(in: call("startRecording", options.wire, creating: path, overwrite: overwrite))
  }

  /// Leaves the time until ``resumeRecording()`` out of the file, and closes the microphone for as long.
  public func pauseRecording() throws { try call("pauseRecording") }

  /// Goes on after ``pauseRecording()``.
  public func resumeRecording() throws { try call("resumeRecording") }

  /// Ends the recording, and returns once its file is whole. If it has ended by itself, this says how.
  @discardableResult
  public func stopRecording() throws -> RecordingSummary { try RecordingSummary(wire: call("stopRecording")) }

  /// Has the daemon keep the last `seconds` of this client's camera, from 1 to 300, for `saveRecent`.
  /// Nil turns that off.
  public func keepRecent(seconds: Double?, video: VideoOptions = VideoOptions()) throws {
    let arguments = seconds.map { ChannelValue.map(video.wireEntries + [.init("seconds", .double($0))]) }
    try call("keepRecent", arguments ?? .null)
  }

  /// Writes the seconds before now to a new MP4 file: by default all that `keepRecent` keeps.
  /// - Parameter overwrite: Whether a file at `path` is replaced, once the new one is whole.
  @discardableResult
  public func saveRecent(to path: String, overwrite: Bool = false, seconds: Double? = nil) throws
    -> RecordingSummary
  {
    let arguments = ChannelValue.record(["seconds": seconds.map(ChannelValue.double)])
    return try RecordingSummary(wire: call("saveRecent", arguments, creating: path, overwrite: overwrite))
  }

  /// Makes a call that takes a new file. If it fails, what was at `path` is as it was.
  private func call(_ method: String, _ arguments: ChannelValue, creating path: String, overwrite: Bool)
    throws
    -> ChannelValue
  {
    let replaced = overwrite ? FileSystem.resolve(path) : nil
    if let replaced, try FileSystem.status(replaced).kind != .regular {
      throw SystemError(.invalid, "overwrite \(path), which is not a regular file")
    }
    let created =
      replaced.map { "\(FileSystem.parent(of: $0))/.bridged-\(UInt64.random(in: 0...(.max)))" } ?? path
    let file = try Descriptor.open(created, for: .create)
    let result: ChannelValue
    do {
      try greet()
      result = try send(MethodCall(method, arguments), on: Channel.scan, descriptors: [file]).result(
        of: method)
    } catch {
      try? FileSystem.remove(created)
      throw error
    }
    if let replaced { try FileSystem.rename(created, to: replaced) }
    return result
  }

  private static func size(in result: ChannelValue) throws -> (width: Int, height: Int) {
    try (require(result["width"]?.int, "a width"), require(result["height"]?.int, "a height"))
  }
}
