import BarcodeModel
import CKernels
import Pixels

/// How strong and how aligned the edges are in each 8 × 8 tile of one pyramid level.
final class TileMap {
  static var side: Int { Int(CKERNELS_TILE) }
  /// Flat tiles lie this deep around the real ones, so that every real tile has all its neighbours.
  static let border: Int = 2

  /// Below this a tile is flat, however clean the picture. It admits a contrast of about 15 levels.
  private static let leastEnergy: Float = 20
  /// No camera's noise is stronger at full size; more than this is a picture full of detail.
  private static let mostNoise: Float = 160
  /// Nearly every picture has this share of calm tiles, whose energy is its noise.
  private static let calmShare: Float = 0.3
  /// One tile in this many is enough to find it.
  private static let noiseStride: Int = 4

  /// Both count the border.
  private(set) var columns: Int = 0
  private(set) var rows: Int = 0
  private(set) var level: Int = 0
  /// The energy of tiles that hold only noise.
  private(set) var noise: Float = 0
  private(set) var tensors: UnsafeMutablePointer<CKernelsTensor>

  private let storage: Scratch<CKernelsTensor> = Scratch()

  init() { tensors = storage.take(1) }

  var count: Int { columns * rows }
  /// The energy above which a tile holds more than noise.
  var threshold: Float { max(Self.leastEnergy, 2 * noise) }
  /// A tile's side in the picture's pixels.
  var span: Float { Float(Self.side << level) }

  func measure(_ luma: PixelView, level: Int) {
    let across = (luma.width - 1) / Self.side
    let down = (luma.height - 1) / Self.side
    self.level = level
    columns = across + 2 * Self.border
    rows = down + 2 * Self.border
    tensors = storage.take(count)
    tensors.update(repeating: CKernelsTensor(), count: count)
    var histogram = [Int](repeating: 0, count: 256)
    for row in 0..<down {
      let tiles = tensors + (row + Self.border) * columns + Self.border
      ckernels_tile_row(luma.row(row * Self.side), luma.stride, across, tiles)
      for column in stride(from: row % Self.noiseStride, to: across, by: Self.noiseStride) {
        histogram[min(255, Int(tiles[column].energy))] += 1
      }
    }
    var remaining = Int(Float(across * down / Self.noiseStride) * Self.calmShare)
    let percentile = histogram.firstIndex { count in
      remaining -= count
      return remaining < 0
    }
    noise = min(Float(percentile ?? 0) + 1, Self.mostNoise / Float(1 << level))
  }

  /// Makes the tiles inside `quad` flat.
  func erase(_ quad: Quad) {
    let (wide, high) = tiles(under: quad)
    for row in high {
      for column in wide where quad.contains(centre(column: column, row: row)) {
        tensors[row * columns + column] = CKernelsTensor()
      }
    }
  }

  /// Whether any of these tiles lies in the upright rectangle around `region`.
  func touches(_ region: Quad, _ group: UnsafeBufferPointer<Int>) -> Bool {
    let (wide, high) = tiles(under: region)
    return group.contains { wide.contains($0 % columns) && high.contains($0 / columns) }
  }

  /// The tiles of the upright rectangle around `quad`.
  private func tiles(under quad: Quad) -> (columns: Range<Int>, rows: Range<Int>) {
    let last = Point(Float(columns - 1), Float(rows - 1))
    func tile(_ point: Point) -> SIMD2<Int> {
      SIMD2(pointwiseMin(pointwiseMax(point / span + Float(Self.border), .zero), last), rounding: .down)
    }
    let low = tile(quad.bounds.low)
    let high = tile(quad.bounds.high)
    return (low.x..<high.x + 1, low.y..<high.y + 1)
  }

  /// A tile's column and row. No map has 2³² tiles, and 32 bits divide faster.
  func place(of tile: Int) -> SIMD2<Int> {
    let row = Int(UInt32(truncatingIfNeeded: tile) / UInt32(truncatingIfNeeded: columns))
    return SIMD2(tile &- row &* columns, row)
  }

  /// A tile's centre in the picture.
  func centre(of tile: Int) -> Point { centre(column: place(of: tile).x, row: place(of: tile).y) }

  private func centre(column: Int, row: Int) -> Point {
    (Point(Float(column - Self.border), Float(row - Self.border)) + 0.5) * span
  }
}

/// The tile maps of one picture's levels, each measured when it is first needed.
final class TileMaps {
  private struct Level {
    let map: TileMap = TileMap()
    /// The picture that it was measured on.
    var picture: (pyramid: ObjectIdentifier, generation: Int)?
    var erased: Int = 0
  }

  private var levels: [Level] = []

  /// With the symbols that have been read made flat.
  func map(of pyramid: Pyramid, level: Int, without known: Findings) -> TileMap {
    while levels.count <= level { levels.append(Level()) }
    let map = levels[level].map
    let picture = (pyramid: ObjectIdentifier(pyramid), generation: pyramid.generation)
    if levels[level].picture.map({ $0 != picture }) ?? true {
      map.measure(pyramid.levels[level], level: level)
      levels[level].picture = picture
      levels[level].erased = 0
    }
    for finding in known.all.dropFirst(levels[level].erased) { map.erase(finding.barcode.corners) }
    levels[level].erased = known.all.count
    return map
  }
}

extension CKernelsTensor {
  var energy: Float { xx + yy }
  /// The gradient's doubled direction. Its length is the part of the energy that is aligned.
  var alignment: Point { Point(xx - yy, 2 * xy) }
}
