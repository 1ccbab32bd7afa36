import BarcodeModel

/// Walks along the edges of a scan line, and takes the nearest character of an alphabet at each step.
///
/// Spreading ink widens every bar and narrows every space alike. That part of a character's error is
/// measured as the symbol's gain, and counts for little.
struct ElementCursor {
  /// Until the symbol has been measured, wide elements are taken to be midway in the allowed 2 to 3.
  private static let usualWide: Float = 2.5
  /// The mean squared error in modules beyond which elements are no character at all.
  private static let mostError: (modular: Float, twoWidths: Float) = (0.1, 0.14)
  /// The weight of a character's gain differing from the symbol's. It alone tells EAN's 1 from 7.
  private static let gainWeight: Float = 0.35
  /// Perspective and curves change the module by less than this from one character to the next.
  private static let moduleChange: ClosedRange<Float> = 0.59...1.7
  private static let roughModuleChange: ClosedRange<Float> = 0.56...1.95
  /// In modules: what is left of a lone bar, however thin the ink.
  private static let shortestCharacter: Float = 0.3
  /// Where characters have no gaps, a wider space than this many modules is a margin.
  private static let widestSpace: Float = 3.9
  /// The weight against a module that drifts within a character, as a sum of squared modules.
  private static let driftPrior: Float = 2

  /// Rising positions. A space lies before the first edge and after the last.
  private let edges: UnsafeBufferPointer<Float>
  private let hasTwoWidths: Bool
  /// The modules that must be blank before the first character.
  private let leastMargin: Float
  private let mostError: Float
  private let first: Int
  private var index: Int
  private var glyphs: [Glyph] = []
  private var starts: [Int] = []
  private var module: Float = 0
  private var gainSum: Float = 0
  private var gainCount: Float = 0

  /// Starts at the leading edge of a bar. A lenient cursor takes the nearest character however far off it is.
  init(
    _ edges: UnsafeBufferPointer<Float>, at index: Int, hasTwoWidths: Bool, leastMargin: Float,
    isLenient: Bool
  ) {
    self.edges = edges
    self.index = index
    self.hasTwoWidths = hasTwoWidths
    self.leastMargin = leastMargin
    let usualError = hasTwoWidths ? Self.mostError.twoWidths : Self.mostError.modular
    mostError = isLenient ? .infinity : usualError
    first = index
  }

  private var wide: Float { hasTwoWidths ? Self.usualWide : 2 }
  private var gain: Float { gainSum / max(gainCount, 1) }

  /// The width in modules of the element that lies `ahead` of the next. Beyond the last edge it is endless.
  func width(ahead: Int) -> Float {
    let element = index + ahead
    return element + 1 < edges.count ? (edges[element + 1] - edges[element]) / module : .infinity
  }

  /// Takes the best of the choices, and gives its value. Nil leaves the cursor where it was.
  @discardableResult
  mutating func take(_ alphabet: Alphabet, among choices: Range<Int>? = nil) -> Int? {
    let choices = choices ?? 0..<alphabet.count
    guard index + alphabet.elements < edges.count else { return nil }
    let length = edges[index + alphabet.elements] - edges[index]
    if index == first, index > 0 {
      let margin = edges[index] - edges[index - 1]
      guard margin * alphabet.modules(in: choices.lowerBound, wide: wide) > leastMargin * length else {
        return nil
      }
    }
    // Most false starts end here, with a character that is far too long or too short for the module.
    let roughModule = length / alphabet.modules(in: choices.lowerBound, wide: wide)
    guard module == 0 || alphabet.elements < 4 || Self.roughModuleChange.contains(roughModule / module) else {
      return nil
    }
    var best = Match(error: mostError)
    // The gain cancels out over each bar and space, and stays on an element that has no partner.
    let unpaired = alphabet.elements.isMultiple(of: 2) ? 0 : alphabet.sign(of: 0) * gain
    for value in choices {
      let ownModule = length / max(alphabet.modules(in: value, wide: wide) + unpaired, Self.shortestCharacter)
      guard leastError(of: value, in: alphabet, module: ownModule) < best.error else { continue }
      let match = match(value, of: alphabet, module: ownModule)
      if match.error < best.error { best = match }
    }
    guard let value = best.value, module == 0 || Self.moduleChange.contains(best.module / module) else {
      return nil
    }
    glyphs.append(Glyph(alphabet, choices: choices, value: value))
    glyphs[glyphs.count - 1].drift = best.drift
    starts.append(index)
    index += alphabet.elements
    // A short guard says little about the module, and a lone bar nothing about the gain.
    let trust = min(Float(alphabet.elements) / 6, 1)
    module = module == 0 ? best.module : module + (best.module - module) * trust
    gainSum += best.gain * Float(alphabet.elements - 1)
    gainCount += Float(alphabet.elements - 1)
    return value
  }

  /// Takes `count` characters.
  mutating func take(_ count: Int, of alphabet: Alphabet) -> Bool {
    (0..<count).allSatisfy { _ in take(alphabet) != nil }
  }

  /// Whether a margin would follow, if the next character were one of `stop`.
  func isMargin(after stop: Alphabet) -> Bool { width(ahead: stop.elements) >= Self.widestSpace }

