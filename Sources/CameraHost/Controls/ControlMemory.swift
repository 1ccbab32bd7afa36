import Posix

/// Sets a camera's controls, and keeps what was set, which the device forgets when it loses power.
final class ControlMemory: Sendable {
  /// The driver's values by control name. The lock also keeps two changes from interleaving.
  private let kept: Locked<[String: Int]> = Locked([:])

  /// Applies all of `settings`, or undoes those applied so far and throws.
  func apply(_ settings: [String: Control.Setting], to device: V4L2Device) throws(CameraError) -> [Control] {
    try kept.withLock { kept throws(CameraError) in
      let changes = try Self.plan(settings, for: device.controls())
      var applied: [Control] = []
      do throws(CameraError) {
        for (control, value) in changes {
          if device.isActive(control) {
            try device.set(control, to: value)
            applied.append(control)
          } else if settings[control.name] != .standard {
            throw control.inactiveRefusal
          }
        }
      } catch {
        for control in applied.reversed() {
          if let old = control.value { try? device.set(control, to: old) }
        }
        throw error
      }

      let controls = try device.controls()
      // A control that cannot be read is an action, such as a step of the lens, and is not repeated.
      for (control, value) in changes where control.value != nil {
        let isReset = settings[control.name] == .standard
        kept[control.name] = isReset ? nil : value
        // A manual value means nothing once the camera has woken up in its automatic mode.
        if !isReset, let automatic = controls.first(where: { $0.name == control.automaticName }) {
          kept[automatic.name] = automatic.value
        }
      }
      return controls
    }
  }

  /// Sets again whatever can be set. A picture without one of its controls beats no picture.
  func restore(at path: String) {
    kept.withLock { kept in
      guard !kept.isEmpty, let device = try? V4L2Device(path: path), let controls = try? device.controls()
      else { return }
      for control in controls.sorted(by: { $0.stage < $1.stage }) {
        if let value = kept[control.name], device.isActive(control) { try? device.set(control, to: value) }
      }
    }
  }

  /// Returns whether the control had been set.
  func forget(_ name: String) -> Bool { kept.withLock { $0.removeValue(forKey: name) != nil } }

  /// Checks every setting, and puts them in the order in which they can be applied.
  static func plan(_ settings: [String: Control.Setting], for controls: [Control]) throws(CameraError)
    -> [(control: Control, value: Int)]
  {
    let names = controls.map(\.name)
    if let unknown = settings.keys.first(where: { !names.contains($0) }) {
      let quoted = String(String.UnicodeScalarView(unknown.unicodeScalars.prefix(40)))
      let offer = names.isEmpty ? "it has none" : "it has \(names.joined(separator: ", "))"
      throw .refused("this camera has no control \"\(quoted)\"; \(offer)")
    }
    var changes: [(control: Control, value: Int)] = []
    for control in controls.sorted(by: { $0.stage < $1.stage }) {
      if let setting = settings[control.name] {
        changes.append((control, try control.rawValue(for: setting)))
      }
    }
    return changes
  }
}
