import BarcodeModel

/// Joins QR finder patterns in threes, each of which outlines a symbol.
struct FinderTriples {
  struct Triple {
    let members: [Int]
    /// In the binary image's pixels.
    let corners: Quad
    let side: Int
    /// From -1 to 1, how well both timing patterns show.
    let timing: Float
  }

  /// A finder's partners are among this many of its nearest, even on a sheet of labels.
  private static let neighbours: Int = 9
  /// Beyond this many finders only those that follow closely are compared, which keeps the work linear.
  private static let searchWindow: Int = 120
  /// Modules between the centres of two finders: 14 in the smallest symbol and 170 in the largest.
  private static let distances: ClosedRange<Float> = 11.5...200
  /// What perspective can make of equal lengths, and of a right angle's cosine.
  private static let mostRatio: Float = 4
  private static let mostCosine: Float = 0.9
  /// The two sides are measured to agree in modules within this ratio.
  private static let sideRatio: Float = 1.3
  /// A triple whose timing patterns show this well is taken for certain.
  static let clearTiming: Float = 0.55
  private static let workPerLink: Int = 600

  private struct Link {
    let to: Int
    let offset: Point
    /// The finders' distance in modules, and the far one's size against the near one's.
    let modules: Float
    let growth: Float

    /// How much farther from the camera the far finder is. Along a line, sizes go with the square of that.
    /// A difference of a twentieth is only the rounding of the finders' widths.
    var depth: Float {
      let measured = 1 / growth.squareRoot()
      return measured - (measured - 1).clamped(to: -0.025...0.025)
    }
  }

  /// From the top down.
  let finders: [ConcentricPattern]
  let layer: BinaryImage.Layer
  let meter: WorkMeter

  /// The best first. A finder that is in a certain triple is in no other.
  func find() -> [Triple] {
    let all = finders.indices.compactMap(bestTriple).sorted { $0.timing > $1.timing }
    var taken: Set<Int> = []
    return all.filter { triple in
      guard taken.isDisjoint(with: triple.members) else { return false }
      if triple.timing > Self.clearTiming { taken.formUnion(triple.members) }
      return true
    }
  }

  private func bestTriple(corner: Int) -> Triple? {
    let links = links(from: corner)
    var best: Triple?
    for across in links {
      for down in links where across.offset.cross(down.offset) > 0 {
        let lengths = Point(across.offset.length, down.offset.length)
        guard lengths.max() < Self.mostRatio * lengths.min(),
          abs(across.offset.dot(down.offset)) < Self.mostCosine * lengths.x * lengths.y,
          max(across.modules, down.modules) < Self.sideRatio * min(across.modules, down.modules)
        else { continue }
        let centres = Self.centres(from: finders[corner].centre, across: across, down: down)
        let span = Point(across.modules, down.modules)
        // Finders of different symbols, or chance ones, are not square to the lines between them.
        guard fits(corner, at: .zero, of: centres, span: span),
          fits(across.to, at: Point(1, 0), of: centres, span: span)
            || fits(down.to, at: Point(0, 1), of: centres, span: span)
        else { continue }
        let triple = sized([corner, across.to, down.to], centres: centres, span: span.sum() / 2)
        if triple.timing > best?.timing ?? -1 { best = triple }
      }
    }
    return best
  }

  private func links(from index: Int) -> [Link] {
    let finder = finders[index]
    let window = (index - Self.searchWindow..<index + Self.searchWindow).clamped(to: finders.indices)
    meter.charge(window.count * 10)
    let near = window.compactMap { other -> (index: Int, distance: Float)? in
      let sizes = Point(finder.module, finders[other].module)
      let distance = (finders[other].centre - finder.centre).length
      guard other != index, sizes.max() < Self.mostRatio * sizes.min(),
        distance < Self.distances.upperBound * sizes.max() * finder.stretch
      else { return nil }
      return (other, distance)
    }
    return near.sorted { $0.distance < $1.distance }.prefix(Self.neighbours).compactMap { other, distance in
      guard distance > Self.distances.lowerBound * min(finder.module, finders[other].module) else {
        return nil
      }
      meter.charge(Self.workPerLink)
      let offset = finders[other].centre - finder.centre
      func width(_ pattern: ConcentricPattern) -> Float? {
        ConcentricPattern.cross(
          .finder, at: pattern.centre, along: offset.unit, reach: pattern.reach, in: layer)?.width
      }
      let (near, far) = (width(finder), width(finders[other]))
      guard near != nil || far != nil else { return nil }
      let widths = Point(near ?? 7 * finder.module, far ?? 7 * finders[other].module)
      let modules = 7 * distance / (widths.x * widths.y).squareRoot()
      return Self.distances.contains(modules)
        ? Link(to: other, offset: offset, modules: modules, growth: widths.y / widths.x) : nil
    }
  }

  /// The map from the unit square to the finders' centres, under the perspective that their sizes show.
  private static func centres(from origin: Point, across: Link, down: Link) -> Homography {
    let right = origin + across.offset
    let below = origin + down.offset
    let depths = Point(across.depth, down.depth)
    let opposite = (right * depths.x + below * depths.y - origin) / max(depths.sum() - 1, 0.3)
    return Homography(onto: Quad(origin, right, opposite, below))
  }

  /// Whether a finder has the shape that the map gives it at this corner. `span` is the map's size in modules.
  private func fits(_ finder: Int, at corner: Point, of centres: Homography, span: Point) -> Bool {
    func side(_ step: Point) -> Point { (centres[corner + step] - centres[corner - step]) / 2 }
    return finders[finder].fits(
      across: side(Point(1 / span.x, 0)), down: side(Point(0, 1 / span.y)), in: layer)
  }

  /// Of the sizes near the measured one, the one whose timing patterns show best.
  private func sized(_ members: [Int], centres: Homography, span: Float) -> Triple {
    let measured = span + 7
    let nearest = Int(((measured - 17) / 4).rounded()).clamped(to: 1...40)
    let doubt = 1 + nearest / 10
    var best: (side: Int, timing: Float, merit: Float) = (17 + 4 * nearest, 0, -1)
    for version in max(nearest - doubt, 1)...min(nearest + doubt, 40) {
      let side = 17 + 4 * version
      meter.charge(side * 20)
      let timing = timing(between: centres, side: side)
      let merit = timing - 2 * abs(Float(side) - measured) / measured
      if merit > best.merit { best = (side, timing, merit) }
    }
    let outset = Point(repeating: 3.5 / Float(best.side - 7))
    return Triple(
      members: members, corners: centres.quad(from: -outset, to: 1 + outset), side: best.side,
      timing: best.timing)
  }

  /// The timing patterns run between the finders, three modules inside their centres.
  private func timing(between centres: Homography, side: Int) -> Float {
    let span = Float(side - 7)
    var agreeing = 0
    for module in 7..<side - 7 {
      let along = Float(module - 3)
      for place in [Point(along, 3), Point(3, along)] {
        agreeing += layer.isInk(centres[place / span]) == module.isMultiple(of: 2) ? 1 : -1
      }
    }
    return Float(agreeing) / Float(2 * (side - 14))
  }
}
