import BarcodeModel
import Pixels

/// A small grey picture, to be compared with others.
struct Miniature {
  /// The means, variances and covariance of two pictures' levels.
  struct Comparison {
    var means: Point = .zero
    var variances: Point = .zero
    var covariance: Float = 0

    /// A variance of this much is noise, which keeps two blank places from being alike.
    private static let noise: Float = 0.05

    var correlation: Float {
      covariance / ((variances.x + Self.noise) * (variances.y + Self.noise)).squareRoot()
    }
    /// The second picture's contrast, as a share of the first's.
    var gain: Float { (variances.y / (variances.x + Self.noise)).squareRoot() }
    /// The variance of their difference.
    var difference: Float { variances.sum() - 2 * covariance }
  }

  /// Comparisons take this many columns at once, and leave out any that remain.
  private static let lanes: Int = 8

  let width: Int
  let height: Int
  private let levels: [Float]

  init(width: Int, height: Int, level: (_ x: Int, _ y: Int) -> Float) {
    self.width = width
    self.height = height
    levels = [Float](unsafeUninitializedCapacity: width * height) { levels, count in
      for y in 0..<height {
        for x in 0..<width { levels[y * width + x] = level(x, y) }
      }
      count = width * height
    }
  }

  init(_ pixels: PixelView) {
    self.init(width: pixels.width, height: pixels.height) { x, y in Float(pixels.row(y)[x]) }
  }

  init(_ bytes: ArraySlice<UInt8>, width: Int) {
    self.init(width: width, height: bytes.count / width) { x, y in
      Float(bytes[bytes.startIndex + y * width + x])
    }
  }

  /// Beyond the border it is the border's.
  subscript(x: Int, y: Int) -> Float {
    levels[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)]
  }

  subscript(sample: SIMD2<Int>) -> Float { self[sample.x, sample.y] }

  var variance: Float { compared(with: self).variances.x }

  var halved: Miniature {
    Miniature(width: max(width / 2, 1), height: max(height / 2, 1)) { x, y in
      (self[2 * x, 2 * y] + self[2 * x + 1, 2 * y] + self[2 * x, 2 * y + 1] + self[2 * x + 1, 2 * y + 1]) / 4
    }
  }

  /// Blurred with the weights 1, 2, 1, set this far apart across and down.
  func softened(across: Int = 1, down: Int = 1) -> Miniature {
    let rows = Miniature(width: width, height: height) { x, y in
      (self[x - across, y] + 2 * self[x, y] + self[x + across, y]) / 4
    }
    return Miniature(width: width, height: height) { x, y in
      (rows[x, y - down] + 2 * rows[x, y] + rows[x, y + down]) / 4
    }
  }

  func shifted(by shift: Point) -> Miniature {
    let whole = SIMD2<Int>(-shift, rounding: .down)
    let part = -shift - Point(whole)
    return Miniature(width: width, height: height) { x, y in
      let above = self[x + whole.x, y + whole.y] * (1 - part.x) + self[x + whole.x + 1, y + whole.y] * part.x
      let below =
        self[x + whole.x, y + whole.y + 1] * (1 - part.x) + self[x + whole.x + 1, y + whole.y + 1] * part.x
      return above + (below - above) * part.y
    }
  }

  /// Compares this picture, or a block of it, with what it covers of `other` when laid on that at `offset`.
  func compared(with other: Miniature, at offset: SIMD2<Int> = .zero, block: Block? = nil) -> Comparison {
    let low = pointwiseMax(block?.low ?? .zero, 0 &- offset)
    let high = pointwiseMin(block?.high ?? SIMD2(width, height), SIMD2(other.width, other.height) &- offset)
    let steps = (high.x - low.x) / Self.lanes
    guard steps > 0, high.y > low.y else { return Comparison() }
    // Sums of squares keep their precision when the levels lie around zero.
    let origin = Point(self[low.x, low.y], other[low.x + offset.x, low.y + offset.y])
    var sums: (ours: SIMD8<Float>, theirs: SIMD8<Float>) = (.zero, .zero)
    var squares: (ours: SIMD8<Float>, theirs: SIMD8<Float>) = (.zero, .zero)
    var products = SIMD8<Float>.zero
    let size = MemoryLayout<Float>.size
    levels.withUnsafeBytes { ourLevels in
      other.levels.withUnsafeBytes { theirLevels in
        guard let ourBase = ourLevels.baseAddress, let theirBase = theirLevels.baseAddress else { return }
        for y in low.y..<high.y {
          let ourRow = ourBase + (y * width + low.x) * size
          let theirRow = theirBase + ((y + offset.y) * other.width + low.x + offset.x) * size
          for step in 0..<steps {
            let byte = step &* Self.lanes &* size
            let ours = ourRow.loadUnaligned(fromByteOffset: byte, as: SIMD8<Float>.self) - origin.x
            let theirs = theirRow.loadUnaligned(fromByteOffset: byte, as: SIMD8<Float>.self) - origin.y
            sums.ours += ours
            sums.theirs += theirs
            squares.ours += ours * ours
            squares.theirs += theirs * theirs
            products += ours * theirs
          }
        }
      }
    }
    let count = Float(steps * Self.lanes * (high.y - low.y))
    let means = Point(sums.ours.sum(), sums.theirs.sum()) / count
    let variances = pointwiseMax(
      Point(squares.ours.sum(), squares.theirs.sum()) / count - means * means, .zero)
    return Comparison(
      means: means + origin, variances: variances, covariance: products.sum() / count - means.x * means.y)
  }

  /// The offset within `reach` of `expected` at which this picture is most like `other`. Stripes fit equally
  /// well all along their length, so each step from `expected` must gain a little.
  func bestOffset(in other: Miniature, around expected: SIMD2<Int>, reach: Int) -> SIMD2<Int> {
    let stepPenalty: Float = 0.003
    var best = (offset: expected, score: -Float.infinity)
    for y in -reach...reach {
      for x in -reach...reach {
        let step = SIMD2(x, y)
        let score = compared(with: other, at: expected &+ step).correlation - stepPenalty * Point(step).length
        if score > best.score { best = (expected &+ step, score) }
      }
    }
    return best.offset
  }
}

extension Miniature {
  struct Block {
    static let side: Int = 16

    let low: SIMD2<Int>
    var high: SIMD2<Int> { low &+ Self.side }
  }

  /// Blocks that are about `spacing` apart, spread evenly over all but a margin.
  func blocks(spacing: Int, margin: Int) -> [Block] {
    func starts(in length: Int) -> [Int] {
      let room = max(length - 2 * margin - Block.side, 0)
      let gaps = (room + spacing / 2) / spacing
      return (0...gaps).map { margin + room * $0 / max(gaps, 1) }
    }
    return starts(in: height).flatMap { y in starts(in: width).map { x in Block(low: SIMD2(x, y)) } }
  }
}
