import BarcodeModel

/// A QR finder pattern or an Aztec bullseye: rings of ink and paper around one centre.
struct ConcentricPattern {
  enum Kind {
    case finder, bullseye

    /// The edges between the centre and the outside that are looked at. The last is 3.5 modules out.
    var edges: Int { self == .finder ? 3 : 4 }
  }

  /// A row in every two crosses the core of the smallest pattern.
  private static let rowStride: Int = 2
  /// Larger modules are found on the next level.
  private static let largestModule: Float = 10
  /// A slant of 70 degrees, seen from close by, stretches a pattern this much.
  private static let mostStretch: Float = 3.6
  /// Only four directions are measured, and one between them may be this much wider still.
  private static let unseenStretch: Float = 1.6
  private static let smallestModule: Float = 1.2
  /// In modules: how much wider or thinner the ink may be, and how far two rings may be from their widths.
  private static let mostGain: Float = 0.95
  private static let mostError: Float = 0.55
  /// The share of a pattern's modules that must be as they should. Its corners, which may be round, do not count.
  private static let leastFit: Float = 0.8
  private static let workPerTrial: Int = 250

  let kind: Kind
  /// Both in the binary image's pixels. The module is that of its narrowest direction.
  let centre: Point
  let module: Float
  /// Its widest direction against its narrowest.
  let stretch: Float

  /// How far from the centre its outermost edge can lie, with a module to spare.
  var reach: Float { 4.5 * module * max(stretch * Self.unseenStretch, 2) }

  /// Every pattern of the kinds that is in the image.
  static func all(_ kinds: [Kind], in table: RunTable, of layer: BinaryImage.Layer, meter: WorkMeter)
    -> [ConcentricPattern]
  {
    var found: [ConcentricPattern] = []
    // Those that later rows may cross again.
    var recent: [ConcentricPattern] = []
    let runs = table.runs
    for y in stride(from: 0, to: table.height, by: rowStride) {
      recent.removeAll { Float(y) - $0.centre.y > 3 * $0.module }
      for index in table.runs(inRow: y).dropFirst().dropLast() {
        guard let kind = kind(runs[index - 1], runs[index], runs[index + 1]), kinds.contains(kind) else {
          continue
        }
        if kind == .bullseye, !hasOuterRing(around: index, in: runs, row: table.runs(inRow: y)) { continue }
        let guess = Point(Float(runs[index].start + runs[index].end) / 2, Float(y) + 0.5)
        meter.charge(workPerTrial)
        let width = Float(runs[index + 1].end - runs[index - 1].start)
        guard
          let pattern = ConcentricPattern(
            kind, near: guess, reach: mostStretch * width * (kind == .finder ? 0.5 : 0.7), in: layer),
          !recent.contains(where: { ($0.centre - pattern.centre).length < 2 * $0.module })
        else { continue }
        found.append(pattern)
        recent.append(pattern)
      }
    }
    return found
  }

  /// What three runs in a row could be the middle of. Each is measured with its gap, which spreading ink leaves alone.
  @inline(__always)
  private static func kind(_ left: RunTable.Run, _ core: RunTable.Run, _ right: RunTable.Run) -> Kind? {
    let leftPair = Float(core.start - left.start)
    let rightPair = Float(right.end - core.end)
    let module = (leftPair + rightPair) / 4
    guard module > smallestModule, module < largestModule, abs(leftPair - rightPair) <= module * 0.6 + 0.5
    else { return nil }
    // From the middle of one gap to that of the other: four modules in a finder, and two in a bullseye.
    let inner = Float(right.start - left.end + core.end - core.start) / 2 / module
    return inner > 3.3 && inner < 5 ? .finder : inner > 1.6 && inner < 2.4 ? .bullseye : nil
  }

