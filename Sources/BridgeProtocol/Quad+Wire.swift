extension Quad {
  /// Reads `x1`, `y1` … `x4`, `y4` from a map.
  init(wire: ChannelValue) throws(ConnectionError) {
    func position(_ key: String) throws(ConnectionError) -> Float {
      Float(try require(wire[key]?.int, "an int under \(key)"))
    }
    func corner(_ number: Int) throws(ConnectionError) -> Point {
      try Point(position("x\(number)"), position("y\(number)"))
    }
    try self.init(corner(1), corner(2), corner(3), corner(4))
  }

  var wireEntries: [ChannelValue.Entry] {
    func pixel(_ position: Float) -> ChannelValue { ChannelValue(Int(exactly: position.rounded()) ?? 0) }
    return ChannelValue.record([
      "x1": pixel(topLeft.x), "y1": pixel(topLeft.y), "x2": pixel(topRight.x), "y2": pixel(topRight.y),
      "x3": pixel(bottomRight.x), "y3": pixel(bottomRight.y), "x4": pixel(bottomLeft.x),
      "y4": pixel(bottomLeft.y),
    ]).entries ?? []
  }
}
