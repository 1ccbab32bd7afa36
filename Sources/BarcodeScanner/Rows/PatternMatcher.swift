/// Draws patterns as they look through given optics, and finds the one that is most like a profile.
final class PatternMatcher {
  struct Match {
    /// In the pattern's table.
    let index: Int
    let misfit: Float
    /// How much worse the next best pattern fits, as a multiple of the misfit.
    let confidence: Float
  }

  /// One for each place inside a pattern where an edge may be.
  private typealias Edges = SIMD16<Float>

  /// No real print fits better than this.
  private static let leastMisfit: Float = 0.004
  /// An edge and a sample are at most this many samples apart.
  private static let reach: Int = 2 * PatternTable.widest + 4
  private static let halfBits: Int = 8

  let optics: Optics
  /// What the edge into a bar, and the edge out of one, add to a sample, by their distance in samples.
  private let rise: [Float]
  private let fall: [Float]
  /// The same for each sample, from each place of an edge.
  private let rises: [Edges]
  private let falls: [Edges]
  /// For each table, 1 over the contrast of each pattern's drawing.
  private var scales: [ObjectIdentifier: [Float]] = [:]
  private var frames: [Int: [Float]] = [:]

  init(_ optics: Optics) {
    let distances = (-Self.reach...Self.reach).map(InkProfile.position)
    let rise = distances.map { optics.edge(at: $0 + optics.spread / 2) }
    let fall = distances.map { -optics.edge(at: $0 - optics.spread / 2) }
    func bySample(_ edge: [Float]) -> [Edges] {
      (0..<InkProfile.sampleCount(modules: PatternTable.widest)).map { sample in
        Edges((1...Edges.scalarCount).map { edge[Self.reach + sample - 2 * $0] })
      }
    }
    self.optics = optics
    self.rise = rise
    self.fall = fall
    rises = bySample(rise)
    falls = bySample(fall)
  }

  func drawing(of index: Int, in table: PatternTable) -> InkProfile {
    let pattern = table.patterns[index]
    var samples = frame(modules: table.modules)
    for place in 1..<table.modules {
      let pair = pattern >> (PatternTable.widest - 1 - place) & 0b11
      if pair == 0b01 { add(rise, at: place, to: &samples) }
      if pair == 0b10 { add(fall, at: place, to: &samples) }
    }
    return InkProfile(samples)
  }

  func match(_ profile: InkProfile, _ choice: PatternChoice) -> Match {
    guard choice.indices.count > 1 else {
      let index = choice.indices.lowerBound
      return Match(
        index: index, misfit: profile.misfit(to: drawing(of: index, in: choice.table)), confidence: 1)
    }
    // A drawing is a sum of edges, and so its product with the profile is a sum over the pattern's halves.
    let half = 1 << Self.halfBits
    return withUnsafeTemporaryAllocation(of: Float.self, capacity: 2 * half) { sums in
      tabulateHalves(of: profile, modules: choice.table.modules, into: sums)
      var best = (index: choice.indices.lowerBound, correlation: Float(0))
      var second: Float = 0
      scales(of: choice.table).withUnsafeBufferPointer { scales in
        choice.table.patterns.withUnsafeBufferPointer { patterns in
          for index in choice.indices {
            let front = Int(UInt8(truncatingIfNeeded: patterns[index] >> 8))
            let back = Int(UInt8(truncatingIfNeeded: patterns[index] >> 1))
            let correlation = (sums[front] + sums[half &+ back]) * scales[index]
            guard correlation > second else { continue }
            second = min(correlation, best.correlation)
            if correlation > best.correlation { best = (index, correlation) }
          }
        }
      }
      let misfit = max(0, 1 - best.correlation)
      let confidence = (best.correlation - second) / (misfit + Self.leastMisfit)
      return Match(index: best.index, misfit: misfit, confidence: confidence)
    }
  }

