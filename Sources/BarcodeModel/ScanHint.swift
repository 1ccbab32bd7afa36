/// A place that probably holds a code which stays unread, and the likely cause.
public struct ScanHint: Equatable, Sendable {
  /// Why the code does not read. The raw value is its name on the wire.
  public enum Reason: String, CaseIterable, Sendable {
    case blurred, tooSmall, glare, dark, cutOff, damaged
  }

  /// In pixels.
  public var corners: Quad
  public var reason: Reason

  public init(corners: Quad, reason: Reason) {
    self.corners = corners
    self.reason = reason
  }
}
