import BarcodeModel
import Pixels

/// Reads MaxiCode. zxing-cpp needs it upright and cut out exactly, so this finds its outline.
final class MaxiCodeReader {
  private static let side: Int = 160
  /// The ink is mapped in cells of this many pixels, about one hexagon.
  private static let cell: Int = 4

  private let pixels: Scratch<UInt8> = Scratch()

  func read(_ candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    let pyramid = scene.pyramid
    let step = max(candidate.box.across.length, candidate.box.down.length) * 1.3 / Float(Self.side)
    let axes = Axes(
      origin: candidate.box.centre - step * Float(Self.side / 2), u: Point(step, 0), v: Point(0, step))
    var patch = pixels.view(PixelSize(width: Self.side, height: Self.side))
    pyramid.cut(patch, along: axes, outside: 255)
    let range = patch.cropped(x: Self.side / 4..<Self.side * 3 / 4, y: Self.side / 4..<Self.side * 3 / 4)
      .range()
    let middle = range.lowerBound / 2 + range.upperBound / 2
    guard Self.hasBullseye(patch, middle: middle),
      var box = Self.tightestBox(around: Self.ink(in: patch, below: middle))?.map({ axes[$0] })
    else { throw Miss(.noBullseye) }

    patch = pixels.view(PixelSize(width: 2 * Self.side, height: 2 * Self.side))
    for _ in 0..<4 {
      let scale = Float(2 * Self.side)
      pyramid.cut(
        patch, along: Axes(origin: box.topLeft, u: box.across / scale, v: box.down / scale), outside: 255)
      patch.stretch(range)
      if var barcode = try? ZXing.read(
        patch, as: .pure, formats: FormatSet(only: .maxiCode), meter: pyramid.meter)
      {
        barcode.corners = box
        return Yield(symbols: [
          try scene.verifier.verify(Read(barcode: barcode, evidence: .library(readings: 1)))
        ])
      }
      box = Quad(box.topRight, box.bottomRight, box.bottomLeft, box.topLeft)
    }
    throw Miss(.noSymbolInPatch)
  }

  /// Whether, near the middle, three dark rings lie at the same distances in eight directions.
  private static func hasBullseye(_ patch: PixelView, middle: UInt8) -> Bool {
    func thirdRing(_ x: Int, _ y: Int, _ dx: Int, _ dy: Int) -> Float {
      var (changes, isDark) = (0, false)
      for distance in 1..<side / 5 where (patch.row(y + dy * distance)[x + dx * distance] < middle) != isDark
      {
        (changes, isDark) = (changes + 1, !isDark)
        if changes == 5 { return Float(distance) * (dx * dy == 0 ? 1 : 1.414) }
      }
      return 0
    }
    for y in side * 2 / 5..<side * 3 / 5 {
      for x in side * 2 / 5..<side * 3 / 5 where patch.row(y)[x] >= middle {
        let radius = thirdRing(x, y, 1, 0)
        func agrees(_ dx: Int, _ dy: Int) -> Bool { abs(thirdRing(x, y, dx, dy) - radius) < radius * 0.2 }
        if agrees(-1, 0), agrees(0, 1), agrees(0, -1), agrees(1, 1), agrees(-1, 1), agrees(1, -1),
          agrees(-1, -1)
        {
          return true
        }
      }
    }
    return false
  }

  /// The dark pixels that hang together with the middle, across gaps of a cell.
  private static func ink(in patch: PixelView, below middle: UInt8) -> [Point] {
    let cells = side / cell
    var seen = [Bool](repeating: false, count: cells * cells)
    var (pending, points): ([(x: Int, y: Int)], [Point]) = ([(cells / 2, cells / 2)], [])
    while let centre = pending.popLast() {
      for y in max(0, centre.y - 2)...min(cells - 1, centre.y + 2) {
        for x in max(0, centre.x - 2)...min(cells - 1, centre.x + 2) where !seen[y * cells + x] {
          seen[y * cells + x] = true
          let before = points.count
          for offset in 0..<cell * cell
          where patch.row(y * cell + offset / cell)[x * cell + offset % cell] < middle {
            points.append(Point(Float(x * cell + offset % cell), Float(y * cell + offset / cell)) + 0.5)
          }
          if points.count > before { pending.append((x, y)) }
        }
      }
    }
    return points
  }

  private static func tightestBox(around points: [Point]) -> Quad? {
    func box(_ degrees: Float) -> Quad {
      let u = Point(angle: degrees * .pi / 180)
      var (low, high) = (Point(repeating: .infinity), Point(repeating: -.infinity))
      for point in points {
        let turned = Point(point.dot(u), point.dot(u.perpendicular))
        (low, high) = (pointwiseMin(low, turned), pointwiseMax(high, turned))
      }
      return Axes(origin: .zero, u: u, v: u.perpendicular).quad(from: low - 0.5, to: high + 0.5)
    }
    func best(_ angles: StrideThrough<Float>) -> Float? {
      angles.map { ($0, box($0).area) }.min { $0.1 < $1.1 }?.0
    }
    guard !points.isEmpty, let rough = best(stride(from: -44, through: 44, by: 4)) else { return nil }
    return best(stride(from: rough - 3, through: rough + 3, by: 0.25)).map(box)
  }
}
