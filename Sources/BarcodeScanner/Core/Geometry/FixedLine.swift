/// Evenly spaced points of a line, in fixed point.
struct FixedLine {
  let start: SIMD2<Int>
  let step: SIMD2<Int>
  let count: Int

  subscript(index: Int) -> (x: Int, y: Int) { (start.x &+ step.x &* index, start.y &+ step.y &* index) }

  /// The points that lie in a rectangle, its edges included.
  func points(from low: SIMD2<Int>, to high: SIMD2<Int>) -> Range<Int> {
    let across = points(start: start.x, step: step.x, from: low.x, to: high.x)
    let down = points(start: start.y, step: step.y, from: low.y, to: high.y)
    return across.clamped(to: down)
  }

  private func points(start: Int, step: Int, from low: Int, to high: Int) -> Range<Int> {
    if step < 0 { return points(start: -start, step: -step, from: -high, to: -low) }
    if start > high { return 0..<0 }
    if step == 0 { return start < low ? 0..<0 : 0..<count }
    // Most lines lie wholly inside, and need no division.
    let (length, overflows) = step.multipliedReportingOverflow(by: count - 1)
    let first = start >= low ? 0 : (low - start + step - 1) / step
    let end = !overflows && length <= high - start ? count : (high - start) / step + 1
    return min(first, end)..<end
  }
}
