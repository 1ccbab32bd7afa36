import Pixels
import TestSupport
import Testing

struct OrientationTests {
  @Test(arguments: Orientation.Rotation.allCases, [false, true])
  func pictureTurnsClockwiseAndThenMirrors(rotation: Orientation.Rotation, isMirrored: Bool) throws {
    var random = SeededGenerator(seed: 1)
    for size in [(1, 1), (3, 2), (37, 21)].map(PixelSize.init) {
      for format in [PixelFormat.gray, .rgba] {
        let source = try Image(size: size, format: format, pixels: random.bytes(size.area * format.rawValue))
        var rows = (0..<size.height).map { y in (0..<size.width).map { source[$0, y] } }
        for _ in 0..<rotation.rawValue / 90 {
          rows = rows[0].indices.map { x in rows.reversed().map { $0[x] } }
        }
        if isMirrored { rows = rows.map { $0.reversed() } }

        let turned = source.turned(Orientation(rotation: rotation, isMirrored: isMirrored))
        #expect(turned.size == PixelSize(width: rows[0].count, height: rows.count))
        #expect(turned.pixels == Array(rows.joined().joined()), "\(size) \(format)")
      }
    }
  }
}
