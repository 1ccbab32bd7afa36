import CV4L2

/// Gives a driver's controls the names and types that are the same on every camera.
enum ControlNames {
  /// Where two controls share a name, the earlier one that the device has takes it.
  private static let common: [(id: UInt32, name: String)] = [
    (CV4L2_FOCUS_ABSOLUTE, "focus"), (CV4L2_FOCUS_AUTO, "autoFocus"),
    (CV4L2_EXPOSURE_ABSOLUTE, "exposure"), (CV4L2_EXPOSURE, "exposure"),
    (CV4L2_EXPOSURE_AUTO, "autoExposure"),
    (CV4L2_WHITE_BALANCE_TEMPERATURE, "whiteBalance"), (CV4L2_AUTO_WHITE_BALANCE, "autoWhiteBalance"),
    (CV4L2_GAIN, "gain"), (CV4L2_AUTOGAIN, "autoGain"),
    (CV4L2_ZOOM_ABSOLUTE, "zoom"), (CV4L2_PAN_ABSOLUTE, "pan"), (CV4L2_TILT_ABSOLUTE, "tilt"),
    (CV4L2_FLASH_LED_MODE, Control.torchName),
    (CV4L2_BRIGHTNESS, "brightness"), (CV4L2_CONTRAST, "contrast"), (CV4L2_SATURATION, "saturation"),
    (CV4L2_HUE, "hue"), (CV4L2_GAMMA, "gamma"), (CV4L2_SHARPNESS, "sharpness"),
  ]

  /// The menus that are offered as switches, each with the choices that mean off and on, best first.
  /// Webcams have no iris to move, so their automatic exposure is "aperture priority".
  private static let switches: [UInt32: (off: [UInt32], on: [UInt32])] = [
    CV4L2_EXPOSURE_AUTO: (
      [V4L2_EXPOSURE_MANUAL.rawValue, V4L2_EXPOSURE_SHUTTER_PRIORITY.rawValue],
      [V4L2_EXPOSURE_AUTO.rawValue, V4L2_EXPOSURE_APERTURE_PRIORITY.rawValue]
    ),
    CV4L2_FLASH_LED_MODE: (
      [V4L2_FLASH_LED_MODE_NONE.rawValue, V4L2_FLASH_LED_MODE_FLASH.rawValue],
      [V4L2_FLASH_LED_MODE_TORCH.rawValue]
    ),
  ]

  static func name(_ controls: [Control]) -> [Control] {
    var controls = controls
    var taken: Set<String> = []
    for (id, name) in common where !taken.contains(name) {
      guard let index = controls.firstIndex(where: { $0.id == id }),
        let offered = asSwitchIfNeeded(controls[index])
      else { continue }
      controls[index] = offered
      controls[index].name = name
      taken.insert(name)
    }
    for index in controls.indices where controls[index].name.isEmpty {
      let stem = camelCase(controls[index].label)
      var (name, copies) = (stem, 1)
      while !taken.insert(name).inserted {
        copies += 1
        name = "\(stem)\(copies)"
      }
      controls[index].name = name
    }
    return controls
  }

  /// Nil for a menu that should be a switch and lacks one of the two states.
  private static func asSwitchIfNeeded(_ control: Control) -> Control? {
    guard let states = switches[control.id], case .menu(let choices) = control.kind else { return control }
    func best(of values: [UInt32]) -> Int? {
      let offered = values.map(Int.init).filter(choices.map(\.value).contains)
      return offered.contains(control.defaultValue) ? control.defaultValue : offered.first
    }
    guard let off = best(of: states.off), let on = best(of: states.on) else { return nil }
    var toggle = control
    toggle.kind = .toggle(off: off, on: on)
    toggle.value = control.value.map { states.on.map(Int.init).contains($0) ? on : off }
    toggle.defaultValue = control.defaultValue == on ? on : off
    return toggle
  }

  private static func camelCase(_ label: String) -> String {
    let words = label.lowercased().split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    guard let first = words.first else { return "control" }
    return String(first) + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
  }
}
