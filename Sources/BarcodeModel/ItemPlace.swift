/// Where an item that has been reported is now.
public struct ItemPlace: Equatable, Sendable {
  /// What the last scan showed of it. The raw value is its name on the wire.
  public enum State: String, Sendable {
    /// It was read.
    case visible
    /// It is covered, blurred or unread.
    case hidden
    /// It has left the view, and is the same item if it comes back.
    case outside
  }

  /// As in its barcode's ``Barcode/Sighting``.
  public var trackingID: Int
  public var state: State
  /// In pixels. Those of an item that is outside may lie beyond the picture.
  public var corners: Quad

  public init(trackingID: Int, state: State, corners: Quad) {
    self.trackingID = trackingID
    self.state = state
    self.corners = corners
  }
}
