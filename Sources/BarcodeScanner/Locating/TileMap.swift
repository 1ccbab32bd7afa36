import BarcodeModel
import CKernels
import Pixels

/// How strong and how aligned the edges are in each 8 × 8 tile of one pyramid level.
final class TileMap {
  static let side: Int = Int(CKERNELS_TILE)

  /// Below this a tile is flat, however clean the picture. It admits a contrast of about 15 levels.
  private static let leastEnergy: Float = 20
  /// No camera's noise is stronger at full size; more than this is a picture full of detail.
  private static let mostNoise: Float = 160

  /// Both count a border of flat tiles, two deep, so that every real tile has all its neighbours.
  private(set) var columns: Int = 0
  private(set) var rows: Int = 0
  private(set) var level: Int = 0
  /// The energy of tiles that hold only noise.
  private(set) var noise: Float = 0
  private(set) var tensors: UnsafeMutablePointer<CKernelsTensor>

  private let storage: Scratch<CKernelsTensor> = Scratch()
  private var histogram: [Int] = Array(repeating: 0, count: 256)
  private var noises: [Int: Float] = [:]

  init() { tensors = storage.take(1) }

  var count: Int { columns * rows }
  /// The energy above which a tile holds more than noise.
  var threshold: Float { max(Self.leastEnergy, 2 * noise) }
  /// A tile's side in the picture's pixels.
  var span: Float { Float(Self.side << level) }

  func measure(_ luma: PixelView, level: Int) {
    let (across, down) = clear(for: luma, level: level)
    for bin in histogram.indices { histogram[bin] = 0 }
    for row in 0..<down {
      let tiles = tensors + (row + 2) * columns + 2
      ckernels_tile_row(luma.row(row * Self.side), luma.stride, across, tiles)
      for column in stride(from: row % 4, to: across, by: 4) {
        histogram[min(255, Int(tiles[column].energy))] += 1
      }
    }
    var remaining = across * down / 4 * 3 / 10
    let percentile = histogram.firstIndex { count in
      remaining -= count
      return remaining < 0
    }
    noise = min(Float(percentile ?? 0) + 1, Self.mostNoise / Float(1 << level))
    noises[level] = noise
  }

  /// Measures only around `areas`, on a level that has been measured whole, and leaves the rest flat.
  func measure(_ luma: PixelView, level: Int, around areas: [Quad]) {
    let (across, down) = clear(for: luma, level: level)
    noise = noises[level] ?? 0
    for area in areas {
      let (wide, high) = tiles(under: area.scaled(by: 1.1))
      let wanted = wide.clamped(to: 2..<across + 2)
      for row in high.clamped(to: 2..<down + 2) {
        ckernels_tile_row(
          luma.row((row - 2) * Self.side) + (wanted.lowerBound - 2) * Self.side, luma.stride, wanted.count,
          tensors + row * columns + wanted.lowerBound)
      }
    }
  }

  /// Makes every tile flat, and returns how many real ones there are.
  private func clear(for luma: PixelView, level: Int) -> (across: Int, down: Int) {
    let (across, down) = ((luma.width - 1) / Self.side, (luma.height - 1) / Self.side)
    (columns, rows, self.level) = (across + 4, down + 4, level)
    tensors = storage.take(count)
    tensors.update(repeating: CKernelsTensor(), count: count)
    return (across, down)
  }

  /// Makes the tiles inside `quad` flat.
  func erase(_ quad: Quad) {
    let (wide, high) = tiles(under: quad)
    for row in high {
      for tile in wide.lazy.map({ row * self.columns + $0 }) where quad.contains(centre(of: tile)) {
        tensors[tile] = CKernelsTensor()
      }
    }
  }

  private func tiles(under quad: Quad) -> (columns: Range<Int>, rows: Range<Int>) {
    let points = quad.points.map { $0 / span + 2 }
    func range(_ axis: Int, _ limit: Int) -> Range<Int> {
      let values = points.map { min(max($0[axis], 0), Float(limit - 1)) }
      return Int(values.min() ?? 0)..<Int(values.max() ?? 0) + 1
    }
    return (range(0, columns), range(1, rows))
  }

  /// Whether a group is only the noise of its own part of the picture. `noise` is that of the calmer
  /// parts, while a symbol stands out from a good share of the tiles around it, wherever it lies.
  func isLocalNoise(_ group: UnsafeBufferPointer<Int>) -> Bool {
    var energy: Float = 0
    for tile in group { energy += tensors[tile].energy }
    let calm = energy / Float(2 * group.count)
    guard calm < Self.mostNoise / Float(1 << level) else { return false }

    var (low, high) = (SIMD2(columns, rows), SIMD2(0, 0))
    for tile in group {
      let place = SIMD2(tile % columns, tile / columns)
      (low, high) = (pointwiseMin(low, place), pointwiseMax(high, place))
    }
    (low, high) = (pointwiseMax(low &- 3, SIMD2(2, 2)), pointwiseMin(high &+ 3, SIMD2(columns, rows) &- 3))
    var calmTiles = 0
    for row in low.y...high.y {
      for column in low.x...high.x where tensors[row * columns + column].energy < calm { calmTiles += 1 }
    }
    return calmTiles * 5 < (high.x - low.x + 1) * (high.y - low.y + 1) - group.count
  }

  /// Whether a tile has real tiles all around it.
  func isInterior(_ tile: Int) -> Bool {
    tile % columns > 2 && tile % columns < columns - 3 && tile / columns > 2 && tile / columns < rows - 3
  }

  /// A tile's centre in the picture.
  func centre(of tile: Int) -> Point { (Point(Float(tile % columns), Float(tile / columns)) - 1.5) * span }
}

extension CKernelsTensor {
  var energy: Float { xx + yy }
  /// The gradient's doubled direction. Its length is the part of the energy that is aligned.
  var alignment: Point { Point(xx - yy, 2 * xy) }
}
