import BarcodeModel
import Pixels

/// Improves the confidences of a placed symbol by explaining its picture: it fits the light and the blur to its
/// present guess, and then finds the modules that those turn into what was seen.
struct GridEqualiser {
  /// The blur's taps, in modules. It is taken to be the same in opposite directions, as defocus and motion are.
  private static let taps: [SIMD2<Int>] = [
    [1, 0], [0, 1], [1, 1], [-1, 1], [2, 0], [0, 2], [2, 1], [-2, 1], [1, 2], [-1, 2], [2, 2], [-2, 2],
  ]
  /// Light is taken to be even within this many modules.
  private static let lightRadius: Int = 3
  /// Where a stretch has little pattern, its contrast leans this much on the whole symbol's.
  private static let contrastPrior: Float = 0.15
  private static let leastContrastShare: Float = 0.1
  private static let solverRounds: Int = 16
  private static let workPerModule: Int = 500

  /// Above 0 for dark. Each round starts from these.
  var confidences: Plane<Float>
  /// The mean squared difference between the picture and its explanation, in units of half the contrast.
  private(set) var misfit: Float = 1

  private let levels: Plane<Float>
  private let meter: WorkMeter
  private let fixed: [FixedPatterns.Module]
  private let storage: Scratch<Float>
  /// The middle tap has what these leave of 1.
  private var weights: SIMD16<Float> = .zero

  init(_ map: ModuleMap, in pyramid: Pyramid, patterns: FixedPatterns, storage: Scratch<Float>) {
    self.storage = storage
    meter = pyramid.meter
    fixed = patterns[map.shape]
    levels = map.levels(in: pyramid)
    confidences = Decision(crosstalk: 1, isLocal: true).confidences(from: levels.shades(isInverted: false))
  }

  mutating func refine() {
    meter.charge(levels.values.count * Self.workPerModule)
    var guess = confidences.map { min(max(2 * $0, -1), 1) }
    for module in fixed { guess[module.x + ModuleMap.border, module.y + ModuleMap.border] = module.sign }
    fitBlur(guess, to: evened(by: blurred(guess)).shades)
    let drawn = blurred(guess)
    let (shades, contrasts) = evened(by: drawn)
    misfit =
      zip(shades.values, drawn.values).reduce(0) { $0 + ($1.0 - $1.1) * ($1.0 - $1.1) }
      / Float(drawn.values.count)
    let solved = deblurred(shades)
    let usual = contrasts.values.reduce(0, +) / Float(contrasts.values.count)
    // Where glare or a stain has taken the contrast, little is known.
    confidences = Plane(columns: solved.columns, rows: solved.rows) { x, y in
      solved[x, y] * min(1.4 * contrasts[x, y] / usual, 1)
    }
  }

  /// For each tap, what moving its weight out of the middle would add.
  @inline(__always)
  private static func effects(in guess: Plane<Float>, x: Int, y: Int) -> SIMD16<Float> {
    var effects = SIMD16<Float>.zero
    for (index, tap) in taps.enumerated() {
      effects[index] = guess[x + tap.x, y + tap.y] + guess[x - tap.x, y - tap.y] - 2 * guess[x, y]
    }
    return effects
  }

  private func blurred(_ guess: Plane<Float>) -> Plane<Float> {
    let solver = FISTA(count: guess.values.count, apron: 3 * guess.columns, storage: storage)
    for (index, value) in guess.values.enumerated() { solver.seen[index] = (value + 1) / 2 }
    blur(solver.seen, into: solver.spare)
    return Plane(columns: guess.columns, rows: guess.rows) { x, y in
      2 * solver.spare[y * guess.columns + x] - 1
    }
  }

  /// The rows are treated as one long line, which only mixes the border's two sides.
  private func blur(_ source: UnsafePointer<Float>, into target: UnsafeMutablePointer<Float>) {
    let count = levels.values.count
    let middle = 1 - 2 * weights.sum()
    for index in 0..<count { target[index] = source[index] * middle }
    for (number, tap) in Self.taps.enumerated() where abs(weights[number]) > 0.004 {
      let weight = weights[number]
      let before = source - (tap.y * levels.columns + tap.x)
      let after = source + (tap.y * levels.columns + tap.x)
      for index in 0..<count { target[index] += (before[index] + after[index]) * weight }
    }
  }

