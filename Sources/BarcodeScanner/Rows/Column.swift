import BarcodeModel

/// Where one pattern lies in the picture, from its first edge to the next pattern's.
struct Span {
  var left: Point
  var right: Point
  /// How far the pattern's middle lies to the right of the span's, as a share of the span. It comes from
  /// perspective, curves and creases.
  var bulge: Float = 0

  var across: Point { right - left }
  var centre: Point { (left + right) / 2 }

  /// Where the pattern is at this share of its modules.
  subscript(share: Float) -> Point { left + across * (share + 4 * bulge * share * (1 - share)) }

  /// The same place in between two spans, or beyond them.
  func towards(_ other: Span, by share: Float) -> Span {
    Span(
      left: left + (other.left - left) * share, right: right + (other.right - right) * share,
      bulge: bulge + (other.bulge - bulge) * share.clamped(to: 0...1))
  }

  func moved(by offset: Point) -> Span { Span(left: left + offset, right: right + offset, bulge: bulge) }

  /// Moved along itself, by shares of its length.
  func displaced(by move: Displacement) -> Span {
    Span(left: left + across * move.x, right: right + across * move.y, bulge: bulge + move.z)
  }

  /// The span that adjoins it on one side, and is `ratio` times as long.
  func neighbour(on side: Side, ratio: Float, bulge: Float) -> Span {
    side == .right
      ? Span(left: right, right: right + across * ratio, bulge: bulge)
      : Span(left: left - across * ratio, right: left, bulge: bulge)
  }
}

/// How far a pattern's left and right ends move along it, and its middle beyond what they give it.
typealias Displacement = SIMD3<Float>

/// Left and right as the symbol is read, however it lies in the picture.
enum Side {
  case left, right

  var opposite: Side { self == .left ? .right : .left }
  /// 1 in the direction of reading, and -1 against it.
  var sign: Float { self == .right ? 1 : -1 }
}

/// One column of a stacked symbol, as evenly spaced lines across it: at least two.
struct Column {
  /// In modules. A print does not bend within less, and a kink that noise made would stay in every column.
  private static let stiffness: Float = 16

  var spans: [Span]
  /// How wide each pattern is.
  var modules: Int

  /// The mean width of a module, in pixels.
  var module: Float { spans.reduce(0) { $0 + $1.across.length } / Float(spans.count * modules) }

  /// The distance from line to line, in pixels.
  var pitch: Float { (spans[spans.count - 1].centre - spans[0].centre).length / Float(spans.count - 1) }

  /// The lines over which to smooth what is measured along it.
  var smoothingLines: Float { max(2, Self.stiffness * module / max(pitch, 1e-3)) }

  /// A line between two others, or beyond the first or the last.
  subscript(line: Float) -> Span {
    let last = spans.count - 1
    // Beyond the ends, a longer base gives a steadier direction.
    let base = min(last, 4)
    guard line >= 0 else { return spans[0].towards(spans[base], by: line / Float(base)) }
    guard line < Float(last) else {
      return spans[last].towards(spans[last - base], by: (Float(last) - line) / Float(base))
    }
    let above = Int(line)
    return spans[above].towards(spans[above + 1], by: line - Float(above))
  }

  func resampled(at lines: [Float]) -> Column { Column(spans: lines.map { self[$0] }, modules: modules) }

  /// With this many lines, from the same first to the same last.
  func resampled(count: Int) -> Column {
    resampled(at: (0..<count).map { Float($0 * (spans.count - 1)) / Float(count - 1) })
  }

  func smoothed(weights: [Float], reach: Float) -> Column {
    let ends = spans.map { SIMD4(lowHalf: $0.left, highHalf: $0.right) }.smoothed(
      weights: weights, reach: reach, damping: 1e-3)
    let bulges = spans.map { SIMD4(repeating: $0.bulge) }.smoothed(weights: weights, reach: reach)
    return Column(
      spans: zip(ends, bulges).map { Span(left: $0.lowHalf, right: $0.highHalf, bulge: $1.x) },
      modules: modules)
  }

  /// The column beside it, if its modules are `growth` times as wide.
  func neighbour(on side: Side, modules width: Int, growth: Float = 1) -> Column {
    let ratio = growth * Float(width) / Float(modules)
    // Modules that widen steadily leave the middle an eighth of the growth nearer the narrow end.
    let bulge = -side.sign * (growth - 1) / (4 * (growth + 1))
    return Column(spans: spans.map { $0.neighbour(on: side, ratio: ratio, bulge: bulge) }, modules: width)
  }
}

extension [SIMD4<Float>] {
  /// Local linear regression over about `reach` neighbours. Values without weight are filled in from afar.
  ///
  /// `damping` is added to the variance of the places, and keeps the slope small where few have weight.
  func smoothed(weights: [Float], reach: Float, damping: Float = 0.1) -> [SIMD4<Float>] {
    let kernel = indices.map { distance -> Float in
      let spread = 1 + Float(distance * distance) / (reach * reach)
      return 1 / (spread * spread)
    }
    return indices.map { centre in
      var moments = SIMD3<Float>.zero
      var sum = SIMD4<Float>.zero
      var leverage = SIMD4<Float>.zero
      for index in indices {
        let distance = Float(index &- centre)
        let weight = weights[index] * kernel[abs(index &- centre)]
        moments += weight * SIMD3(1, distance, distance * distance)
        sum += weight * self[index]
        leverage += weight * distance * self[index]
      }
      guard moments.x > 1e-12 else { return .zero }
      let middle = moments.y / moments.x
      let mean = sum / moments.x
      let variance = Swift.max(moments.z / moments.x - middle * middle, 0) + damping
      let slope = (leverage / moments.x - middle * mean) / variance
      return mean - slope * middle
    }
  }
}