  /// Fills `sums` with the profile's product with the edges of every value of modules 1 to 8, and then of
  /// modules 8 to 15. Module 0 is always a bar and module 16 a space.
  private func tabulateHalves(
    of profile: InkProfile, modules: Int, into sums: UnsafeMutableBufferPointer<Float>
  ) {
    var rising = Edges.zero
    var falling = Edges.zero
    var fixed: Float = 0
    let frame = frame(modules: modules)
    for (sample, value) in profile.values.enumerated() {
      rising += value * rises[sample]
      falling += value * falls[sample]
      fixed += value * frame[sample]
    }
    /// Doubles a table of `count` sums by one more module, before which lies this edge.
    func extend(from start: Int, count: Int, edge: Int) {
      let up = rising[edge]
      let down = falling[edge]
      for pair in (0..<count / 2).reversed() {
        let endsLight = sums[start &+ 2 &* pair]
        let endsDark = sums[start &+ 2 &* pair &+ 1]
        let target = start &+ 4 &* pair
        sums[target] = endsLight
        sums[target &+ 1] = endsLight + up
        sums[target &+ 2] = endsDark + down
        sums[target &+ 3] = endsDark
      }
    }
    let half = 1 << Self.halfBits
    sums[0] = fixed + falling[0]
    sums[1] = fixed
    sums[half] = 0
    sums[half + 1] = 0
    for bits in 1..<Self.halfBits {
      extend(from: 0, count: 1 << bits, edge: bits)
      extend(from: half, count: 1 << bits, edge: Self.halfBits - 1 + bits)
    }
    for endsDark in stride(from: half + 1, to: 2 * half, by: 2) {
      sums[endsDark] += falling[Edges.scalarCount - 1]
    }
  }

  private func scales(of table: PatternTable) -> [Float] {
    if let known = scales[ObjectIdentifier(table)] { return known }
    let root = Float(InkProfile.sampleCount(modules: table.modules)).squareRoot()
    let made = table.patterns.indices.map { 1 / (root * drawing(of: $0, in: table).contrast) }
    scales[ObjectIdentifier(table)] = made
    return made
  }

  /// What all patterns share: a bar begins at each end. Modules beyond the neighbouring one are unknown,
  /// and so are drawn half dark.
  private func frame(modules: Int) -> [Float] {
    if let known = frames[modules] { return known }
    var samples = [Float](repeating: 0, count: InkProfile.sampleCount(modules: modules))
    add(fall, at: -1, weight: 0.5, to: &samples)
    add(rise, at: 0, to: &samples)
    add(rise, at: modules, to: &samples)
    add(fall, at: modules + 1, weight: 0.5, to: &samples)
    frames[modules] = samples
    return samples
  }

  private func add(_ edge: [Float], at place: Int, weight: Float = 1, to samples: inout [Float]) {
    let first = Self.reach - 2 * place
    samples.withUnsafeMutableBufferPointer { samples in
      edge.withUnsafeBufferPointer { edge in
        for index in samples.indices { samples[index] += weight * edge[first &+ index] }
      }
    }
  }
}

/// Keeps a matcher for each of the optics that have been met, since one takes long to make.
final class PatternMatchers {
  private var matchers: [Optics: PatternMatcher] = [:]

  subscript(optics: Optics) -> PatternMatcher {
    if let known = matchers[optics] { return known }
    let made = PatternMatcher(optics)
    matchers[optics] = made
    return made
  }

  /// The optics near `start` that explain best how these patterns look.
  func tuned(
    _ start: Optics, to seen: [(profile: InkProfile, index: Int)], of table: PatternTable, steps: Int
  ) -> Optics {
    func misfit(_ optics: Optics) -> Float {
      let matcher = self[optics]
      return seen.reduce(0) { $0 + $1.profile.misfit(to: matcher.drawing(of: $1.index, in: table)) }
    }
    var best = (optics: start, misfit: misfit(start))
    for _ in 0..<steps {
      let centre = best.optics
      for neighbour in centre.neighbours {
        let misfit = misfit(neighbour)
        if misfit < best.misfit { best = (neighbour, misfit) }
      }
      if best.optics == centre { break }
    }
    return best.optics
  }
}
