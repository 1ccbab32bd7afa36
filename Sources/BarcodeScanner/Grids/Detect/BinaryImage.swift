import BarcodeModel
import Pixels

/// The busy parts of one pyramid level, thresholded: one bit a pixel for dark, and one for light.
final class BinaryImage {
  /// One polarity's bits. A pixel outside the busy parts is ink in neither.
  struct Layer {
    fileprivate let bytes: UnsafeMutablePointer<UInt8>
    fileprivate let stride: Int
    let width: Int
    let height: Int

    @inline(__always)
    func isInk(_ point: Point) -> Bool {
      guard point.x >= 0, point.y >= 0, point.x < Float(width), point.y < Float(height) else { return false }
      let x = Int(point.x)
      return bytes[Int(point.y) &* stride &+ x >> 3] >> UInt8(truncatingIfNeeded: x & 7) & 1 == 1
    }

    /// A row as words of 64 pixels, the leftmost in the lowest bit. The last word ends blank.
    func words(inRow y: Int) -> UnsafeBufferPointer<UInt64> {
      UnsafeBufferPointer(
        start: UnsafeRawPointer(bytes + y * stride).assumingMemoryBound(to: UInt64.self), count: stride / 8)
    }
  }

  private static let workPerBusyTile: Int = 60

  private let storage: Scratch<UInt64> = Scratch()
  private let mask: StructureMask = StructureMask()

  func threshold(_ luma: PixelView, by map: TileMap, region: Quad?, meter: WorkMeter) -> (
    dark: Layer, light: Layer
  ) {
    let across = map.columns - 2 * TileMap.border
    let down = map.rows - 2 * TileMap.border
    let stride = (across / 8 + 1) * 8
    let height = down * TileMap.side
    let words = storage.take(2 * stride / 8 * height)
    words.update(repeating: 0, count: 2 * stride / 8 * height)
    let bytes = UnsafeMutableRawPointer(words).assumingMemoryBound(to: UInt8.self)
    let dark = Layer(bytes: bytes, stride: stride, width: across * TileMap.side, height: height)
    let light = Layer(bytes: bytes + stride * height, stride: stride, width: dark.width, height: height)

    let chosen = mask.choose(in: map, region: region)
    let mapColumns = map.columns
    var busyTiles = 0
    for row in TileMap.border..<TileMap.border + down {
      for column in TileMap.border..<TileMap.border + across where chosen[row * mapColumns + column] != 0 {
        let tile = row * mapColumns + column
        let polarities = StructureMask.Polarities(rawValue: chosen[tile])
        let darkBits: UInt8 = polarities.contains(.darkInk) ? .max : 0
        let lightBits: UInt8 = polarities.contains(.lightInk) ? .max : 0
        let threshold = SIMD8(repeating: Self.threshold(at: tile, in: map))
        let x = column - TileMap.border
        for y in (row - TileMap.border) * TileMap.side..<(row - TileMap.border + 1) * TileMap.side {
          let pixels = UnsafeRawPointer(luma.row(y) + x * TileMap.side).loadUnaligned(as: SIMD8<UInt8>.self)
          let bits = Self.packed(pixels .< threshold)
          dark.bytes[y &* stride &+ x] = bits & darkBits
          light.bytes[y &* stride &+ x] = ~bits & lightBits
        }
        busyTiles += 1
      }
    }
    meter.charge(busyTiles * Self.workPerBusyTile)
    return (dark, light)
  }

  /// A tile's mean lies between ink and paper only where it has edges, so each neighbour votes with their strength.
  private static func threshold(at tile: Int, in map: TileMap) -> UInt8 {
    var sums = SIMD4<Float>.zero
    var weights = SIMD4<Float>.zero
    for row in -1...1 {
      let middle = map.tensors + (tile &+ row &* map.columns)
      let weight = SIMD4(middle[-1].energy, middle[0].energy, middle[1].energy, 0).squareRoot()
      sums += weight * SIMD4(middle[-1].level, middle[0].level, middle[1].level, 0)
      weights += weight
    }
    return UInt8(truncatingIfNeeded: Int(sums.sum() / (weights.sum() + 1e-3) + 0.5))
  }

  /// Gives each lane its own bit, and the multiplication adds them all up in the top byte.
  @inline(__always)
  private static func packed(_ mask: SIMDMask<SIMD8<Int8>>) -> UInt8 {
    let bits = unsafeBitCast(mask, to: UInt64.self) & 0x8040_2010_0804_0201
    return UInt8(truncatingIfNeeded: (bits &* 0x0101_0101_0101_0101) >> 56)
  }
}
