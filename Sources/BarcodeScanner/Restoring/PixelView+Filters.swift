import Pixels

extension PixelView {
  /// Where ``stretch(_:)`` puts ink and paper, leaving room for sharpening to overshoot.
  static let ink: UInt8 = 40
  static let paper: UInt8 = 216

  /// The grey levels that are left without the darkest and the lightest one in `tail`.
  func range(tail: Int32 = 50) -> ClosedRange<UInt8> {
    withUnsafeTemporaryAllocation(of: Int32.self, capacity: 256) { counts in
      counts.initialize(repeating: 0)
      let step = size.area > 4096 ? 3 : 1
      var total: Int32 = 0
      for y in Swift.stride(from: 0, to: height, by: step) {
        let row = row(y)
        for x in Swift.stride(from: 0, to: width, by: step) {
          counts[Int(row[x])] &+= 1
          total &+= 1
        }
      }
      var (low, high, below, above) = (0, 255, counts[0], counts[255])
      while low < 255, below <= total / tail { (low, below) = (low + 1, below + counts[low + 1]) }
      while high > low, above <= total / tail { (high, above) = (high - 1, above + counts[high - 1]) }
      return UInt8(low)...UInt8(high)
    }
  }

  func invert() {
    for y in 0..<height {
      let row = row(y)
      for x in 0..<width { row[x] = ~row[x] }
    }
  }

  /// Spreads `range` from ``ink`` to ``paper``.
  func stretch(_ range: ClosedRange<UInt8>) {
    let low = Int32(range.lowerBound)
    let gain = (Int32(Self.paper - Self.ink) << 8) / max(8, Int32(range.upperBound) - low)
    for y in 0..<height {
      let row = row(y)
      for x in 0..<width {
        row[x] = UInt8(
          truncatingIfNeeded: min(max(Int32(Self.ink) &+ ((Int32(row[x]) &- low) &* gain) >> 8, 0), 255))
      }
    }
  }

  /// Blurs with the weights 1, 2, 1 set `reach` pixels apart, both ways. Passes with growing reach
  /// add up to a wide, smooth kernel. `spare` has the same size.
  func soften(reach: Int, spare: PixelView) {
    combine(reach: reach, spare: spare) {
      UInt8(truncatingIfNeeded: (UInt16($0) &+ 2 &* UInt16($1) &+ UInt16($2) &+ 2) >> 2)
    }
  }

  /// Mixes each pixel with those `reach` above and below it, then with those to its left and right.
  @inline(__always)
  func combine(reach: Int, spare: PixelView, _ mix: (UInt8, UInt8, UInt8) -> UInt8) {
    guard width > 2 * reach else { return }
    for y in 0..<height {
      let (above, here, below, out) = (
        row(max(y - reach, 0)), row(y), row(min(y + reach, height - 1)), spare.row(y)
      )
      for x in 0..<width { out[x] = mix(above[x], here[x], below[x]) }
    }
    for y in 0..<height {
      let (source, out) = (spare.row(y), row(y))
      out.update(from: source, count: width)
      for x in reach..<width - reach { out[x] = mix(source[x &- reach], source[x], source[x &+ reach]) }
    }
  }

  /// The level between four pixels, at 16.16 fixed point from the first pixel's centre.
  @inline(__always)
  func blend(x: Int, y: Int) -> UInt8 {
    let pixel = row(y >> 16) + x >> 16
    let (fx, fy) = (x >> 8 & 255, y >> 8 & 255)
    let top = Int(pixel[0]) << 8 &+ (Int(pixel[1]) &- Int(pixel[0])) &* fx
    let bottom = Int(pixel[stride]) << 8 &+ (Int(pixel[stride &+ 1]) &- Int(pixel[stride])) &* fx
    return UInt8(truncatingIfNeeded: (top << 8 &+ (bottom &- top) &* fy &+ 0x8000) >> 16)
  }

  /// Adds `amount` times the difference from a `blurred` copy.
  func sharpen(against blurred: PixelView, amount: Float) {
    let gain = Int16(amount * 8)
    for y in 0..<height {
      let (row, soft) = (row(y), blurred.row(y))
      for x in 0..<width {
        let value = Int16(row[x]) &+ ((Int16(row[x]) &- Int16(soft[x])) &* gain) >> 3
        row[x] = UInt8(truncatingIfNeeded: min(max(value, 0), 255))
      }
    }
  }
}

/// Pearson's correlation of up to 128 pixels, lowered where `b` has far less contrast than `a`.
func correlation(_ a: UnsafePointer<UInt8>, _ b: UnsafePointer<UInt8>, count: Int) -> Float {
  var (sumA, sumB, aa, bb, ab): (Int32, Int32, Int32, Int32, Int32) = (0, 0, 0, 0, 0)
  for index in 0..<count {
    let (x, y) = (Int32(a[index]), Int32(b[index]))
    (sumA, sumB, aa, bb, ab) = (sumA &+ x, sumB &+ y, aa &+ x &* x, bb &+ y &* y, ab &+ x &* y)
  }
  let n = Int32(count)
  let (spreadA, spreadB) = (Float(aa * n - sumA * sumA), Float(bb * n - sumB * sumB))
  return Float(ab * n - sumA * sumB) / max((spreadA * max(spreadB, spreadA / 5)).squareRoot(), 1)
}
