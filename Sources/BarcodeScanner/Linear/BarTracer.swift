import BarcodeModel
import Pixels

/// Finds a linear symbol's corners by following its end bars up and down from a line that read.
final class BarTracer {
  /// How much of each end is followed, as a share of the symbol's length, and in how many samples.
  private static let share: Float = 0.2
  private static let samples: Int = 56
  /// A row that correlates less than this with the line is no longer the bars.
  private static let leastLikeness: Float = 0.55

  private let pixels: Scratch<UInt8> = Scratch()

  func corners(start: Point, end: Point, bars: (start: Point, end: Point), in pyramid: Pyramid) -> Quad {
    let line = end - start
    let sign: Float = line.cross(bars.start) > 0 ? 1 : -1
    let first = trace(from: start, inwards: line, down: bars.start * sign, in: pyramid)
    let last = trace(from: end, inwards: -line, down: bars.end * sign, in: pyramid)
    return Quad(first.top, last.top, last.bottom, first.bottom)
  }

  private func trace(from anchor: Point, inwards: Point, down: Point, in pyramid: Pyramid) -> (
    top: Point, bottom: Point
  ) {
    let count = Self.samples
    let u = inwards * Self.share / Float(count)
    let stride = max(1, inwards.length / 100)
    let level = pyramid.level(forStep: u.length)
    let reference = PixelView(
      pixels.take(2 * count + 2), size: PixelSize(width: count, height: 1), format: .gray)
    let row = PixelView(reference.base + count, size: PixelSize(width: count + 2, height: 1), format: .gray)
    pyramid.cut(reference, along: Axes(origin: anchor, u: u, v: .zero), level: level)

    func follow(_ direction: Point) -> Point {
      var (position, last, misses) = (anchor, anchor, 0)
      for _ in 0..<400 where misses < 3 {
        position += direction * stride
        guard pyramid.contains(position + u * Float(count / 2)) else { break }
        pyramid.cut(row, along: Axes(origin: position - u, u: u, v: .zero), level: level)
        var (best, shift): (Float, Float) = (-1, 0)
        for offset in 0..<3 {
          let likeness = correlation(reference.base, row.base + offset, count: count)
          if likeness > best { (best, shift) = (likeness, Float(offset - 1)) }
        }
        if best < Self.leastLikeness {
          misses += 1
        } else {
          position += u * shift * 0.5
          (last, misses) = (position, 0)
        }
      }
      return last + direction * stride / 2
    }
    return (follow(-down), follow(down))
  }

}
