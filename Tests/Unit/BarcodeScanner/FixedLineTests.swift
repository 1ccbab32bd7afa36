import TestSupport
import Testing

@testable import BarcodeScanner

@Suite struct FixedLineTests {
  @Test func thePointsInARectangleAreThoseThatOneByOneLieInIt() {
    var random = SeededGenerator(seed: 1)
    func pair(_ range: ClosedRange<Int>) -> SIMD2<Int> { .random(in: range, using: &random) }
    for _ in 0..<5000 {
      let line = FixedLine(
        start: pair(-20...20), step: pair(-3...3), count: .random(in: 0...12, using: &random))
      let low = pair(-12...2)
      let high = pair(-2...12)
      let inside = (0..<line.count).filter { index in
        let point = SIMD2(line[index].x, line[index].y)
        return all(point .>= low) && all(point .<= high)
      }
      let found = line.points(from: low, to: high)
      #expect(Array(found) == inside, "\(line) from \(low) to \(high)")
      #expect(found.lowerBound >= 0 && found.upperBound <= line.count)
    }
  }

  @Test func aStepThatOverflowsLeavesTheRectangleAtOnce() {
    let line = FixedLine(start: .zero, step: SIMD2(1 << 47, 0), count: 1 << 20)
    #expect(line.points(from: .zero, to: SIMD2(100, 100)) == 0..<1)
  }
}
