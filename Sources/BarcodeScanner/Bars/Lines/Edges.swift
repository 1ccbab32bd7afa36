/// The edges of bars in a profile, to a fraction of a sample. They fall and rise in turn.
struct Edges {
  /// Sensor noise alone swings a profile by this many grey levels.
  private static let leastSwing: Float = 2.5

  var positions: [Float] = []
  /// Whether the first edge goes from light to dark.
  var startsFalling: Bool = true

  var count: Int { positions.count }

  func isFalling(_ index: Int) -> Bool { index.isMultiple(of: 2) == startsFalling }

  /// As seen from the other end, with the positions negated.
  var mirrored: Edges {
    Edges(positions: positions.reversed().map { -$0 }, startsFalling: !isFalling(count - 1))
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

  /// An edge lies between each peak and the next trough that differ by more than `swing`. With
  /// `level` it is put where the profile crosses that, if it does; else halfway between the two.
  init(in levels: UnsafeBufferPointer<Float>, swing: Float, level: Float? = nil) {
    let turns = Self.extremes(of: levels, swing: swing)
    positions = zip(turns, turns.dropFirst()).map { Self.edge(in: levels, from: $0, to: $1, level: level) }
    startsFalling = turns.count > 1 && levels[turns[0]] > levels[turns[1]]
  }

  /// The edges of restored ink, in the samples of the profile from whose `start` it was taken at every `step`.
  init(ofInk solver: FISTA, swing: Float, start: Int, step: Float) {
    self.init(in: UnsafeBufferPointer(start: solver.estimate, count: solver.count), swing: swing, level: 0.5)
    positions = positions.map { Float(start) + ($0 - 0.5) * step + 0.5 }
    // Ink rises where brightness falls.
    startsFalling.toggle()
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

  private static func edge(in levels: UnsafeBufferPointer<Float>, from: Int, to: Int, level: Float?) -> Float
  {
    let sign: Float = levels[to] > levels[from] ? 1 : -1
    func rise(_ index: Int) -> Float { (levels[index + 1] - levels[index]) * sign }
    // Beside a wide space the extreme may lie far off, in other light, so look near the steepest step.
    var steepest = from
    for index in from..<to where rise(index) > rise(steepest) { steepest = index }
    let reach = 2 + 2 * min(steepest - from + 1, to - steepest)
    let first = max(from, steepest - reach)
    let last = min(to, steepest + 1 + reach)
    var middle = (levels[first] + levels[last]) / 2
    if let level {
      let play = abs(levels[last] - levels[first]) * 0.3
      middle = min(max(level, middle - play), middle + play)
    }
    var index = first
    while index < last - 1, (levels[index + 1] - middle) * sign < 0 { index += 1 }
    let step = levels[index + 1] - levels[index]
    let fraction = step == 0 ? 0.5 : ((middle - levels[index]) / step).clamped(to: 0...1)
    return Float(index) + 0.5 + fraction
  }
}
