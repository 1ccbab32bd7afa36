import Pixels

extension PixelView {
  /// The grey levels between the darkest and the lightest fiftieth.
  func range() -> ClosedRange<UInt8> {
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
      while low < 255, below <= total / 50 { (low, below) = (low + 1, below + counts[low + 1]) }
      while high > low, above <= total / 50 { (high, above) = (high - 1, above + counts[high - 1]) }
      return UInt8(low)...UInt8(high)
    }
  }

  func invert() {
    for y in 0..<height {
      let row = row(y)
      for x in 0..<width { row[x] = ~row[x] }
    }
  }

  /// Spreads `range` over most of the grey scale, leaving room for sharpening to overshoot.
  func stretch(_ range: ClosedRange<UInt8>) {
    let low = Int32(range.lowerBound)
    let gain = (176 << 8) / max(8, Int32(range.upperBound) - low)
    for y in 0..<height {
      let row = row(y)
      for x in 0..<width {
        row[x] = UInt8(truncatingIfNeeded: min(max(40 &+ ((Int32(row[x]) &- low) &* gain) >> 8, 0), 255))
      }
    }
  }

  /// Blurs with the weights 1, 2, 1 set `reach` pixels apart, both ways. Passes with growing reach
  /// add up to a wide, smooth kernel. `spare` has the same size.
  func soften(reach: Int, spare: PixelView) {
    func mix(
      _ a: UnsafePointer<UInt8>, _ b: UnsafePointer<UInt8>, _ c: UnsafePointer<UInt8>,
      _ out: UnsafeMutablePointer<UInt8>, _ count: Int
    ) {
      for x in 0..<count {
        out[x] = UInt8(truncatingIfNeeded: (UInt16(a[x]) &+ 2 &* UInt16(b[x]) &+ UInt16(c[x]) &+ 2) >> 2)
      }
    }
    guard width > 2 * reach else { return }
    for y in 0..<height {
      mix(row(max(y - reach, 0)), row(y), row(min(y + reach, height - 1)), spare.row(y), width)
    }
    for y in 0..<height {
      let source = spare.row(y)
      row(y).update(from: source, count: width)
      mix(source, source + reach, source + 2 * reach, row(y) + reach, width - 2 * reach)
    }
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
