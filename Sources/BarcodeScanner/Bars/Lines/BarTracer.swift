import BarcodeModel
import Pixels

/// Finds how far a linear symbol's bars reach, by following both its ends from a line that read.
final class BarTracer {
  /// How much of each end is followed, as a share of the symbol's length, and in how many samples.
  private static let share: Float = 0.2
  /// A fifth of a UPC-E is mostly its end guard, whose bars are longer than the rest and would skew it.
  private static let upcEShare: Float = 0.4
  private static let samples: Int = 56
  /// A row that correlates less than this with the line is no longer the bars.
  private static let leastCorrelation: Float = 0.55
  /// A step is about a module of a retail symbol, and a scratch may spoil two in a row.
  private static let stepsPerLength: Float = 100
  private static let mostMisses: Int = 2
  private static let mostSteps: Int = 400

  private let pixels: Scratch<UInt8> = Scratch()

  /// The corners of a symbol that reads from sample `start` to sample `end` of the line.
  func corners(from start: Float, to end: Float, on line: ScanLine, in pyramid: Pyramid, isUPCE: Bool = false)
    -> Quad
  {
    let share = isUPCE ? Self.upcEShare : Self.share
    let across = line.step * (end - start)
    let sign: Float = across.cross(line.down) > 0 ? 1 : -1
    let first = trace(
      from: line.point(at: start), inwards: across, share: share,
      down: line.barDirection(at: start).unit * sign,
      in: pyramid)
    let last = trace(
      from: line.point(at: end), inwards: -across, share: share, down: line.barDirection(at: end).unit * sign,
      in: pyramid)
    return Quad(first.top, last.top, last.bottom, first.bottom)
  }

  private func trace(from anchor: Point, inwards: Point, share: Float, down: Point, in pyramid: Pyramid) -> (
    top: Point, bottom: Point
  ) {
    let count = Self.samples
    let u = inwards * share / Float(count)
    let stride = max(1, inwards.length / Self.stepsPerLength)
    let level = pyramid.level(forStep: u.length)
    let reference = PixelView(
      pixels.take(2 * count + 2), size: PixelSize(width: count, height: 1), format: .gray)
    let row = PixelView(reference.base + count, size: PixelSize(width: count + 2, height: 1), format: .gray)
    pyramid.cut(reference, along: Axes(origin: anchor, u: u, v: .zero), level: level)

    func follow(_ direction: Point) -> Point {
      var position = anchor
      var lastMatch = anchor
      var misses = 0
      for _ in 0..<Self.mostSteps {
        position += direction * stride
        guard misses <= Self.mostMisses, pyramid.contains(position + u * Float(count / 2)) else { break }
        pyramid.cut(row, along: Axes(origin: position - u, u: u, v: .zero), level: level)
        var best: (correlation: Float, shift: Float) = (-1, 0)
        for offset in 0..<3 {
          let match = Comparison(reference, at: .zero, row, at: [offset, 0], size: [count, 1])
            .strictCorrelation
          if match > best.correlation { best = (match, Float(offset - 1)) }
        }
        guard best.correlation >= Self.leastCorrelation else {
          misses += 1
          continue
        }
        position += u * best.shift / 2
        lastMatch = position
        misses = 0
      }
      return lastMatch + direction * stride / 2
    }
    return (follow(-down), follow(down))
  }
}
