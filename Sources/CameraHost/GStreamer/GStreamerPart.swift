import ChannelCodec

/// A piece of GStreamer that some cameras or recordings need, and that a machine may lack.
public enum GStreamerPart: String, CaseIterable, Sendable {
  case base, good, h264, libcamera, pipeWire, mp4, videoEncoder, soundEncoder

  /// Its name in Debian, Ubuntu and Raspberry Pi OS.
  public var package: String {
    switch self {
    case .base: "gstreamer1.0-plugins-base"
    case .good, .mp4: "gstreamer1.0-plugins-good"
    case .h264, .soundEncoder: "gstreamer1.0-libav"
    case .libcamera: "gstreamer1.0-libcamera"
    case .pipeWire: "gstreamer1.0-pipewire"
    case .videoEncoder: "gstreamer1.0-plugins-ugly"
    }
  }

  public var purpose: String {
    switch self {
    case .base: "recording, and any camera that needs GStreamer"
    case .good: "video files and rtsp:// addresses"
    case .h264: "H.264 video"
    case .libcamera: "Raspberry Pi and Intel IPU6 cameras"
    case .pipeWire: "PipeWire cameras and the camera portal"
    case .mp4: "recording, which writes MP4"
    case .videoEncoder: "recording, which needs an H.264 encoder"
    case .soundEncoder: "recording with sound, which needs an AAC encoder"
    }
  }

  /// Any one of these elements shows that it is there.
  package var elements: [String] {
    switch self {
    case .base: ["appsink"]
    case .good: ["rtspsrc"]
    case .h264: ["avdec_h264", "openh264dec", "v4l2h264dec", "v4l2slh264dec", "vah264dec"]
    case .libcamera: ["libcamerasrc"]
    case .pipeWire: ["pipewiresrc"]
    case .mp4: ["mp4mux"]
    case .videoEncoder: ["x264enc", "openh264enc"]
    case .soundEncoder: ["avenc_aac", "fdkaacenc", "voaacenc"]
    }
  }

  /// Starts GStreamer to see which parts this machine lacks.
  public static func missing() throws(CameraError) -> [GStreamerPart] {
    do {
      let names = try CaptureProcess().call(.missingParts, limit: CaptureProcess.startTime).value.list ?? []
      return names.compactMap { $0.string.flatMap(GStreamerPart.init) }
    } catch {
      guard case .notInstalled = error else { throw error }
      return allCases
    }
  }
}

extension CameraError {
  package static func lacking(_ parts: [GStreamerPart]) -> CameraError {
    .notInstalled("GStreamer is needed; install \(parts.map(\.package).joined(separator: " and "))")
  }
}
