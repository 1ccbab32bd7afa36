/// One printed segment, followed from line to line.
struct DataBarTrack {
  /// A segment on one line.
  struct Sighting {
    var segment: DataBarSegment
    var line: Int
    var height: Float
  }

  /// How far a finder may be, in modules, from where it is expected on the same line.
  private static let positionTolerance: Float = 4
  /// How far bars may lean: along the lines for each unit of height.
  private static let greatestLean: Float = 0.4
  /// How much the modules of one symbol's neighbouring segments may differ.
  private static let scaleTolerance: Float = 0.15

  /// By rising height. Never empty.
  private(set) var sightings: [Sighting]
  private(set) var head: DataBarCharacter?
  private(set) var tail: DataBarCharacter?
  /// The sightings that read something else in its place.
  var rivals: Int = 0

  init(_ sighting: Sighting) {
    sightings = [sighting]
    head = sighting.segment.head
    tail = sighting.segment.tail
  }

  var first: Sighting { sightings[0] }
  var last: Sighting { sightings[sightings.count - 1] }
  var kind: DataBarSegment.Kind { first.segment.kind }
  var finder: Int { first.segment.finder }
  var direction: Int { first.segment.direction }
  var module: Float { first.segment.module }
  var top: Float { first.height }
  var bottom: Float { last.height }

  var isComplete: Bool { head != nil && tail != nil }
  /// Whether most of the lines that read its place read this.
  var prevails: Bool { sightings.count > rivals }
  var headSupport: Int { sightings.count { $0.segment.head != nil } }
  var tailSupport: Int { sightings.count { $0.segment.tail != nil } }
  var headBorder: DataBarSegment.Border { usual(\.headBorder) }
  var tailBorder: DataBarSegment.Border { usual(\.tailBorder) }

  /// As a line near its middle saw it.
  var extent: ClosedRange<Float> {
    let complete = sightings.filter(\.segment.isComplete)
    let best = complete.isEmpty ? sightings : complete
    return best[best.count / 2].segment.extent
  }

  mutating func add(_ sighting: Sighting) {
    sightings.append(sighting)
    head = head ?? sighting.segment.head
    tail = tail ?? sighting.segment.tail
  }

  /// Whether a segment could be a reading, right or wrong, of the same part of a symbol.
  func hasRole(of segment: DataBarSegment) -> Bool {
    kind == segment.kind && direction == segment.direction && (kind != .expanded || finder == segment.finder)
  }

  func contradicts(_ segment: DataBarSegment) -> Bool {
    func differ(_ own: DataBarCharacter?, _ other: DataBarCharacter?) -> Bool {
      own != nil && other != nil && own != other
    }
    return finder != segment.finder || differ(head, segment.head) || differ(tail, segment.tail)
  }

  func sharesCharacter(with segment: DataBarSegment) -> Bool {
    (head != nil && head == segment.head) || (tail != nil && tail == segment.tail)
  }

  /// Whether a sighting has its scale and lies in line with it, `shift` modules further along the lines.
  func isInLine(with other: Sighting, shift: Float = 0) -> Bool {
    let own = other.height - top < bottom - other.height ? first : last
    let module = own.segment.module
    guard abs(other.segment.module - module) <= Self.scaleTolerance * min(other.segment.module, module) else {
      return false
    }
    let offset = other.segment.centre - own.segment.centre - shift * module
    let lean = min(Self.greatestLean * abs(other.height - own.height), 2 * Self.positionTolerance * module)
    return abs(offset) <= Self.positionTolerance * module + lean
  }

  private func usual(_ border: (DataBarSegment) -> DataBarSegment.Border) -> DataBarSegment.Border {
    let candidates: [DataBarSegment.Border] = [.bar, .spaceAndBar]
    return candidates.first { candidate in
      2 * sightings.count { border($0.segment) == candidate } > sightings.count
    }
      ?? .other
  }
}
