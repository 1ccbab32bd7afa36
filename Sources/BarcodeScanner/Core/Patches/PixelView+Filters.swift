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
      var low = 0
      var below = counts[low]
      while low < 255, below <= total / tail {
        low += 1
        below += counts[low]
      }
      var high = 255
      var above = counts[high]
      while high > low, above <= total / tail {
        high -= 1
        above += counts[high]
      }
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
      let above = row(max(y - reach, 0))
      let here = row(y)
      let below = row(min(y + reach, height - 1))
      let out = spare.row(y)
      for x in 0..<width { out[x] = mix(above[x], here[x], below[x]) }
    }
    for y in 0..<height {
      let source = spare.row(y)
      let out = row(y)
      out.update(from: source, count: width)
      for x in reach..<width - reach { out[x] = mix(source[x &- reach], source[x], source[x &+ reach]) }
    }
  }

  /// Adds `amount` times the difference from a `blurred` copy.
  func sharpen(against blurred: PixelView, amount: Float) {
    let gain = Int16(amount * 8)
    for y in 0..<height {
      let row = row(y)
      let soft = blurred.row(y)
      for x in 0..<width {
        let value = Int16(row[x]) &+ ((Int16(row[x]) &- Int16(soft[x])) &* gain) >> 3
        row[x] = UInt8(truncatingIfNeeded: min(max(value, 0), 255))
      }
    }
  }
}

/// Pearson's correlation of up to 128 pixels, lowered where `b` has far less contrast than `a`.
func correlation(_ a: UnsafePointer<UInt8>, _ b: UnsafePointer<UInt8>, count: Int) -> Float {
  var sumA: Int32 = 0
  var sumB: Int32 = 0
  var squaresA: Int32 = 0
  var squaresB: Int32 = 0
  var products: Int32 = 0
  for index in 0..<count {
    let x = Int32(a[index])
    let y = Int32(b[index])
    sumA &+= x
    sumB &+= y
    squaresA &+= x &* x
    squaresB &+= y &* y
    products &+= x &* y
  }
  let n = Int32(count)
  let spreadA = Float(squaresA * n - sumA * sumA)
  let spreadB = Float(squaresB * n - sumB * sumB)
  return Float(products * n - sumA * sumB) / max((spreadA * max(spreadB, spreadA / 5)).squareRoot(), 1)
}
