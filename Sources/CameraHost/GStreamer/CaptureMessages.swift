import Pixels
import Posix

/// What the daemon asks of a capture process. Each request gets one reply.
package enum CaptureRequest: Sendable {
  /// Gives the names of the `GStreamerPart`s that are not installed.
  case missingParts
  /// Gives a list of `ProvidedDevice`.
  case list(DeviceProvider)
  /// Gives those of these `libcamerasrc` properties that a camera heeds.
  case supported(properties: [String], camera: String)
  /// Builds the pipeline, and starts nothing.
  case check(CaptureInput)
  /// Replaces any stream that runs. These properties of the source are set first.
  case start(CaptureInput, properties: [String: String])
  /// Gives a `SharedFrame`, false for a bad frame, true at a clip's end, or null if none comes soon.
  /// These properties of the source are set with the next frame that the camera gives.
  case nextFrame(properties: [String: String])
}

/// The services that GStreamer finds cameras through.
package enum DeviceProvider: String, Sendable {
  case libcamera
  case pipeWire = "pipewire"

  package var idPrefix: String { rawValue + ":" }
  package var part: GStreamerPart { self == .libcamera ? .libcamera : .pipeWire }
}

/// Autofocus in libcamera 0.1 to 0.3: a property that cannot be read, and is heeded only at the start.
package enum StartOnlyFocus {
  package static let property: String = "auto-focus-mode"
  package static let on: String = "AfModeContinuous"
  static let off: String = "AfModeManual"
}

/// Where a pipeline's frames come from.
package enum CaptureInput: Sendable {
  case device(DeviceProvider, name: String, mode: CameraMode)
  /// A video file as a camera: at its own pace, in a loop.
  case file(Descriptor)
  /// A video file once, with each frame waiting until it is asked for.
  case clip(Descriptor)
  case rtsp(RTSPAddress)
  /// In the syntax of `gst-launch-1.0`, without a sink.
  case pipeline(String)
}

/// A camera as its provider lists it.
package struct ProvidedDevice: Sendable {
  /// What the provider knows it by.
  package let name: String
  package let label: String
  package let facing: CameraDescription.Facing
  package let modes: [CameraMode]
  /// As in `Sighting`.
  package let hardware: String

  package init(
    name: String, label: String, facing: CameraDescription.Facing, modes: [CameraMode], hardware: String
  ) {
    self.name = name
    self.label = label
    self.facing = facing
    self.modes = modes
    self.hardware = hardware
  }
}

/// A frame in the memory that a capture process shares. It holds still until the next request. The
/// memory's descriptor comes with the first frame, and with any that has outgrown it.
package struct SharedFrame {
  /// The planes follow one another from the start of the memory.
  package typealias Plane = (byteCount: Int, stride: Int)

  package let format: CaptureFormat
  package let size: PixelSize
  package let colorimetry: RawFrame.Colorimetry
  package let planes: [Plane]
  package let framesPerSecond: Double?

  package init(
    format: CaptureFormat, size: PixelSize, colorimetry: RawFrame.Colorimetry, planes: [Plane],
    framesPerSecond: Double?
  ) {
    self.format = format
    self.size = size
    self.colorimetry = colorimetry
    self.planes = planes
    self.framesPerSecond = framesPerSecond
  }
}
