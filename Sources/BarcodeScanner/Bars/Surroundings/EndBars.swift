/// The widths of a symbol's first and last bars, on several lines.
///
/// A finger that has the paper's shade can cut a wide bar down to the narrow one of a stop pattern. But its
/// edge is not parallel to the bars, so what it leaves is wider on some lines than on others.
struct EndBars {
  /// In modules outwards from an end: where the space inside the bar lies, and how far ink is added up.
  private static let space: ClosedRange<Float> = -2.2 ... -0.8
  private static let reach: Float = 2
  /// In modules. Print is truer than this, apart from a speck or a nick.
  private static let mostVariation: Float = 0.35

  private let contrast: Float
  private var first: [Float] = []
  private var last: [Float] = []

  init(of drawing: Redrawing) {
    contrast = max(drawing.contrast, 1)
    measure(drawing)
  }

  /// Whether either bar's width varies by more than print does.
  var taper: Bool { Self.varies(first) || Self.varies(last) }

  /// Takes in another line, if that shows every character between the ends.
  mutating func add(_ other: Redrawing, matches: [Bool]) {
    if !matches.dropFirst().dropLast().contains(false) { measure(other) }
  }

  private mutating func measure(_ drawing: Redrawing) {
    first.append(width(at: drawing.symbol.start, outwards: -1, in: drawing))
    // An add-on has no stop pattern, and may end with a wide bar, which nothing has cut down.
    let end = drawing.symbol.glyphs[drawing.symbol.glyphs.count - 1]
    guard end.alphabet.width(of: end.alphabet.elements - 1, in: end.value, wide: 2) == 1 else { return }
    last.append(width(at: drawing.symbol.end, outwards: 1, in: drawing))
  }

  /// By the grey levels alone, since the drawing's light bends to find a bar where there is none.
  private func width(at end: Float, outwards: Float, in drawing: Redrawing) -> Float {
    let all = drawing.seen.levels
    func level(at modules: Float) -> Float {
      all[Int(end + outwards * modules * drawing.module).clamped(to: 0...all.count - 1)]
    }
    let step = 1 / drawing.module
    let inside = stride(from: Self.space.lowerBound, through: Self.space.upperBound, by: step)
    let start = inside.max { level(at: $0) < level(at: $1) } ?? 0
    let levels = stride(from: start, through: Self.reach, by: step).map(level)
    let paper = levels.max() ?? 0
    return levels.reduce(0) { $0 + (paper - $1) / contrast * step }
  }

  /// The narrowest and the widest are left out, as a line may run off the bars or cross a speck.
  private static func varies(_ widths: [Float]) -> Bool {
    let usual = widths.sorted().dropFirst().dropLast()
    guard let narrowest = usual.first, let widest = usual.last else { return false }
    return widest - narrowest > mostVariation
  }
}
