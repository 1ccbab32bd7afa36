/// Weighs each character of a redrawn symbol against every other that could stand in its place.
///
/// A rival differs from the drawing only where its edges lie elsewhere. So both how far apart the two are
/// and how far the profile leans towards the rival follow from two tables, without drawing it.
struct Rivals {
  struct Rival {
    let value: Int
    /// How much more of the profile it leaves unexplained than the drawn character, as a sum of squares.
    let disadvantage: Float
  }

  /// A rival whose edges lie more modules away than this, in all, matters only if the profile leans to it.
  private static let farShift: Float = 5.5
  /// No character is longer than this many samples.
  private static let longestDistance: Int = 96

  private let drawing: Redrawing
  /// The running sum of the residual, blurred once more.
  private let lean: [Float]
  /// The energy of a blurred bar of each width.
  private let energy: [Float]

  init(in drawing: Redrawing) {
    self.drawing = drawing
    lean = [0] + drawing.spread.mirrored.applied(to: drawing.residual).runningSums
    let overlaps = drawing.spread.autocorrelation
    let accelerations = [0, overlaps[0]] + overlaps.dropFirst().map { 2 * $0 }
    energy = (accelerations + repeatElement(0, count: Self.longestDistance)).runningSums.runningSums
  }

  /// Nil for a guard, which has none.
  func nearest(toGlyph index: Int) -> Rival? {
    let glyph = drawing.symbol.glyphs[index]
    var (drawn, count) = drawing.edges(ofGlyph: index, value: glyph.value)
    drawn += drawing.slips[index]
    let slack = drawing.slack
    var nearest: Rival?
    for value in glyph.choices where value != glyph.value {
      var other = drawing.edges(ofGlyph: index, value: value).places
      var towards: Float = 0
      var shift: Float = 0
      for edge in 0..<count {
        // A rival may have been rounded too.
        other[edge] += min(max(drawn[edge] - other[edge], -slack), slack)
        towards += Self.sign(of: edge) * (lean.value(at: drawn[edge]) - lean.value(at: other[edge]))
        shift += abs(other[edge] - drawn[edge])
      }
      if shift > Self.farShift * drawing.module, towards < drawing.module / 4, nearest != nil { continue }
      let disadvantage = squaredDistance(from: drawn, to: other, count: count) - 2 * towards
      if disadvantage < nearest?.disadvantage ?? .infinity {
        nearest = Rival(value: value, disadvantage: disadvantage)
      }
    }
    return nearest
  }

  private func squaredDistance(from drawn: SIMD16<Float>, to other: SIMD16<Float>, count: Int) -> Float {
    func energy(_ from: Float, _ to: Float) -> Float { self.energy.value(at: abs(to - from)) }
    func hasMoved(_ edge: Int) -> Bool { abs(other[edge] - drawn[edge]) > 0.05 }
    var total: Float = 0
    for a in 0..<count where hasMoved(a) {
      total += energy(drawn[a], other[a])
      for b in 0..<a where hasMoved(b) {
        let crossed = energy(other[a], drawn[b]) + energy(drawn[a], other[b])
        let parallel = energy(drawn[a], drawn[b]) + energy(other[a], other[b])
        total += Self.sign(of: a + b) * (crossed - parallel)
      }
    }
    return total
  }

  /// Ink begins at the even edges.
  private static func sign(of edge: Int) -> Float { edge.isMultiple(of: 2) ? 1 : -1 }
}
