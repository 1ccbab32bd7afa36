import Posix

/// A libcamera camera's controls, under the usual names. They are properties of `libcamerasrc`, which
/// tells neither ranges nor refusals, so this keeps what was set and a running stream passes it on.
final class LibcameraControls: Sendable {
  private struct Definition {
    enum Form {
      /// The property's words for off and on.
      case toggle(off: String, on: String)
      /// The property's value is ours times `scale`. libcamera clamps it to what the camera can do.
      case number(ClosedRange<Int>, scale: Double, standard: Int)
    }

    let name: String
    let label: String
    let property: String
    let form: Form

    init(_ name: String, _ label: String, _ property: String, _ form: Form) {
      self.name = name
      self.label = label
      self.property = property
      self.form = form
    }

    var isToggle: Bool { if case .toggle = form { true } else { false } }

    var isStartOnly: Bool { property == StartOnlyFocus.property }

    func text(for value: Int) -> String {
      switch form {
      case .toggle(let off, let on): value == 0 ? off : on
      case .number(_, let scale, _): scale < 1 ? "\(Double(value) * scale)" : "\(value * Int(scale))"
      }
    }
  }

  /// Where two share a name, the earlier one that the camera has takes it. Focus is in hundredths of a
  /// dioptre, exposure in 100 µs and its bias in thousandths of an EV as with V4L2, and the rest in hundredths.
  private static let definitions: [Definition] = [
    Definition("autoFocus", "AfMode", "af-mode", .toggle(off: "manual", on: "continuous")),
    Definition(
      "autoFocus", "AfMode", StartOnlyFocus.property, .toggle(off: StartOnlyFocus.off, on: StartOnlyFocus.on)),
    Definition("focus", "LensPosition", "lens-position", .number(0...3200, scale: 0.01, standard: 100)),
    Definition("autoExposure", "ExposureTimeMode", "exposure-time-mode", .toggle(off: "manual", on: "auto")),
    Definition("autoExposure", "AeEnable", "ae-enable", .toggle(off: "false", on: "true")),
    Definition("exposure", "ExposureTime", "exposure-time", .number(1...10000, scale: 100, standard: 100)),
    Definition(
      "autoExposureBias", "ExposureValue", "exposure-value", .number(-8000...8000, scale: 0.001, standard: 0)),
    Definition("autoGain", "AnalogueGainMode", "analogue-gain-mode", .toggle(off: "manual", on: "auto")),
    Definition("gain", "AnalogueGain", "analogue-gain", .number(100...1600, scale: 0.01, standard: 100)),
    Definition("autoWhiteBalance", "AwbEnable", "awb-enable", .toggle(off: "false", on: "true")),
    Definition("brightness", "Brightness", "brightness", .number(-100...100, scale: 0.01, standard: 0)),
    Definition("contrast", "Contrast", "contrast", .number(0...200, scale: 0.01, standard: 100)),
    Definition("saturation", "Saturation", "saturation", .number(0...200, scale: 0.01, standard: 100)),
    Definition("sharpness", "Sharpness", "sharpness", .number(0...1600, scale: 0.01, standard: 100)),
  ]

  static var properties: [String] { definitions.map(\.property) }

  private let offered: [Definition]
  /// By name. libcamera leaves a lens where it is unless told, and a scanner needs it to follow the code.
  private let values: Locked<[String: Int]> = Locked(["autoFocus": 1])

  init(supported properties: [String]) {
    var names: Set<String> = []
    offered = Self.definitions.filter { properties.contains($0.property) && names.insert($0.name).inserted }
  }

  func list() -> [Control] { controls(with: values.withLock { $0 }) }

  /// Keeps all of `settings` or none, and returns every control.
  func apply(_ settings: [String: Control.Setting]) throws(CameraError) -> [Control] {
    try values.withLock { values throws(CameraError) in
      var changed = values
      for (control, value) in try ControlMemory.plan(settings, for: controls(with: values)) {
        let isInactive = controls(with: changed).contains { $0.name == control.name && $0.isInactive }
        if isInactive, settings[control.name] != .standard { throw control.inactiveRefusal }
        changed[control.name] = value
      }
      values = changed
      return controls(with: values)
    }
  }

  private func controls(with values: [String: Int]) -> [Control] {
    offered.map { definition in
      var control = Control(
        id: 0, name: definition.name, label: definition.label, kind: .toggle(off: 0, on: 1), defaultValue: 1)
      if case .number(let range, _, let standard) = definition.form {
        control.kind = .integer(range, step: 1)
        control.defaultValue = standard
      }
      let automaticName = control.automaticName
      let hasAutomatic = offered.contains { $0.name == automaticName }
      control.isInactive = hasAutomatic && values[automaticName] != 0
      // Where an automatic mode has left the lens or the shutter is not known.
      control.value = values[definition.name] ?? (hasAutomatic ? nil : control.defaultValue)
      return control
    }
  }
}

extension LibcameraControls {
  /// Tells one stream which properties to set, frame by frame: first the switches, then the numbers.
  struct Feed {
    /// libcamera ignores a manual value until its mode has taken effect. Four frames are under way before
    /// the one that carries the mode, and the mode needs a few more.
    private static let framesAfterToggle: Int = 8

    private let source: LibcameraControls
    private var sent: [String: String] = [:]
    private var framesLeft: Int = 0

    init(_ source: LibcameraControls) { self.source = source }

    mutating func countFrame() { framesLeft = max(0, framesLeft - 1) }

    /// The properties that the source heeds only as it starts.
    var startProperties: [String: String] {
      guard let focus = source.offered.first(where: \.isStartOnly) else { return [:] }
      return [focus.property: focus.text(for: source.values.withLock { $0[focus.name] } ?? 1)]
    }

    /// The properties to set with the next frame.
    mutating func properties() -> [String: String] {
      guard framesLeft == 0 else { return [:] }
      let values = source.values.withLock { $0 }
      var toggles: [String: String] = [:]
      var numbers: [String: String] = [:]
      for (definition, control) in zip(source.offered, source.controls(with: values))
      where !definition.isStartOnly {
        // An automatic mode moves the value, so it is sent again once that mode is off.
        if control.isInactive { sent[definition.property] = nil }
        guard !control.isInactive, let text = values[definition.name].map(definition.text),
          sent[definition.property] != text
        else { continue }
        if definition.isToggle {
          toggles[definition.property] = text
        } else {
          numbers[definition.property] = text
        }
      }
      let change = toggles.isEmpty ? numbers : toggles
      sent.merge(change) { $1 }
      if !toggles.isEmpty { framesLeft = Self.framesAfterToggle }
      return change
    }
  }
}
