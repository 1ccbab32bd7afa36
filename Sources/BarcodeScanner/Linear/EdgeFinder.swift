import Pixels

/// Finds the edges of bars in a brightness profile, to a fraction of a sample.
final class EdgeFinder {
  private let storage: Scratch<Float> = Scratch()
  private let turns: Scratch<Int> = Scratch()
  private let widths: Scratch<Float> = Scratch()

  /// Edges in order, with room for two more before and after them.
  struct Edges {
    let positions: UnsafeMutablePointer<Float>
    let count: Int
    /// Whether the first edge goes from light to dark.
    let startsFalling: Bool
  }

  /// An edge lies between each peak and the next trough that differ by more than `swing`. With
  /// `level` it is put where the profile crosses that, if it does; else halfway between the two.
  func find(in profile: UnsafeBufferPointer<Float>, swing: Float, level: Float? = nil) -> Edges {
    let turn = turns.take(profile.count + 1)
    var (count, low, high, heading) = (0, 0, 0, 0)
    for index in 1..<profile.count {
      let value = profile[index]
      if value < profile[low] { low = index }
      if value > profile[high] { high = index }
      if heading <= 0, value - profile[low] > swing {
        (turn[count], heading, high) = (low, 1, index)
        count += 1
      } else if heading >= 0, profile[high] - value > swing {
        (turn[count], heading, low) = (high, -1, index)
        count += 1
      }
    }
    turn[count] = heading > 0 ? high : low

    let positions = storage.take(count + 4) + 2
    for edge in 0..<count {
      let (from, to) = (turn[edge], turn[edge + 1])
      // Beside a wide space the extreme may lie far off, in other light, so look near the steepest step.
      var steepest = from
      let sign: Float = profile[to] > profile[from] ? 1 : -1
      for index in from..<to
      where (profile[index + 1] - profile[index]) * sign > (profile[steepest + 1] - profile[steepest]) * sign
      {
        steepest = index
      }
      let reach = 2 + 2 * min(steepest - from + 1, to - steepest)
      let (first, last) = (max(from, steepest - reach), min(to, steepest + 1 + reach))
      var middle = (profile[first] + profile[last]) / 2
      if let level {
        let play = abs(profile[last] - profile[first]) * 0.3
        middle = min(max(level, middle - play), middle + play)
      }
      var index = first
      while index < last - 1, (profile[index + 1] - middle) * sign < 0 { index += 1 }
      let rise = profile[index + 1] - profile[index]
      positions[edge] =
        Float(index) + 0.5 + (rise == 0 ? 0.5 : min(max((middle - profile[index]) / rise, 0), 1))
    }
    return Edges(
      positions: positions, count: count, startsFalling: count > 0 && profile[turn[0]] > profile[turn[1]])
  }

  /// The width of the narrow bars, or nil if the widths are too even to carry data, as in stripes.
  func module(of edges: Edges) -> Float? {
    // A bar with its space is measured as one, since blur and spreading ink leave that sum alone.
    var pairs = UnsafeMutableBufferPointer(start: widths.take(edges.count), count: edges.count - 2)
    for index in pairs.indices { pairs[index] = edges.positions[index + 2] - edges.positions[index] }
    pairs.sort()
    let (narrow, wide) = (pairs[pairs.count / 10], pairs[pairs.count * 8 / 10])
    return wide > narrow * 1.25 ? max(narrow / 2.1, 0.5) : nil
  }
}
