/// The widths of a symbol's first and last bars, on several lines.
///
/// A finger that has the paper's shade can cut a wide bar down to the narrow one of a stop pattern. But its
/// edge is not parallel to the bars, so what it leaves is wider on some lines than on others.
enum EndBars {
  /// In modules outwards from an end: where the space inside the bar lies, and how far ink is added up.
  private static let space: ClosedRange<Float> = -2.2 ... -0.8
  private static let reach: Float = 2
  /// Print is truer than this, apart from a speck or a nick. But no width is seen more exactly than to a pixel.
  private static let mostVariation: (modules: Float, pixels: Float) = (0.35, 1)

  /// Whether either bar's width varies by more than print does, over the lines that show all between the two.
  /// The module is in pixels.
  static func taper(in read: Redrawing, over crossings: [Sweep.Crossing], module: Float) -> Bool {
    let glyphs = read.symbol.glyphs
    let others = crossings.filter { glyphs.indices.dropFirst().dropLast().allSatisfy($0.shows) }
    let drawings = [read] + others.map(\.drawing)
    // An add-on has no stop pattern, and may end with a wide bar, which nothing has cut down.
    let last = glyphs[glyphs.count - 1]
    let endsNarrow = last.alphabet.width(of: last.alphabet.elements - 1, in: last.value, wide: 2) == 1
    return (endsNarrow ? [-1, 1] : [-1]).contains { side in
      let widths = drawings.map { width(atEnd: side, of: $0, contrast: max(read.contrast, 1)) }
      return variation(of: widths) > max(mostVariation.modules, mostVariation.pixels / module)
    }
  }

  /// By the grey levels alone, since the drawing's light bends to find a bar where there is none.
  private static func width(atEnd side: Int, of drawing: Redrawing, contrast: Float) -> Float {
    let end = side < 0 ? drawing.symbol.start : drawing.symbol.end
    let module = drawing.symbol.samplesPerModule(atEnd: side)
    let all = drawing.seen.levels
    func level(at modules: Float) -> Float {
      all[Int(end + Float(side) * modules * module).clamped(to: 0...all.count - 1)]
    }
    let step = 1 / module
    let inside = stride(from: Self.space.lowerBound, through: Self.space.upperBound, by: step)
    let start = inside.max { level(at: $0) < level(at: $1) } ?? 0
    let levels = stride(from: start, through: Self.reach, by: step).map(level)
    let paper = levels.max() ?? 0
    return levels.reduce(0) { $0 + (paper - $1) / contrast * step }
  }

  /// The narrowest and the widest are left out, as a line may run off the bars or cross a speck.
  private static func variation(of widths: [Float]) -> Float {
    let usual = widths.sorted().dropFirst().dropLast()
    return (usual.last ?? 0) - (usual.first ?? 0)
  }
}
