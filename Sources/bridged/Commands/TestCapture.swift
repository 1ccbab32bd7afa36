import BridgeClient
import CameraHost
import Pixels
import Posix
import TextureSink

/// Takes one frame from a camera, to prove that it works.
enum TestCapture {
  /// Longer than a camera takes to report a stall, which says more than a timeout here.
  static let patience: Duration = .seconds(20)

  private static let silence: Failure = Failure("no frame came; replug the camera, and look in `dmesg`")

  /// A frame from a camera that this process opens. It is closed again on return.
  static func picture(from source: CameraSource) throws -> Image {
    let events: Locked<[Camera.Event]> = Locked([])
    let photo: Locked<StoredFrame?> = Locked(nil)
    let photos = PhotoSink()
    photos.awaitNextFrame { frame in photo.withLock { $0 = frame?.stored } }
    let camera = try Camera(source: source, settings: CameraSettings(), sinks: FrameSinks([photos])) {
      event in
      events.withLock { $0.append(event) }
    }
    let deadline = Instant.now + patience
    var result: Result<Image, any Error>?
    while let event = events.wait(until: deadline, { $0.isEmpty ? nil : $0.removeFirst() }) {
      switch event {
      case .published where result == nil:
        result = photo.withLock { $0 }.map { frame in
          Result { try frame.image(turned: .upright, size: frame.size) }
        }
      case .lost(let error): result = result ?? .failure(error)
      case .closed(let error): return try (result ?? .failure(error ?? silence)).get()
      default: break
      }
      if result != nil { camera.stop() }
    }
    camera.stop()
    throw silence
  }

  /// The size of a frame that a daemon's camera has put in its texture.
  static func size(of camera: CameraInfo, through daemon: BridgeClient) throws -> PixelSize {
    // The last camera's events are of no interest.
    while try daemon.nextEvent(timeout: .zero) != nil {}
    var options = CameraOptions()
    options.device = camera.id
    // A scanner that is slow or stalled is no fault of the camera's.
    var scan = ScanOptions()
    scan.isScanning = false
    let reader = try daemon.attach(textureID: daemon.startCamera(options, scan: scan))
    defer { try? daemon.stopCamera() }
    let deadline = Instant.now + patience
    while Instant.now < deadline {
      _ = try reader.waitForFrame(timeout: .milliseconds(100))
      while let event = try daemon.nextEvent(timeout: .zero) {
        if case .cameraLost(let reason) = event { throw Failure(reason) }
      }
      let size = reader.withLatestFrame { frame, _ in PixelSize(width: frame.width, height: frame.height) }
      if let size { return size }
    }
    throw silence
  }
}
