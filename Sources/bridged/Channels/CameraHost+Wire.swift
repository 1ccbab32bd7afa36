import BridgeClient
import CameraHost
import Pixels

extension MethodError {
  init(_ error: CameraError) {
    let code: ErrorCode =
      switch error {
      case .missing: .noCamera
      case .busy: .cameraBusy
      case .forbidden: .permissionDenied
      case .failed: .cameraError
      }
    self.init(code, error.description)
  }
}

extension CameraSettings {
  /// A width or a height alone keeps the default's shape.
  init(_ options: CameraOptions) {
    self.init()
    size = PixelSize(
      width: options.width ?? max(1, (options.height ?? size.height) * size.width / size.height),
      height: options.height ?? max(1, (options.width ?? size.width) * size.height / size.width))
    framesPerSecond = options.framesPerSecond ?? framesPerSecond
    orientation = Orientation(
      rotation: .init(rawValue: options.rotation) ?? .none, isMirrored: options.isMirrored)
  }
}

extension CameraInfo {
  init(_ source: CameraSource) {
    self.init(id: source.path, path: source.path)
    do {
      let description = try source.describe()
      name = description.name
      modes = description.modes.map {
        Mode(
          format: $0.format, width: $0.size.width, height: $0.size.height, framesPerSecond: $0.framesPerSecond
        )
      }
    } catch {
      problem = error.description
    }
  }
}