  /// Regresses the levels on the drawing in a sliding window, which takes the light out of them.
  private func evened(by drawn: Plane<Float>) -> (shades: Plane<Float>, contrasts: Plane<Float>) {
    let border = ModuleMap.border - 1
    let mean = levels.values.reduce(0, +) / Float(levels.values.count)
    // The outermost modules may be anything, and are left out.
    let sums = SummedArea<SIMD8<Float>>(columns: drawn.columns - border, rows: drawn.rows - border) { x, y in
      let shade = drawn[x, y]
      let level = levels[x, y] - mean
      return min(x, y) < border ? .zero : SIMD8(shade, level, shade * shade, shade * level, 1, 0, 0, 0)
    }
    let whole = sums.total / sums.total[4]
    let wholeVariance = max(whole[2] - whole[0] * whole[0], 1e-3)
    let wholeContrast = max((whole[0] * whole[1] - whole[3]) / wholeVariance, 0.5)
    let prior = Self.contrastPrior * wholeVariance
    var contrasts = drawn
    let shades = Plane<Float>(columns: drawn.columns, rows: drawn.rows) { x, y in
      let sum = sums.sum(aroundX: x, y: y, radius: Self.lightRadius)
      let local = sum / sum[4]
      let variance = local[2] - local[0] * local[0]
      let covariance = local[0] * local[1] - local[3]
      let contrast = max(
        (covariance + prior * wholeContrast) / (variance + prior), Self.leastContrastShare * wholeContrast)
      contrasts[x, y] = contrast
      return local[0] + (local[1] + mean - levels[x, y]) / contrast
    }
    return (shades, contrasts)
  }

  private mutating func fitBlur(_ guess: Plane<Float>, to shades: Plane<Float>) {
    // The last unknown is the scale of the shades, which was fitted under the old blur.
    let count = Self.taps.count + 1
    var gram = [SIMD16<Float>](repeating: .zero, count: count)
    var rightSide = SIMD16<Float>.zero
    let rowStride = 1 + guess.values.count / 1500
    for y in stride(from: 2, to: guess.rows - 2, by: rowStride) {
      for x in 2..<guess.columns - 2 {
        var effects = Self.effects(in: guess, x: x, y: y)
        effects[count - 1] = guess[x, y]
        for row in 0..<count { gram[row] += effects * effects[row] }
        rightSide += effects * shades[x, y].clamped(to: -3...3)
      }
    }
    var equations = NormalEquations(count: count)
    for row in 0..<count {
      for column in row..<count { equations[row, column] = gram[row][column] }
      equations[row, row] += 0.5
      equations.rightSide[row] = rightSide[row]
    }
    let solution = equations.solved()
    let scale = max(solution[count - 1], 0.3)
    for tap in Self.taps.indices { weights[tap] = (solution[tap] / scale).clamped(to: 0...0.3) }
    // The solver needs a blur that amplifies nothing.
    if weights.sum() > 0.45 { weights *= 0.45 / weights.sum() }
  }

  private func deblurred(_ shades: Plane<Float>) -> Plane<Float> {
    let columns = shades.columns
    let solver = FISTA(count: shades.values.count, apron: 3 * columns, storage: storage)
    for (index, shade) in shades.values.enumerated() {
      solver.seen[index] = (shade + 1) / 2
      solver.estimate[index] = solver.seen[index].clamped(to: 0...1)
    }
    let first = ModuleMap.border * columns + ModuleMap.border
    solver.run(
      rounds: Self.solverRounds,
      constrain: { ink in
        for module in fixed { ink[first + module.y * columns + module.x] = (module.sign + 1) / 2 }
      }, blur: blur)
    return Plane(columns: columns, rows: shades.rows) { x, y in 2 * solver.estimate[y * columns + x] - 1 }
  }
}
