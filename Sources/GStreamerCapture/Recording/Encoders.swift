import CameraHost

/// The machine's encoders for a job, as parts of a pipeline's description.
struct Encoders {
  /// An AAC encoder.
  struct Sound {
    let element: String
    /// The samples that it puts before the sound. A fragmented MP4 does not tell players to skip them.
    let delay: Int
  }

  /// The name that the video encoder has in the pipeline.
  static let videoName: String = "encoder"

  private static let soundEncoders: [Sound] = [
    Sound(element: "avenc_aac", delay: 1024), Sound(element: "fdkaacenc", delay: 2048),
    Sound(element: "voaacenc", delay: 1600),
  ]

  /// From raw frames to H.264 as MP4 stores it. It holds no frame back, so that a kill loses none.
  let video: String
  /// Nil unless it was asked for.
  let sound: Sound?

  /// Loads GStreamer, and names all the packages that it lacks.
  init(for job: RecorderJob, withSound: Bool) throws(RecorderFault) {
    let parts: [GStreamerPart] = [.base, .mp4, .videoEncoder] + (withSound ? [.soundEncoder] : [])
    var missing = parts
    do {
      try Installation.loadAll(needing: [])
      missing.removeAll(where: Installation.has(_:))
    } catch {
      guard case .notInstalled = error else { throw .failed(error.description) }
    }
    guard missing.isEmpty else {
      throw .notInstalled("to record, install \(missing.map(\.package).joined(separator: " and "))")
    }
    // Key frames are asked for by the clock. This only keeps the encoder from adding many of its own.
    let keyInterval = 4 * Int(job.framesPerSecond.rounded(.up))
    let encoder =
      Installation.has(element: "x264enc")
      ? "x264enc name=\(Self.videoName) tune=zerolatency speed-preset=veryfast "
        + "bitrate=\(job.videoBitrate / 1000) key-int-max=\(keyInterval)"
      : "openh264enc name=\(Self.videoName) rate-control=bitrate bitrate=\(job.videoBitrate) "
        + "gop-size=\(keyInterval) ! h264parse"
    video = "\(encoder) ! video/x-h264,stream-format=avc,alignment=au"
    sound = withSound ? Self.soundEncoders.first { Installation.has(element: $0.element) } : nil
  }
}