  /// Takes characters and then the first of `stop`, which only the margin after it tells from them. Gives their count.
  mutating func take(_ alphabet: Alphabet, until stop: Alphabet) -> Int? {
    var count = 0
    while !isMargin(after: stop) {
      guard take(alphabet) != nil else { return nil }
      count += 1
    }
    return take(stop) == 0 ? count : nil
  }

  /// Steps over the space between two characters, unless it is a margin.
  mutating func skipGap() -> Bool {
    guard width(ahead: 0) < LinearSymbol.gapWidths.upperBound else { return false }
    index += 1
    return true
  }

  /// Lets the last glyph be redrawn only as one of these values.
  mutating func narrowLast(to choices: Range<Int>) { glyphs[glyphs.count - 1].choices = choices }

  private struct Match {
    var error: Float
    var value: Int?
    var module: Float = 0
    var gain: Float = 0
    var drift: Float = 0
  }

  /// A lower bound on a match's error, from its first two pairs of a bar and a space, whose widths no gain
  /// changes. A pair that is off by `d` modules adds at least `d² / 2` to the sum of squares.
  private func leastError(of value: Int, in alphabet: Alphabet, module ownModule: Float) -> Float {
    guard alphabet.elements >= 4 else { return -.infinity }
    let measured = Point(edges[index &+ 2] - edges[index], edges[index &+ 4] - edges[index &+ 2]) / ownModule
    let excess = measured - alphabet.firstPairs(in: value, wide: wide)
    return excess.dot(excess) * (0.5 / Float(alphabet.elements))
  }

  private func match(_ value: Int, of alphabet: Alphabet, module ownModule: Float) -> Match {
    let count = Float(alphabet.elements)
    let scale = 1 / ownModule
    let middle = (edges[index] + edges[index + alphabet.elements]) / 2
    let length = edges[index + alphabet.elements] - edges[index]
    var squares: Float = 0
    var alternating: Float = 0
    var drifting = SIMD2<Float>(0, Self.driftPrior)
    var sign = alphabet.sign(of: 0)
    for element in 0..<alphabet.elements {
      let from = edges[index + element]
      let to = edges[index + element + 1]
      let width = alphabet.width(of: element, in: value, wide: wide)
      let error = (to - from) * scale - width
      let stretch = width * ((from + to) / 2 - middle) / length
      squares += error * error
      alternating += sign * error
      drifting += stretch * SIMD2(error - sign * gain, stretch)
      sign = -sign
    }
    let drift = drifting.x / drifting.y
    let ownGain = alternating / count
    let surprise = gainCount > 0 ? ownGain - gain : 0
    let unexplained = (squares - drift * drifting.x) / count - ownGain * ownGain
    let error = unexplained + Self.gainWeight * surprise * surprise
    return Match(error: error, value: value, module: ownModule, gain: ownGain, drift: drift)
  }

  /// What has been taken, with the proportions that it was measured to have.
  func symbol(of symbology: any LinearSymbology) -> LinearSymbol {
    var symbol = LinearSymbol(
      symbology: symbology, glyphs: glyphs, boundaries: [], gain: gain, isFromPlainEdges: true)
    if hasTwoWidths { measureWide(of: &symbol) }
    if glyphs[0].alphabet.hasGap { symbol.gap = meanGap(in: symbol) }
    let spread = gain * module / 2
    symbol.boundaries = zip(starts, glyphs).map { edges[$0] + spread * $1.alphabet.sign(of: 0) }
    symbol.boundaries.append(edges[index] - spread)
    return symbol
  }

  private func measureWide(of symbol: inout LinearSymbol) {
    // Narrow bars, narrow spaces, wide bars and wide spaces. Means over both colours are free of gain.
    var sums = SIMD4<Float>.zero
    var counts = SIMD4<Float>.zero
    for (start, glyph) in zip(starts, glyphs) {
      for element in 0..<glyph.alphabet.elements {
        let isWide = glyph.alphabet.width(of: element, in: glyph.value, wide: 2) > 1
        let kind = (isWide ? 2 : 0) + element % 2
        sums[kind] += edges[start + element + 1] - edges[start + element]
        counts[kind] += 1
      }
    }
    guard counts[0] > 0, counts[1] > 0, counts[2] > 0 else { return }
    let means = sums / counts
    let barExcess = means[2] - means[0]
    let excess = counts[3] > 0 ? (barExcess + means[3] - means[1]) / 2 : barExcess
    symbol.wide = (1 + 2 * excess / (means[0] + means[1])).clamped(to: LinearSymbol.wideWidths)
  }

  /// In modules. `symbol` has no gap yet.
  private func meanGap(in symbol: LinearSymbol) -> Float {
    let gaps = starts.dropFirst().reduce(0) { $0 + edges[$1] - edges[$1 - 1] }
    // A character has one bar more than it has spaces, and so is longer by the gain.
    let module = (edges[index] - edges[first] - gaps) / (symbol.modules + gain * Float(glyphs.count))
    return (gaps / Float(glyphs.count - 1) / module + gain).clamped(to: LinearSymbol.gapWidths)
  }
}
