import ChannelCodec

// Evidence as it travels to and from a worker, and in a client's memory. Neither of those is trusted.

extension ChannelValue {
  /// Far beyond any picture and any clock, and far from overflowing.
  fileprivate static let limits: (pixels: Float, seconds: Double) = (1e8, 1e13)

  package init(points: [Point]) { self = .float32List(points.flatMap { [$0.x, $0.y] }) }

  package func points(count: Int) -> [Point]? {
    guard case .float32List(let numbers) = self, numbers.count == 2 * count,
      numbers.allSatisfy({ abs($0) < Self.limits.pixels })
    else { return nil }
    return (0..<count).map { Point(numbers[2 * $0], numbers[2 * $0 + 1]) }
  }

  var seconds: Double? { double.flatMap { (0...Self.limits.seconds).contains($0) ? $0 : nil } }
}

extension Appearance {
  init?(wire: ChannelValue?) {
    guard let bytes = wire?.bytes, bytes.count <= Self.maxBytes else { return nil }
    self.init(bytes: bytes)
  }

  var wire: ChannelValue { .bytes(bytes) }
}

extension Course {
  init?(wire: ChannelValue?) {
    guard let points = wire?[0]?.points(count: 5), let time = wire?[1]?.seconds else { return nil }
    self.init(corners: Quad(points[0], points[1], points[2], points[3]), velocity: points[4], time: time)
  }

  /// Whether it would be accepted from the wire.
  var isInRange: Bool {
    let isNear = (corners.points + [velocity]).allSatisfy { $0.length < ChannelValue.limits.pixels }
    return isNear && (0...ChannelValue.limits.seconds).contains(time)
  }

  var wire: ChannelValue { [ChannelValue(points: corners.points + [velocity]), .double(time)] }
}

extension Circumstances {
  package init(wire: ChannelValue) {
    let margin = wire["margin"]?.string.flatMap(AddOnMargin.init(rawValue:))
    self.init(appearance: Appearance(wire: wire["appearance"]), margin: margin ?? .blank)
  }

  package var wire: ChannelValue {
    .record(["appearance": appearance?.wire, "margin": .string(margin.rawValue)])
  }
}

extension Lookout {
  package init?(wire: ChannelValue) {
    guard let appearance = Appearance(wire: wire["appearance"]), let course = Course(wire: wire["course"])
    else {
      return nil
    }
    self.init(appearance: appearance, course: course)
  }

  package var wire: ChannelValue { ["appearance": appearance.wire, "course": course.wire] }
}

extension Glimpse {
  package init?(wire: ChannelValue) {
    if let points = wire.points(count: 4) {
      self = .showing(Quad(points[0], points[1], points[2], points[3]))
    } else if wire == "covered" {
      self = .covered
    } else {
      return nil
    }
  }

  package var wire: ChannelValue {
    switch self {
    case .showing(let corners): ChannelValue(points: corners.points)
    case .covered: "covered"
    }
  }
}
