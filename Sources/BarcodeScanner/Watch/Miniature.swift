import BarcodeModel
import Pixels

/// A small grey picture, to be compared with others.
final class Miniature {
  let pixels: PixelView
  private let storage: Scratch<UInt8> = Scratch()

  var width: Int { pixels.width }
  var height: Int { pixels.height }

  init(size: PixelSize, fill: (PixelView) -> Void) {
    pixels = storage.view(size)
    fill(pixels)
  }

  convenience init(size: PixelSize, along axes: Axes, in pyramid: Pyramid) {
    self.init(size: size) { pyramid.cut($0, along: axes) }
  }

  convenience init(width: Int, height: Int, level: (_ x: Int, _ y: Int) -> Float) {
    let levels = (0..<width * height).map {
      UInt8(level($0 % width, $0 / width).clamped(to: 0...255).rounded())
    }
    self.init(levels[...], width: width)
  }

  convenience init(_ bytes: ArraySlice<UInt8>, width: Int) {
    self.init(size: PixelSize(width: width, height: bytes.count / width)) {
      _ = UnsafeMutableBufferPointer(start: $0.base, count: $0.size.area).update(from: bytes)
    }
  }

  /// Beyond the border it is the border's.
  subscript(x: Int, y: Int) -> Float {
    Float(pixels.row(min(max(y, 0), height - 1))[min(max(x, 0), width - 1)])
  }

  subscript(sample: SIMD2<Int>) -> Float { self[sample.x, sample.y] }

  var bytes: [UInt8] { Array(UnsafeBufferPointer(start: pixels.base, count: pixels.size.area)) }
  var variance: Float { compared(with: self).variances.x }

  var halved: Miniature {
    Miniature(size: PixelSize(width: width / 2, height: height / 2), fill: pixels.halve)
  }

  /// Blurred with the weights 1, 2, 1, set this far apart across and down.
  func softened(across: Int = 1, down: Int = 1) -> Miniature {
    blurred(step: across).blurred(step: down * width)
  }

  /// The rows are taken as one long line, which mixes only the outermost samples wrongly.
  private func blurred(step: Int) -> Miniature {
    Miniature(size: pixels.size) { blurred in
      pixels.copy(to: blurred)
      let source = pixels.base
      let target = blurred.base + step
      for index in 0..<max(pixels.size.area - 2 * step, 0) {
        let sides = UInt16(source[index]) &+ UInt16(source[index &+ 2 &* step])
        target[index] = UInt8(truncatingIfNeeded: (sides &+ 2 &* UInt16(source[index &+ step]) &+ 2) >> 2)
      }
    }
  }

  /// Compares this picture, or a block of it, with what it covers of `other` when laid on that at `offset`.
  func compared(with other: Miniature, at offset: SIMD2<Int> = .zero, block: Block? = nil) -> Comparison {
    let size = SIMD2(width, height)
    let low = pointwiseMax(block?.low ?? .zero, 0 &- offset)
    let high = pointwiseMin(
      pointwiseMin(block?.high ?? size, size), SIMD2(other.width, other.height) &- offset)
    return Comparison(pixels, at: low, other.pixels, at: low &+ offset, size: high &- low)
  }

  /// The offset within `reach` of `expected` at which this picture is most like `other`.
  func bestOffset(in other: Miniature, around expected: SIMD2<Int>, reach: Int) -> SIMD2<Int> {
    expected
      &+ bestShift(within: reach, penalty: 0.003) { compared(with: other, at: expected &+ $0).correlation }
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
