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
    var sum: Float = 0
    lean =
      [0]
      + drawing.kernel.applied(to: drawing.residual).map { value in
        sum += value
        return sum
      }
    let overlaps = drawing.kernel.autocorrelation
    var energy: [Float] = [0]
    var growth = -overlaps[0]
    for width in 0..<Self.longestDistance {
      if width < overlaps.count { growth += 2 * overlaps[width] }
      energy.append(energy[width] + growth)
    }
    self.energy = energy
  }

  /// Nil for a guard, which has none.
  func nearest(toGlyph index: Int) -> Rival? {
    let glyph = drawing.symbol.glyphs[index]
    let drawn = edges(ofGlyph: index, value: glyph.value)
    var nearest: Rival?
    for value in glyph.choices where value != glyph.value {
      let other = edges(ofGlyph: index, value: value)
      var towards: Float = 0
      var shift: Float = 0
      for edge in 0..<drawn.count {
        let moved = Self.read(lean, at: drawn.positions[edge]) - Self.read(lean, at: other.positions[edge])
        towards += Self.sign(of: edge) * moved
        shift += abs(other.positions[edge] - drawn.positions[edge])
      }
      if shift > Self.farShift * drawing.module, towards < drawing.module / 4, nearest != nil { continue }
      let disadvantage = squaredDistance(from: drawn, to: other) - 2 * towards
      if disadvantage < nearest?.disadvantage ?? .infinity {
        nearest = Rival(value: value, disadvantage: disadvantage)
      }
    }
    return nearest
  }

  /// A glyph's edges. Ink begins at the even ones.
  private struct GlyphEdges {
    var positions: SIMD16<Float> = .zero
    var count: Int = 0
  }

  private func edges(ofGlyph index: Int, value: Int) -> GlyphEdges {
    var edges = GlyphEdges()
    drawing.forEachEdge(ofGlyph: index, value: value) { position, _ in
      edges.positions[edges.count] = position
      edges.count += 1
    }
    return edges
  }

  private func squaredDistance(from drawn: GlyphEdges, to other: GlyphEdges) -> Float {
    func energy(_ from: Float, _ to: Float) -> Float { Self.read(self.energy, at: abs(to - from)) }
    func hasMoved(_ edge: Int) -> Bool { abs(other.positions[edge] - drawn.positions[edge]) > 0.05 }
    var total: Float = 0
    for a in 0..<drawn.count where hasMoved(a) {
      total += energy(drawn.positions[a], other.positions[a])
      for b in 0..<a where hasMoved(b) {
        let crossed =
          energy(other.positions[a], drawn.positions[b]) + energy(drawn.positions[a], other.positions[b])
        let parallel =
          energy(drawn.positions[a], drawn.positions[b]) + energy(other.positions[a], other.positions[b])
        total += Self.sign(of: a + b) * (crossed - parallel)
      }
    }
    return total
  }

  private static func sign(of edge: Int) -> Float { edge.isMultiple(of: 2) ? 1 : -1 }

  @inline(__always)
  private static func read(_ table: [Float], at position: Float) -> Float {
    let at = position > 0 ? min(position, Float(table.count) - 1.01) : 0
    let whole = Int(at)
    return table[whole] + (table[whole + 1] - table[whole]) * (at - Float(whole))
  }
}
