import BarcodeModel

/// The convex outline of a connected component, clockwise.
struct ConvexHull {
  private(set) var vertices: [Point] = []

  /// The runs are in order from the top down.
  init(of runs: [RunTable.Run]) {
    var left: [Point] = []
    var right: [Point] = []
    var first = 0
    for last in runs.indices where last + 1 == runs.count || runs[last + 1].row != runs[last].row {
      // A row's middle, except that the outermost rows reach to their own edge.
      let y = Float(runs[last].row) + (first == 0 ? 0 : last + 1 == runs.count ? 1 : 0.5)
      Self.extend(&left, with: Point(Float(runs[first].start), y), turning: -1)
      Self.extend(&right, with: Point(Float(runs[last].end), y), turning: 1)
      first = last + 1
    }
    vertices = right + left.reversed()
  }

  /// One step of Andrew's monotone chain.
  private static func extend(_ chain: inout [Point], with point: Point, turning sign: Float) {
    while chain.count >= 2,
      (chain[chain.count - 1] - chain[chain.count - 2]).cross(point - chain[chain.count - 1]) * sign <= 0
    {
      chain.removeLast()
    }
    chain.append(point)
  }

  /// Drops the vertices that lie within `tolerance` of the line between their neighbours, the nearest first.
  mutating func simplify(tolerance: Float) {
    while vertices.count > 3 {
      var least: (index: Int, height: Float) = (0, .infinity)
      for index in vertices.indices {
        let chord = self[index + 1] - self[index - 1]
        let height = abs((vertices[index] - self[index - 1]).cross(chord)) / max(chord.length, 1e-3)
        if height < least.height { least = (index, height) }
      }
      guard least.height < tolerance else { return }
      vertices.remove(at: least.index)
    }
  }

  /// Counts round and round.
  subscript(index: Int) -> Point { vertices[(index + vertices.count) % vertices.count] }
}
