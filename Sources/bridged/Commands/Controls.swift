import BridgeClient
import CameraHost

extension Command {
  static let controls: Command = Command(
    name: "controls", operands: ("[NAME=VALUE...]", 0...Int.max),
    summary: "List a camera's controls, such as focus and exposure, or set them",
    flags: [.socket, .json, OptionFlag.device.flag]
  ) { invocation in
    var values: [String: ChannelValue] = [:]
    for operand in invocation.operands {
      let parts = operand.split(separator: "=", maxSplits: 1).map(String.init)
      guard parts.count == 2 else { throw Failure("write a control as NAME=VALUE, not \"\(operand)\"") }
      values[parts[0]] = ChannelValue(controlValue: parts[1])
    }
    let device = invocation.value("device")
    let all =
      try invocation.daemonIfRunning()?.setControls(values, device: device) ?? setDirectly(values, device)
    let shown = values.isEmpty ? all : all.filter { values[$0.name] != nil }
    if shown.isEmpty { log("this camera has no controls") }
    for control in shown { try emit(invocation.has("json") ? control.wire.json : control.line) }
    return shown.isEmpty ? 1 : 0
  }

  private static func setDirectly(_ values: [String: ChannelValue], _ device: String?) throws
    -> [CameraControl]
  {
    let settings = try values.mapValues(Control.Setting.init)
    do throws(CameraError) {
      return try CameraCatalog(configured: []).source(named: device).setControls(settings).map(
        CameraControl.init)
    } catch {
      throw MethodError(error)
    }
  }
}

extension ChannelValue {
  fileprivate init(controlValue word: String) {
    switch word {
    case "true", "on": self = true
    case "false", "off": self = false
    case "default": self = .null
    default: self = Int64(word).map(ChannelValue.int) ?? .string(word)
    }
  }
}

extension CameraControl {
  /// The name, the value, and what it may be.
  fileprivate var line: String {
    let allowed =
      switch kind {
      case .int(let range, let step):
        "\(range.lowerBound) to \(range.upperBound)" + (step > 1 ? " in steps of \(step)" : "")
      case .bool: "true or false"
      case .menu(let choices): choices.map { "\($0.value) (\($0.label.escaped))" }.joined(separator: ", ")
      case .button: "a button: true presses it"
      }
    let notes = [
      allowed, defaultValue.map { "default \($0.json)" }, isReadOnly ? "read-only" : nil,
      isInactive ? "inactive" : nil,
    ]
    return [name.escaped, value?.json ?? "-", notes.compactMap(\.self).joined(separator: "; ")].joined(
      separator: "\t")
  }
}
