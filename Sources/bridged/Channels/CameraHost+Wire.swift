import BridgeProtocol
import CameraHost
import Pixels

extension MethodError {
  init(_ error: CameraError) {
    let code: ErrorCode =
      switch error {
      case .missing: .noCamera
      case .busy: .cameraBusy
      case .forbidden, .denied: .permissionDenied
      case .refused: .badArguments
      case .exhausted: .limitExceeded
      case .unresponsive, .needsLibcamera, .notInstalled, .modeFailed, .crashed, .silent, .failed:
        .cameraError
      }
    self.init(code, error.description)
    if error == .missing { details = .string(CameraError.cureForMissing) }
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
  /// Opens the camera to ask it.
  init(_ source: CameraSource) {
    let described = Result { () throws(CameraError) in try source.describe() }
    self.init(id: source.id, path: source.path)
    switch described {
    case .success(let description):
      (name, problem) = (description.name, description.problem?.description)
      facing = Facing(rawValue: description.facing.rawValue) ?? .external
      isInfrared = description.isInfrared
      modes = description.modes.map {
        Mode(
          format: $0.format, width: $0.size.width, height: $0.size.height, framesPerSecond: $0.framesPerSecond
        )
      }
    case .failure(let error):
      problem = error.description
      // Its last node may be another camera's by now.
      if error == .missing, id != path { path = "" }
    }
  }
}

extension CameraControl {
  init(_ control: Control) {
    let kind: Kind =
      switch control.kind {
      case .integer(let range, let step): .int(range, step: step)
      case .toggle: .bool
      case .menu(let choices): .menu(choices.map { Choice(value: $0.value, label: $0.label) })
      case .button: .button
      }
    func shown(_ raw: Int) -> ChannelValue {
      if case .toggle(let off, _) = control.kind { .bool(raw != off) } else { ChannelValue(raw) }
    }
    self.init(name: control.name, label: control.label, kind: kind)
    value = control.value.map(shown)
    defaultValue = kind == .button ? nil : shown(control.defaultValue)
    (isReadOnly, isInactive) = (control.isReadOnly, control.isInactive)
  }
}

extension Control.Setting {
  init(_ value: ChannelValue) throws(MethodError) {
    let setting: Self? =
      value.int.map(Self.number) ?? value.bool.map(Self.flag) ?? value.name.map(Self.label)
    guard let setting = value == .null ? .standard : setting else {
      throw MethodError(
        .badArguments,
        "a control takes an int, a bool, a choice's label or null, not \(Arguments.quote(value))")
    }
    self = setting
  }
}
