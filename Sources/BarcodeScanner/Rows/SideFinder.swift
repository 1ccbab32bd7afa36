import BarcodeModel

/// Finds the two straight sides of a symbol whose rows all begin and end with a bar, as MicroPDF417's do.
enum SideFinder {
  struct Sides {
    /// Evenly spaced lines from one side to the other.
    let lines: [Span]
    let isInverted: Bool
  }

  private static let lineCount: Int = 7
  /// The share of the box's height that the lines cover.
  private static let cover: Float = 0.7
  /// How far the lines go beyond each end of the box.
  private static let reach: (modules: Float, share: Float) = (10, 0.15)
  /// In modules. No bar or space is wider than six.
  private static let longestRun: Float = 7.5
  /// The narrowest symbol has 22 edges, of which blur may merge half.
  private static let fewestEdges: Int = 10
  /// As a share of the line's strongest edge. Blur leaves little of the last bar, which is one module wide.
  private static let leastSwing: Float = 0.27
  /// In modules, how far from a side an end may lie.
  private static let tolerance: Float = 0.6
  private static let leastAgreeing: Int = 4

  static func sides(around centre: Point, across: Point, down: Point, module: Float, in pyramid: Pyramid)
    -> [Sides]
  {
    let half = across * (0.5 + reach.share) + across.unit * module * reach.modules
    var ends: [[Span?]] = [[], []]
    for line in 0..<lineCount {
      let middle = centre + down * cover * (Float(line) / Float(lineCount - 1) - 0.5)
      let section = CrossSection(
        along: Span(left: middle - half, right: middle + half), module: module,
        beside: down.unit * module / 2, in: pyramid)
      let edges = busyStretch(of: section, module: module)
      for polarity in ends.indices {
        let intoInk: Float = polarity == 0 ? -1 : 1
        let first = edges.first { $0.swing * intoInk > 0 }
        let last = edges.last { $0.swing * intoInk < 0 }
        ends[polarity].append(
          first.flatMap { first in
            last.map { Span(left: section[first.position], right: section[$0.position]) }
          })
      }
      guard ends[0].count(where: { $0 == nil }) <= lineCount - leastAgreeing else { return [] }
    }
    return ends.indices.compactMap { polarity in
      guard let left = straightened(ends[polarity].map { $0?.left }, within: tolerance * module),
        let right = straightened(ends[polarity].map { $0?.right }, within: tolerance * module)
      else { return nil }
      return Sides(lines: zip(left, right).map { Span(left: $0, right: $1) }, isInverted: polarity == 1)
    }
  }

  /// The strong edges around the line's middle, up to the first wide gap on each side. Empty if they are few.
  private static func busyStretch(of section: CrossSection, module: Float) -> ArraySlice<CrossSection.Edge> {
    let all = section.edges()
    let middle = Float(section.greys.count) / 2
    let strongest =
      all.lazy.filter { abs($0.position - middle) < middle / 2 }.map { abs($0.swing) }.max() ?? 0
    let edges = all.filter { abs($0.swing) > leastSwing * strongest }
    guard var first = edges.firstIndex(where: { $0.position > middle }) else { return [] }
    var last = first
    let gap = longestRun * module / section.spacing
    while first > 0, edges[first].position - edges[first - 1].position < gap { first -= 1 }
    while last + 1 < edges.count, edges[last + 1].position - edges[last].position < gap { last += 1 }
    return last - first + 1 >= fewestEdges ? edges[first...last] : []
  }

  /// The points moved onto the straight line that passes closest to them. Nil if too few lie on it.
  private static func straightened(_ points: [Point?], within tolerance: Float) -> [Point]? {
    var best: (origin: Point, step: Point, cost: Float)?
    for first in points.indices {
      for last in points.indices.dropFirst(first + leastAgreeing - 1) {
        guard let start = points[first], let end = points[last] else { continue }
        let step = (end - start) / Float(last - first)
        let origin = start - step * Float(first)
        let errors = points.indices.map { line in
          points[line].map { min(($0 - origin - step * Float(line)).length, tolerance) } ?? tolerance
        }
        let cost = errors.reduce(0, +)
        guard errors.count(where: { $0 < tolerance }) >= leastAgreeing, cost < best?.cost ?? .infinity else {
          continue
        }
        best = (origin, step, cost)
      }
    }
    return best.map { line in points.indices.map { line.origin + line.step * Float($0) } }
  }
}
