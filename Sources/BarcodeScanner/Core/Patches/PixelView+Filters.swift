import Pixels

extension PixelView {
  /// Where ``stretch(_:)`` puts ink and paper. The few levels beyond the range keep their order.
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
      func endOfTail(among levels: some Sequence<Int>) -> Int? {
        var passed: Int32 = 0
        return levels.first { level in
          passed += counts[level]
          return passed > total / tail
        }
      }
      let low = endOfTail(among: 0..<255) ?? 255
      let high = endOfTail(among: (low..<256).reversed()) ?? low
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
    func mix(_ before: UInt8, _ here: UInt8, _ after: UInt8) -> UInt8 {
      UInt8(truncatingIfNeeded: (UInt16(before) &+ 2 &* UInt16(here) &+ UInt16(after) &+ 2) >> 2)
    }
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
}
