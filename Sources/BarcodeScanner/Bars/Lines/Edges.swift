/// The edges of bars in a profile, to a fraction of a sample. They fall and rise in turn.
struct Edges {
  /// Sensor noise alone swings a profile by this many grey levels.
  private static let leastSwing: Float = 2.5
  /// The shortest symbol has 26 edges, and blur can hide a third of them.
  private static let shortestRun: Int = 18
  /// A space this many times the mean element ends a run.
  private static let quietElements: Float = 3.4
  /// In stripes, all pairs of a bar and a space are within this ratio of each other.
  private static let leastVariety: Float = 1.25

  var positions: [Float] = []
  /// Whether the first edge goes from light to dark.
  var startsFalling: Bool = true

  var count: Int { positions.count }

  func isFalling(_ index: Int) -> Bool { index.isMultiple(of: 2) == startsFalling }

  /// As seen from the other end, with the positions negated.
  var mirrored: Edges {
    Edges(positions: positions.reversed().map { -$0 }, startsFalling: !isFalling(count - 1))
  }

  /// The close edges that run through a sample. None if they are too few or too even to carry data.
  func run(around middle: Float) -> ArraySlice<Float> {
    guard count >= Self.shortestRun else { return [] }
    let at = positions
    let centre = (1..<count).first { at[$0] > middle } ?? count / 2
    let sample = max(0, centre - 8)...min(count - 1, centre + 8)
    let quiet = Self.quietElements * (at[sample.upperBound] - at[sample.lowerBound]) / Float(sample.count - 1)
    var first = centre
    var last = centre
    while first > 0, at[first] - at[first - 1] < quiet { first -= 1 }
    while last < count - 1, at[last + 1] - at[last] < quiet { last += 1 }
    guard last - first + 1 >= Self.shortestRun else { return [] }
    // A bar with its space is measured as one, since blur and spreading ink leave that sum alone.
    let pairs = (first...last - 2).map { at[$0 + 2] - at[$0] }.sorted()
    return pairs[pairs.count * 8 / 10] > Self.leastVariety * pairs[pairs.count / 10] ? at[first...last] : []
  }

  /// The widths of all elements from the line's beginning to its end.
  func widths(inLineOf length: Float) -> [Float] {
    zip([0] + positions, positions + [length]).map { $1 - $0 }
  }
}

extension Edges {
  /// `share` is the least swing that makes an edge, as a share of the contrast in the profile's middle.
  init(in profile: Profile, share: Float) {
    let middle = profile.levels[profile.levels.count / 3..<profile.levels.count * 2 / 3]
    let contrast = (middle.max() ?? 0) - (middle.min() ?? 0)
    self = profile.levels.withUnsafeBufferPointer {
      Edges(in: $0, swing: max(Self.leastSwing, contrast * share))
    }
  }

  /// An edge lies halfway up from each trough to the next peak, where they differ by more than `swing`.
  init(in levels: UnsafeBufferPointer<Float>, swing: Float) {
    let turns = Self.extremes(of: levels, swing: swing)
    positions = zip(turns, turns.dropFirst()).map { Self.edge(in: levels, from: $0, to: $1) }
    startsFalling = turns.count > 1 && levels[turns[0]] > levels[turns[1]]
  }

  /// Where the peaks and troughs lie.
  private static func extremes(of levels: UnsafeBufferPointer<Float>, swing: Float) -> [Int] {
    var turns: [Int] = []
    turns.reserveCapacity(levels.count / 3)
    var lowest = 0
    var highest = 0
    var heading = 0
    for index in levels.indices {
      let value = levels[index]
      if value < levels[lowest] { lowest = index }
      if value > levels[highest] { highest = index }
      if heading <= 0, value - levels[lowest] > swing {
        turns.append(lowest)
        heading = 1
        highest = index
      } else if heading >= 0, levels[highest] - value > swing {
        turns.append(highest)
        heading = -1
        lowest = index
      }
    }
    turns.append(heading > 0 ? highest : lowest)
    return turns
  }

  private static func edge(in levels: UnsafeBufferPointer<Float>, from: Int, to: Int) -> Float {
    let sign: Float = levels[to] > levels[from] ? 1 : -1
    func rise(_ index: Int) -> Float { (levels[index + 1] - levels[index]) * sign }
    // Beside a wide space the extreme may lie far off, in other light, so look near the steepest step.
    var steepest = from
    for index in from..<to where rise(index) > rise(steepest) { steepest = index }
    let reach = 2 + 2 * min(steepest - from + 1, to - steepest)
    let first = max(from, steepest - reach)
    let last = min(to, steepest + 1 + reach)
    let middle = (levels[first] + levels[last]) / 2
    var index = first
    while index < last - 1, (levels[index + 1] - middle) * sign < 0 { index += 1 }
    let step = levels[index + 1] - levels[index]
    let fraction = step == 0 ? 0.5 : ((middle - levels[index]) / step).clamped(to: 0...1)
    return Float(index) + 0.5 + fraction
  }
}
