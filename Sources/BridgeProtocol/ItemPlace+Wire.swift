extension [ItemPlace] {
  /// An item in a state that a later version added counts as hidden, since it has not gone.
  package init(wire: ChannelValue) throws(ConnectionError) {
    self = try require(wire.list, "a list of items").map { item throws(ConnectionError) in
      try ItemPlace(
        trackingID: require(item["trackingId"]?.int, "a trackingId"),
        state: item["state"]?.string.flatMap(ItemPlace.State.init) ?? .hidden, corners: Quad(wire: item))
    }
  }

  package var wire: ChannelValue {
    .list(
      map { item in
        let identity: [ChannelValue.Entry] = [
          .init("trackingId", ChannelValue(item.trackingID)), .init("state", .string(item.state.rawValue)),
        ]
        return .map(identity + item.corners.wireEntries)
      })
  }
}