  /// A bullseye has a further dark ring, which starts as far beyond these three runs as they are apart.
  private static func hasOuterRing(around index: Int, in runs: [RunTable.Run], row: Range<Int>) -> Bool {
    guard row.contains(index - 2), row.contains(index + 2) else { return false }
    let pair = Float(runs[index + 1].start - runs[index - 1].start) / 2
    let outer = Point(
      Float(runs[index - 1].end - runs[index - 2].end), Float(runs[index + 2].start - runs[index + 1].start))
    return outer.max() < pair * 1.3 + 0.5 && outer.min() > pair * 0.7 - 0.5
  }

  /// Whether the rings are there all round, when a module has these sides.
  func fits(across: Point, down: Point, in layer: BinaryImage.Layer) -> Bool {
    var matches = 0
    for y in -3...3 {
      for x in -3...3 where min(abs(x), abs(y)) <= 1 {
        let ring = max(abs(x), abs(y))
        let isInk = kind == .finder ? ring != 2 : ring.isMultiple(of: 2)
        if layer.isInk(centre + across * Float(x) + down * Float(y)) == isInk { matches += 1 }
      }
    }
    return Float(matches) >= Self.leastFit * 33
  }

  private init?(_ kind: Kind, near guess: Point, reach: Float, in layer: BinaryImage.Layer) {
    var centre = guess
    var widths = SIMD4<Float>.zero
    let diagonal = Float(0.5).squareRoot()
    let directions = [Point(0, 1), Point(1, 0), Point(diagonal, diagonal), Point(diagonal, -diagonal)]
    for (index, direction) in directions.enumerated() {
      let crossing = Self.cross(kind, at: centre, along: direction, reach: reach, in: layer)
      // One diagonal may run through a damaged or rounded corner.
      guard crossing != nil || (index >= 2 && (index == 2 || widths[2] > 0)) else { return nil }
      widths[index] = crossing?.width ?? 0
      if index < 2 { centre += direction * (crossing?.offset ?? 0) }
    }
    let narrowest = widths.replacing(with: .infinity, where: widths .== 0).min()
    guard widths.max() < Self.mostStretch * narrowest else { return nil }
    self.kind = kind
    self.centre = centre
    module = narrowest / 7
    stretch = widths.max() / narrowest
  }

  /// The width of seven modules along a line through the pattern, and how far its middle lies from `centre`.
  static func cross(
    _ kind: Kind, at centre: Point, along direction: Point, reach: Float, in layer: BinaryImage.Layer
  ) -> (width: Float, offset: Float)? {
    guard let ahead = edges(kind.edges, from: centre, along: direction, reach: reach, in: layer),
      let behind = edges(kind.edges, from: centre, along: -direction, reach: reach, in: layer)
    else { return nil }
    let last = kind.edges - 1
    let diameters = ahead + behind
    // Neighbouring edges move in opposite directions under spreading ink, so their mean stays put.
    let module = (diameters[last] + diameters[last - 1]) / 12
    let innerError = (diameters[last - 1] + diameters[last - 2]) / 2 - 4 * module
    let gain = (diameters[last] - diameters[last - 1]) / 2 - module
    let offsets = (ahead - behind) / 2
    // Every edge is found only to the nearest pixel.
    let rounding: Float = 0.4
    guard abs(innerError) < mostError * module + rounding, abs(gain) < mostGain * module,
      abs(offsets[last] - offsets[last - 2]) < mostError * module + rounding
    else { return nil }
    return (7 * module, (offsets[last] + offsets[last - 1] + offsets[last - 2]) / 3)
  }

  /// The distances to the first few changes of colour.
  private static func edges(
    _ count: Int, from centre: Point, along direction: Point, reach: Float, in layer: BinaryImage.Layer
  ) -> SIMD4<Float>? {
    guard layer.isInk(centre) else { return nil }
    var distances = SIMD4<Float>.zero
    var found = 0
    var distance: Float = 1
    while distance < reach {
      if layer.isInk(centre + direction * distance) != found.isMultiple(of: 2) {
        distances[found] = distance - 0.5
        found += 1
        if found == count { return distances }
      }
      distance += 1
    }
    return nil
  }
}
