import ChannelCodec
import Pixels
import Posix

// Both ends are the same program, so this form may change freely. A capture process parses what
// strangers send, so the daemon checks what it says.

extension CaptureRequest {
  var wire: MethodCall {
    switch self {
    case .missingParts: MethodCall("missingParts")
    case .list(let provider): MethodCall("list", ["provider": .string(provider.rawValue)])
    case .supported(let names, let camera):
      MethodCall("supported", ["names": .list(names.map(ChannelValue.string)), "camera": .string(camera)])
    case .check(let input): MethodCall("check", ["input": input.wire])
    case .start(let input, let properties):
      MethodCall("start", ["input": input.wire, "properties": Self.wire(properties)])
    case .nextFrame(let properties): MethodCall("nextFrame", ["properties": Self.wire(properties)])
    }
  }

  /// What is sent along with `wire`.
  var descriptors: [Descriptor] {
    switch self {
    case .start(.file(let file), _), .start(.clip(let file), _): [file]
    default: []
    }
  }

  package init?(wire call: MethodCall, file: Descriptor?) {
    let fields = call.arguments
    var properties: [String: String] = [:]
    for entry in fields["properties"]?.entries ?? [] {
      properties[entry.key.string ?? ""] = entry.value.string
    }
    let provider = fields["provider"]?.string.flatMap(DeviceProvider.init)
    let input = fields["input"].flatMap { CaptureInput(wire: $0, file: file) }
    switch (call.method, provider, input) {
    case ("missingParts", _, _): self = .missingParts
    case ("list", let provider?, _): self = .list(provider)
    case ("supported", _, _):
      let names = fields["names"]?.list?.compactMap(\.string) ?? []
      self = .supported(properties: names, camera: fields["camera"]?.string ?? "")
    case ("check", _, let input?): self = .check(input)
    case ("start", _, let input?): self = .start(input, properties: properties)
    case ("nextFrame", _, _): self = .nextFrame(properties: properties)
    default: return nil
    }
  }

  private static func wire(_ properties: [String: String]) -> ChannelValue {
    .map(properties.map { ChannelValue.Entry(.string($0), .string($1)) })
  }
}

extension CaptureInput {
  fileprivate var wire: ChannelValue {
    switch self {
    case .device(let provider, let name, let mode):
      ["provider": .string(provider.rawValue), "name": .string(name), "mode": mode.wire]
    case .file: ["loops": true]
    case .clip: ["loops": false]
    case .rtsp(let address):
      .record([
        "rtsp": .string(address.location), "user": address.user.map(ChannelValue.string),
        "password": address.password.map(ChannelValue.string),
      ])
    case .pipeline(let text): ["pipeline": .string(text)]
    }
  }

  fileprivate init?(wire: ChannelValue, file: Descriptor?) {
    if let file, let loops = wire["loops"]?.bool {
      self = loops ? .file(file) : .clip(file)
    } else if let location = wire["rtsp"]?.string {
      self = .rtsp(
        RTSPAddress(location: location, user: wire["user"]?.string, password: wire["password"]?.string))
    } else if let text = wire["pipeline"]?.string {
      self = .pipeline(text)
    } else if let provider = wire["provider"]?.string.flatMap(DeviceProvider.init),
      let name = wire["name"]?.string, let mode = wire["mode"].flatMap(CameraMode.init)
    {
      self = .device(provider, name: name, mode: mode)
    } else {
      return nil
    }
  }
}

extension ProvidedDevice {
  package var wire: ChannelValue {
    [
      "name": .string(name), "label": .string(label), "facing": .string(facing.rawValue),
      "modes": .list(modes.map(\.wire)), "hardware": .string(hardware),
    ]
  }

  init?(wire: ChannelValue) {
    guard let name = wire["name"]?.string, let label = wire["label"]?.string,
      let facing = wire["facing"]?.string.flatMap(CameraDescription.Facing.init),
      let modes = wire["modes"]?.list, let hardware = wire["hardware"]?.string
    else { return nil }
    self.init(
      name: name, label: label, facing: facing, modes: modes.compactMap(CameraMode.init), hardware: hardware)
  }
}

extension SharedFrame {
  private typealias Matrix = RawFrame.Colorimetry.Matrix

  package var wire: ChannelValue {
    [
      "mode": CameraMode(format: format.fourCC, size: size, framesPerSecond: framesPerSecond).wire,
      "matrix": ChannelValue(Matrix.allCases.firstIndex(of: colorimetry.matrix) ?? 0),
      "fullRange": .bool(colorimetry.isFullRange),
      "planes": .list(planes.map { [ChannelValue($0.byteCount), ChannelValue($0.stride)] }),
    ]
  }

  init?(wire: ChannelValue) {
    guard let mode = wire["mode"].flatMap(CameraMode.init), let format = CaptureFormat.coded(mode.format),
      let matrix = wire["matrix"]?.int, Matrix.allCases.indices.contains(matrix),
      let isFullRange = wire["fullRange"]?.bool
    else { return nil }
    let planes = (wire["planes"]?.list ?? []).compactMap { plane -> Plane? in
      guard let byteCount = plane[0]?.int, let stride = plane[1]?.int, byteCount >= 0 else { return nil }
      return (byteCount, stride)
    }
    guard planes.count == format.encoding?.planeCount else { return nil }
    self.init(
      format: format, size: mode.size,
      colorimetry: RawFrame.Colorimetry(matrix: Matrix.allCases[matrix], isFullRange: isFullRange),
      planes: planes, framesPerSecond: mode.framesPerSecond)
  }
}

extension CameraMode {
  fileprivate var wire: ChannelValue {
    .record([
      "format": .string(format), "width": ChannelValue(size.width), "height": ChannelValue(size.height),
      "fps": framesPerSecond.map(ChannelValue.double),
    ])
  }

  fileprivate init?(wire: ChannelValue) {
    let size = PixelSize(width: wire["width"]?.int ?? 0, height: wire["height"]?.int ?? 0)
    guard let format = wire["format"]?.string, (try? Image.check(size)) != nil else { return nil }
    let rate = wire["fps"]?.double.flatMap { $0.isFinite && $0 > 0 ? $0 : nil }
    self.init(format: format, size: size, framesPerSecond: rate)
  }
}

extension CameraError {
  package var captureWire: MethodError {
    let code =
      switch self {
      case .missing: "missing"
      case .busy: "busy"
      case .denied: "denied"
      case .notInstalled: "notInstalled"
      case .modeFailed: "modeFailed"
      default: "failed"
      }
    return MethodError(code: code, message: description)
  }

  /// `message` is the error's own, once it is fit to be shown.
  init(captureCode code: String, message: String, path: String) {
    switch code {
    case "missing": self = .missing
    case "busy": self = .busy(path: path)
    case "denied": self = .denied("\(path): \(message)")
    case "notInstalled": self = .notInstalled("\(path): \(message)")
    case "modeFailed": self = .modeFailed("\(path): \(message)")
    default: self = .failed("\(path): \(message)")
    }
  }
}
