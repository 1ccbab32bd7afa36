/// The blank paper beyond one end of a redrawn symbol.
struct Margin {
  /// A margin ends where it is darker or lighter than the paper by this share of the contrast. Less is allowed for
  /// a symbol that can be truncated, since a finger or a glare over its rest is seldom just the paper's shade.
  private static let shadeTolerance: (usual: Float, truncatable: Float) = (0.35, 0.2)

  /// In modules.
  var width: Float
  /// Whether it is the picture's border that ends it.
  var endsAtBorder: Bool

  func isInked(within modules: Float) -> Bool { width < modules && !endsAtBorder }
}

extension Margin {
  /// `direction` is -1 for the margin before the symbol, and 1 for that after it.
  init(of drawing: Redrawing, towards direction: Int) {
    let symbol = drawing.symbol
    let canBeTruncated = symbol.symbology.safeguards.canBeTruncated
    let tolerance = canBeTruncated ? Self.shadeTolerance.truncatable : Self.shadeTolerance.usual
    let edge = direction < 0 ? symbol.start : symbol.end
    // On a bottle, a margin is as foreshortened as the bars beside it.
    let module = min(symbol.samplesPerModule(atEnd: direction), drawing.module)
    var sample = Int(edge + Float(direction) * module)
    func distance() -> Float { abs(Float(sample) + 0.5 - edge) }
    while distance() < (BarExaminer.margin - 1) * module {
      guard let near = drawing.excessInk(at: sample), let far = drawing.excessInk(at: sample + direction)
      else {
        self.init(width: distance() / module, endsAtBorder: true)
        return
      }
      let excess = (near + far) / 2
      if excess > tolerance || (canBeTruncated && -excess > 2 * tolerance) { break }
      sample += direction
    }
    self.init(width: distance() / module + 0.5, endsAtBorder: false)
  }
}
