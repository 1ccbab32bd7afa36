// What the scanner tells of a frame beyond its values, so that items can be counted without pixels.

/// How a symbol and its surroundings looked when it was read. Only the scanner knows what the bytes mean.
package struct Appearance: Hashable, Sendable {
  /// No appearance is larger.
  package static let maxBytes: Int = 8 << 10
  private static let hashedBytes: Int = 256

  package let bytes: [UInt8]

  package init(bytes: [UInt8]) { self.bytes = bytes }

  /// A few bytes tell appearances apart, and hashing all would cost a tenth of a frame's scan.
  package func hash(into hasher: inout Hasher) {
    let middle = bytes.dropLast(bytes.count / 4).suffix(Self.hashedBytes)
    middle.withUnsafeBytes { hasher.combine(bytes: $0) }
  }
}

/// What lies where a retail symbol's add-on would, if none was read.
package enum AddOnMargin: String, Sendable {
  case blank, bars
  /// It is beyond the picture, or too blurred to tell.
  case unclear
}

/// What a frame shows of a symbol that was read, besides its value.
package struct Circumstances: Equatable, Sendable {
  package var appearance: Appearance?
  package var margin: AddOnMargin

  package init(appearance: Appearance? = nil, margin: AddOnMargin = .blank) {
    self.appearance = appearance
    self.margin = margin
  }
}

/// Asks the scanner whether a symbol that was read before is still there.
package struct Lookout: Equatable, Sendable {
  /// Each costs a search in every frame in which its symbol does not read.
  package static let maxCount: Int = 32

  package var appearance: Appearance
  package var course: Course

  package init(appearance: Appearance, course: Course) {
    self.appearance = appearance
    self.course = course
  }
}

/// Where a symbol was last seen, and how it was moving.
package struct Course: Equatable, Sendable {
  /// For how many seconds a symbol is assumed to keep moving as it did.
  private static let coastingTime: Double = 0.3

  package var corners: Quad
  /// In pixels a second, apart from the camera's own motion.
  package var velocity: Point
  /// In seconds, by the clock of the frames.
  package var time: Double

  package init(corners: Quad, velocity: Point = .zero, time: Double) {
    self.corners = corners
    self.velocity = velocity
    self.time = time
  }

  /// How far it should have gone by then.
  package func advance(by later: Double) -> Point {
    velocity * Float(min(max(later - time, 0), Self.coastingTime))
  }
}

/// The answer to a ``Lookout``, unless the symbol's place shows something else.
package enum Glimpse: Equatable, Sendable {
  /// It is here, though blurred, dim or partly hidden.
  case showing(Quad)
  /// Something has been put in front of it, or the light has gone.
  case covered
}
