import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// The vector kernels give what plain arithmetic does, whichever instructions this processor has.
@Suite struct KernelTests {
  private let picture: Image

  init() throws {
    var random = SeededGenerator(seed: 5)
    let size = PixelSize(width: 101, height: 93)
    picture = try Image(size: size, format: .gray, pixels: random.bytes(size.area))
  }

  @Test func aCutIsBilinearAtAnyAngleStepAndLength() throws {
    var random = SeededGenerator(seed: 6)
    try withPyramid(of: picture) { pyramid in
      let probe = Probe(pyramid.levels[0])
      for count in 1...200 {
        let u =
          Point(angle: Float.random(in: 0..<6.3, using: &random))
          * Float.random(in: 0.2...2.5, using: &random)
        let axes = Axes(origin: Point(50, 46), u: u, v: u.perpendicular)
        let line = Image(size: PixelSize(width: count % 70 + 1, height: 1), format: .gray) {
          pyramid.cut($0, along: axes, level: 0)
        }
        let errors = (0..<line.size.width).compactMap { x -> Float? in
          let point = axes[Float(x) + 0.5, 0.5]
          guard all(point .> 0.6), all(point .< Point(100.4, 92.4)) else { return nil }
          return abs(Float(line.pixels[x]) - probe[point])
        }
        #expect(errors.allSatisfy { $0 < 3.5 }, "\(axes)")
      }
    }
  }

  @Test(arguments: [SIMD2(8, 1), SIMD2(16, 4), SIMD2(40, 7)]) func aComparisonHasTheMomentsOfItsPixels(
    size: SIMD2<Int>
  ) {
    func levels(at corner: SIMD2<Int>) -> [Float] {
      (0..<size.x * size.y).map { Float(picture[corner.x + $0 % size.x, corner.y + $0 / size.x][0]) }
    }
    func mean(_ values: [Float]) -> Float { values.reduce(0, +) / Float(values.count) }
    func covariance(_ one: [Float], _ other: [Float]) -> Float {
      mean(zip(one, other).map(*)) - mean(one) * mean(other)
    }
    let ours = levels(at: SIMD2(3, 5))
    let theirs = levels(at: SIMD2(50, 31))
    let comparison = picture.withView { Comparison($0, at: SIMD2(3, 5), $0, at: SIMD2(50, 31), size: size) }
    #expect((comparison.means - Point(mean(ours), mean(theirs))).length < 0.01)
    #expect((comparison.variances - Point(covariance(ours, ours), covariance(theirs, theirs))).length < 0.5)
    #expect(abs(comparison.covariance - covariance(ours, theirs)) < 0.5)
  }

  /// Tiles are measured in pairs, and an odd one at the end alone.
  @Test func aTileIsTheSameWhereverItLiesInItsRow() {
    let maps = [0..<25, 8..<25].map { columns in
      let map = TileMap()
      picture.withView { map.measure($0.cropped(x: columns, y: 0..<9), level: 0) }
      return map
    }
    let last = maps.map { $0.tensors[(TileMap.border + 1) * $0.columns - TileMap.border - 1] }
    #expect(last[0].energy > 0 && last[0].energy == last[1].energy)
    #expect(last[0].alignment == last[1].alignment && last[0].level == last[1].level)
  }
}
