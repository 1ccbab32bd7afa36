import BarcodeModel
import Glibc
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
    for tile in 0..<count {
      let alignment = tensors[tile].alignment
      let needed = (tensors[tile].energy - noise) * Self.barAlignment
      let isAligned: UInt8 = alignment.dot(alignment) > needed * needed ? 1 : 0
      isBar[tile] = isAligned & (tensors[tile].energy > threshold ? 1 : 0)
    }
    // Tiles with few such neighbours may end a group, but not extend it.
    let isCore = cores.take(count)
    Self.erode(isBar, into: isCore, leastNeighbours: Self.leastBarNeighbours, in: map)
    let group = queue.take(count)
    for seed in Self.marked(in: isCore, count: count) where isBar[seed] == 1 {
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
    for tile in Self.marked(in: isCore, count: count) where Self.touchesQuietZone(tile, in: map) {
      isCore[tile] = 0
    }
    let isDeep = isBusy
    Self.erode(isCore, into: isDeep, in: map)
    let group = queue.take(2 * count)
    for seed in Self.marked(in: isCore, count: count) {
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

  /// The tiles that are still marked when their turn comes. Most are not, and `memchr` passes over those quickly.
  static func marked(in marks: Marks, count: Int) -> some Sequence<Int> {
    sequence(state: 0) { next in
      guard let found = memchr(marks + next, 1, count - next) else { return nil }
      next = found - UnsafeMutableRawPointer(marks) + 1
      return next - 1
    }
  }

  /// Marks the tiles that are marked together with so many of their eight neighbours.
  private static func erode(_ marked: Marks, into inner: Marks, leastNeighbours: UInt8 = 8, in map: TileMap) {
    let columns = map.columns
    inner.update(repeating: 0, count: map.count)
    let middle = marked + columns
    let lower = middle + columns
    let target = inner + columns + 1
    for left in 0..<map.count - 2 * columns - 2 {
      let above: UInt8 = marked[left] &+ marked[left &+ 1] &+ marked[left &+ 2]
      let below: UInt8 = lower[left] &+ lower[left &+ 1] &+ lower[left &+ 2]
      let neighbours = above &+ below &+ middle[left] &+ middle[left &+ 2]
      target[left] = middle[left &+ 1] & (neighbours >= leastNeighbours ? 1 : 0)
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
