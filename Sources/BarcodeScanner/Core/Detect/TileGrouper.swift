import BarcodeModel
import Pixels

/// Joins tiles of like texture into connected groups.
final class TileGrouper {
  /// Tile numbers, valid until the next group is given.
  typealias Group = UnsafeBufferPointer<Int>

  typealias Marks = UnsafeMutablePointer<UInt8>

  /// The share of a tile's energy that must be aligned for it to hold bars.
  private static let barAlignment: Float = 0.6
  /// Bars have edges in one direction only, and so count from this share of the usual energy.
  private static let barEnergyShare: Float = 0.8
  private static let leastBarEnergy: Float = 20
  /// The cosine of twice the angle by which a bar tile may differ from its group: 20 degrees.
  private static let barAgreement: Float = 0.76
  /// A lone edge also has aligned tiles, but in a thin line, where none has this many such neighbours.
  private static let leastBarNeighbours: UInt8 = 4
  private static let fewestBarTiles: Int = 8
  /// A tile this many times weaker than its block of nine is a quiet zone, even where it is above the noise.
  private static let quietRatio: Float = 280

  private let marks: Scratch<UInt8> = Scratch()
  private let cores: Scratch<UInt8> = Scratch()
  private let queue: Scratch<Int> = Scratch()

  /// Groups of tiles whose edges all run one way. A gap of one tile, as in a wide bar, is bridged.
  func groupBars(in map: TileMap, _ body: (Group) -> Void) {
    let tensors = map.tensors
    let columns = map.columns
    let count = map.count
    let isBar = marks.take(count)
    let threshold = max(map.threshold * Self.barEnergyShare, Self.leastBarEnergy)
    let noise = map.noise
    isBar.update(repeating: 0, count: count)
    for tile in 0..<count where tensors[tile].energy > threshold {
      let alignment = tensors[tile].alignment
      let needed = (tensors[tile].energy - noise) * Self.barAlignment
      isBar[tile] = alignment.dot(alignment) > needed * needed ? 1 : 0
    }
    // Tiles with few such neighbours may end a group, but not extend it.
    let isCore = cores.take(count)
    isCore.update(repeating: 0, count: count)
    for tile in columns + 1..<count - columns - 1 {
      let here = isBar + tile
      let above: UInt8 = here[-columns - 1] &+ here[-columns] &+ here[-columns + 1]
      let below: UInt8 = here[columns - 1] &+ here[columns] &+ here[columns + 1]
      isCore[tile] = above &+ below &+ here[-1] &+ here[1] >= Self.leastBarNeighbours ? here[0] : 0
    }
    let group = queue.take(count)
    for seed in 0..<count where isCore[seed] == 1 && isBar[seed] == 1 {
      var direction = tensors[seed].alignment.unit
      group[0] = seed
      isBar[seed] = 0
      var size = 1
      var next = 0
      while next < size {
        let tile = group[next]
        next += 1
        guard isCore[tile] == 1 else { continue }
        let heading = direction.unit
        for row in -2..<3 {
          let first = tile &+ row &* columns &- 2
          // Most neighbours have joined already, and four of a row's five are tested at once.
          let hasAny = UnsafeRawPointer(isBar + first).loadUnaligned(as: UInt32.self) != 0
          guard hasAny || isBar[first &+ 4] == 1 else { continue }
          for other in first..<first + 5 where isBar[other] == 1 {
            let own = tensors[other].alignment.unit
            guard own.dot(heading) > Self.barAgreement else { continue }
            group[size] = other
            isBar[other] = 0
            size += 1
            direction += own
          }
        }
      }
      if size >= Self.fewestBarTiles { body(Group(start: group, count: size)) }
    }
  }

  /// Groups of busy tiles that are at least three thick, which leaves out lines and most lone words.
  /// A symbol that touches print is joined to it, so the thickest parts of a group are given too.
  /// `depth` is how many tiles were peeled off a group's outside.
  func groupBusy(in map: TileMap, _ body: (Group, _ depth: Int) -> Void) {
    let tensors = map.tensors
    let count = map.count
    let threshold = map.threshold
    let isBusy = marks.take(count)
    let isCore = cores.take(count)
    for tile in 0..<count { isBusy[tile] = tensors[tile].energy > threshold ? 1 : 0 }
    Self.erode(isBusy, into: isCore, in: map)
    for tile in 0..<count where isCore[tile] == 1 && Self.touchesQuietZone(tile, in: map) { isCore[tile] = 0 }
    let isDeep = isBusy
    Self.erode(isCore, into: isDeep, in: map)
    let group = queue.take(2 * count)
    for seed in 0..<count where isCore[seed] == 1 {
      let whole = Self.flood(from: seed, through: isCore, columns: map.columns, into: group)
      body(whole, 1)
      for tile in whole where isDeep[tile] == 1 {
        let part = Self.flood(from: tile, through: isDeep, columns: map.columns, into: group + count)
        // Peeling a compact group leaves a part with this many tiles fewer, and that adds nothing.
        let peeled = 4 * Int(Float(part.count).squareRoot()) + 4
        if part.count >= 2, whole.count > (part.count + peeled) * 3 / 2 { body(part, 2) }
      }
    }
  }

  private static func touchesQuietZone(_ tile: Int, in map: TileMap) -> Bool {
    var total: Float = 0
    var least = Float.infinity
    for row in -1...1 {
      for other in tile + row * map.columns - 1..<tile + row * map.columns + 2 {
        total += map.tensors[other].energy
        least = min(least, map.tensors[other].energy)
      }
    }
    return least * quietRatio < total
  }

  /// Marks the tiles that are marked together with all eight neighbours.
  private static func erode(_ marked: Marks, into inner: Marks, in map: TileMap) {
    let columns = map.columns
    let count = map.count
    inner.update(repeating: 0, count: count)
    for tile in columns + 1..<count - columns - 1 {
      let here = marked + tile
      let above: UInt8 = here[-columns - 1] & here[-columns] & here[-columns + 1]
      let below: UInt8 = here[columns - 1] & here[columns] & here[columns + 1]
      inner[tile] = above & below & here[-1] & here[0] & here[1]
    }
  }

  /// Unmarks and lists the marked tiles that are connected with `seed`.
  static func flood(
    from seed: Int, through marked: Marks, columns: Int, into group: UnsafeMutablePointer<Int>
  ) -> Group {
    group[0] = seed
    marked[seed] = 0
    var size = 1
    var next = 0
    while next < size {
      for row in -1...1 {
        let middle = group[next] + row * columns
        for other in middle - 1..<middle + 2 where marked[other] == 1 {
          group[size] = other
          marked[other] = 0
          size += 1
        }
      }
      next += 1
    }
    return Group(start: group, count: size)
  }
}
