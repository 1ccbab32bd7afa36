/// A stretch of close edges in a profile, which may be a symbol.
struct BarRun {
  /// The shortest symbol has 26 edges, and blur can hide a third of them.
  static let fewestEdges: Int = 18

  /// A space this many times the mean element ends a run.
  private static let quietElements: Float = 3.4
  /// In stripes, all pairs of a bar and a space are within this ratio of each other.
  private static let leastVariety: Float = 1.25
  /// How far off a run's middle the gap before five digits or two lies, and its least width, as shares of the run.
  private static let addOnShares: ClosedRange<Float> = 0.08...0.38
  private static let addOnGap: Float = 0.04

  var start: Float
  var end: Float
  var edges: Int

  var length: Float { end - start }

  /// With some of the quiet zone on each side.
  func span(within count: Int) -> Range<Int> {
    let quiet = 4 * length / Float(max(edges, 1))
    return (Int(start - quiet)..<Int(end + quiet)).clamped(to: 0..<count)
  }

  /// The run around sample `middle`, unless its edges are too few or too even to carry data.
  static func around(_ middle: Float, in edges: Edges, trimmedToDarkBars: Bool = false) -> BarRun? {
    guard edges.count >= fewestEdges else { return nil }
    let at = edges.positions
    let centre = (1..<at.count).first { at[$0] > middle } ?? at.count / 2
    let sample = max(0, centre - 8)...min(at.count - 1, centre + 8)
    let quiet = quietElements * (at[sample.upperBound] - at[sample.lowerBound]) / Float(sample.count - 1)
    var first = centre
    var last = centre
    while first > 0, at[first] - at[first - 1] < quiet { first -= 1 }
    while last < at.count - 1, at[last + 1] - at[last] < quiet { last += 1 }
    if trimmedToDarkBars, !edges.isFalling(first) { first += 1 }
    if trimmedToDarkBars, edges.isFalling(last) { last -= 1 }
    guard last - first + 1 >= fewestEdges else { return nil }
    // A bar with its space is measured as one, since blur and spreading ink leave that sum alone.
    let pairs = (first...last - 2).map { at[$0 + 2] - at[$0] }.sorted()
    guard pairs[pairs.count * 8 / 10] > leastVariety * pairs[pairs.count / 10] else { return nil }
    return BarRun(start: at[first], end: at[last], edges: last - first + 1)
  }

  /// Under blur, the gap before an add-on is no wider than some of a symbol's own elements seem. So if the
  /// widest space lies well off the middle, this gives what lies on its longer side.
  func longerPart(in edges: Edges) -> [BarRun] {
    let at = edges.positions
    let spaces = at.indices.dropLast().filter {
      !edges.isFalling($0) && Self.addOnShares.contains(abs((at[$0] - start) / length - 0.5))
    }
    guard let gap = spaces.max(by: { at[$0 + 1] - at[$0] < at[$1 + 1] - at[$1] }),
      at[gap + 1] - at[gap] > length * Self.addOnGap
    else { return [] }
    let part = at[gap] - start > length / 2 ? start...at[gap] : at[gap + 1]...max(end, at[gap + 1])
    return [BarRun(start: part.lowerBound, end: part.upperBound, edges: at.count(where: part.contains))]
  }

  /// Blur turns a row of narrow bars into a grey stretch with no edges, which is still no quiet zone.
  /// So this goes outwards from the middle until the profile stays as light as paper.
  func reachingQuietZones(in levels: [Float]) -> BarRun? {
    let centre = levels.count / 2
    let middle = levels[levels.count * 3 / 10..<levels.count * 7 / 10]
    let ink = middle.min() ?? 0
    let light = ink + ((middle.max() ?? 0) - ink) * 0.8
    // About six of a retail symbol's modules.
    let quiet = max(3, Int(length) / 15)
    func end(towards step: Int) -> Float? {
      var index = centre
      var lastDark = centre
      while abs(index - lastDark) < quiet {
        index += step
        guard levels.indices.contains(index) else { return nil }
        if levels[index] < light { lastDark = index }
      }
      let paper = levels[(index + lastDark) / 2]
      // A blurred guard bar reaches only part of the way to the ink's level.
      let guardLevel = paper - (paper - ink) * 0.3
      while lastDark != centre, levels[lastDark] > guardLevel { lastDark -= step }
      return Float(lastDark) + 0.5 + Float(step) / 2
    }
    guard let start = end(towards: -1), let end = end(towards: 1) else { return nil }
    return BarRun(start: start, end: end, edges: edges)
  }
}
