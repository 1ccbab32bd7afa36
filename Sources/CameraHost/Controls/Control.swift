/// One of a camera's adjustments, as clients see it.
public struct Control: Equatable, Sendable {
  public enum Kind: Equatable, Sendable {
    case integer(ClosedRange<Int>, step: Int)
    /// The driver's values for its two states. Some switches are menus underneath.
    case toggle(off: Int, on: Int)
    case menu([Choice])
    case button
  }

  public struct Choice: Equatable, Sendable {
    public var value: Int
    public var label: String
  }

  /// What a client asks a control to become.
  public enum Setting: Equatable, Sendable {
    case number(Int)
    case flag(Bool)
    case label(String)
    case standard
  }

  public static let torchName: String = "torch"

  let id: UInt32
  public var name: String
  public let label: String
  public var kind: Kind
  /// Nil where it cannot be read. A toggle's is one of its two values.
  public var value: Int?
  public var defaultValue: Int
  public var isReadOnly: Bool = false
  public var isInactive: Bool = false

  public var isLitTorch: Bool {
    guard name == Self.torchName, case .toggle(_, let on) = kind else { return false }
    return value == on
  }

  /// Switches and menus decide whether other controls are active, so they are set first.
  var stage: Int {
    switch kind {
    case .toggle, .menu: 0
    case .integer: 1
    case .button: 2
    }
  }

  /// The name of the switch that takes this control over, such as `autoFocus` for `focus`.
  var automaticName: String { "auto" + name.prefix(1).uppercased() + name.dropFirst() }

  var inactiveRefusal: CameraError {
    .refused("\(name) is inactive; turn off its automatic mode, or change what locks it")
  }

  /// The driver's value for a setting.
  func rawValue(for setting: Setting) throws(CameraError) -> Int {
    guard !isReadOnly else { throw .refused("\(name) is read-only") }
    switch (kind, setting) {
    case (.button, .flag(true)): return 1
    case (.button, _): throw .refused("\(name) is a button, which takes true")
    case (_, .standard): return defaultValue
    case (.toggle(let off, let on), .flag(let isOn)): return isOn ? on : off
    case (.toggle, _): throw .refused("\(name) must be true or false")
    case (.integer(let range, _), .number(let number)) where range.contains(number): return number
    case (.integer(let range, _), _):
      throw .refused("\(name) must be an int from \(range.lowerBound) to \(range.upperBound)")
    case (.menu(let choices), _):
      if let choice = choices.first(where: { setting == .number($0.value) || setting == .label($0.label) }) {
        return choice.value
      }
      let listed = choices.map { "\($0.value) (\($0.label))" }
      throw .refused("\(name) must be one of \(listed.joined(separator: ", "))")
    }
  }
}
