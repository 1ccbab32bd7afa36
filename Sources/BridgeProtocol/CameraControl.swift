/// One of a camera's adjustments, such as its focus or its torch.
public struct CameraControl: Equatable, Sendable {
  /// What a control takes.
  public enum Kind: Equatable, Sendable {
    /// A number in the device's own units.
    case int(ClosedRange<Int>, step: Int)
    /// On or off.
    case bool
    /// One of these choices, by value or by label.
    case menu([Choice])
    /// True presses it.
    case button
  }

  /// One entry of a menu.
  public struct Choice: Equatable, Sendable {
    /// What the control holds when this is chosen.
    public var value: Int
    /// The driver's name for it.
    public var label: String

    package init(value: Int, label: String) {
      self.value = value
      self.label = label
    }
  }

  /// What ``BridgeClient/setControls(_:device:)`` takes, such as `focus` or `autoExposure`.
  public var name: String
  /// The driver's own name, for people.
  public var label: String
  /// What it takes.
  public var kind: Kind
  /// An int or a bool. Nil for a button, and where it cannot be read.
  public var value: ChannelValue?
  /// An int or a bool. Nil for a button.
  public var defaultValue: ChannelValue?
  /// It cannot be set.
  public var isReadOnly: Bool = false
  /// It cannot be set at present, as with `focus` while `autoFocus` is on.
  public var isInactive: Bool = false

  package init(name: String, label: String, kind: Kind) {
    self.name = name
    self.label = label
    self.kind = kind
  }

  /// Nil for a type that a later version added.
  init?(wire: ChannelValue) throws {
    let kind: Kind
    switch wire["type"]?.string {
    case "int":
      let low = try require(wire["min"]?.int, "a control's min")
      let high = try require(wire["max"]?.int.flatMap { $0 >= low ? $0 : nil }, "a max of at least the min")
      kind = .int(low...high, step: wire["step"]?.int ?? 1)
    case "bool": kind = .bool
    case "menu":
      kind = .menu(
        try (wire["choices"]?.list ?? []).map {
          Choice(value: try require($0["value"]?.int, "a choice's value"), label: $0["label"]?.string ?? "")
        })
    case "button": kind = .button
    default: return nil
    }
    self.init(
      name: try require(wire["name"]?.string, "a control's name"), label: wire["label"]?.string ?? "",
      kind: kind)
    (value, defaultValue) = (wire["value"], wire["default"])
    (isReadOnly, isInactive) = (wire["readOnly"] == true, wire["inactive"] == true)
  }

  package var wire: ChannelValue {
    var (low, high, stride, listed): (ChannelValue?, ChannelValue?, ChannelValue?, ChannelValue?)
    let type: String
    switch kind {
    case .int(let range, let step):
      type = "int"
      (low, high, stride) = (
        ChannelValue(range.lowerBound), ChannelValue(range.upperBound), ChannelValue(step)
      )
    case .bool: type = "bool"
    case .menu(let choices):
      type = "menu"
      listed = .list(choices.map { ["value": ChannelValue($0.value), "label": .string($0.label)] })
    case .button: type = "button"
    }
    return .record([
      "name": .string(name), "label": .string(label), "type": .string(type), "value": value,
      "default": defaultValue, "min": low, "max": high, "step": stride, "choices": listed,
      "readOnly": .bool(isReadOnly), "inactive": .bool(isInactive),
    ])
  }
}

extension [CameraControl] {
  package init(wire: ChannelValue) throws {
    self = try require(wire.list, "a list of controls").compactMap(CameraControl.init(wire:))
  }
}
