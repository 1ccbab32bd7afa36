import BarcodeModel
import Pixels

/// Chooses the tiles in which fixed patterns are looked for, and in which polarity. Lone edges, stripes
/// and noise are left out, which is most of any picture.
final class StructureMask {
  /// What a tile is searched for.
  struct Polarities: OptionSet {
    static let darkInk: Polarities = Polarities(rawValue: 1)
    static let lightInk: Polarities = Polarities(rawValue: 2)

    let rawValue: UInt8
  }

  /// Thresholding needs this much more than the energy that sets a tile apart from noise.
  private static let energyFactor: Float = 1.5
  /// The tile and its neighbours: how many must be busy, and how much of their energy may be aligned.
  private static let fewestBusy: Float = 6
  private static let mostAlignment: Float = 0.7
  /// A tile with less than this share of a pattern's energy, two tiles from it, is its background.
  private static let calmShare: Float = 0.2
  /// A polarity is searched if at least one in this many of the background tiles speaks for it.
  private static let minority: Int = 8

  private let sums: Scratch<SIMD4<Float>> = Scratch()
  private let cores: Scratch<UInt8> = Scratch()
  private let queue: Scratch<Int> = Scratch()
  private let storage: Scratch<Polarities.RawValue> = Scratch()

  /// One set of polarities for each tile of the map, valid until the next call. Only groups of tiles that
  /// touch the region get any.
  func choose(in map: TileMap, region: Quad?) -> UnsafeMutablePointer<Polarities.RawValue> {
    let columns = map.columns
    let isCore = findCores(in: map)
    let mask = storage.take(map.count)
    mask.update(repeating: 0, count: map.count)
    let members = queue.take(map.count)
    for seed in 0..<map.count where isCore[seed] == 1 {
      let group = TileGrouper.flood(from: seed, through: isCore, columns: columns, into: members)
      guard group.count >= 2, region.map({ map.touches($0, group) }) ?? true else { continue }
      let polarities = Self.polarities(around: group, in: map).rawValue
      for tile in group {
        for row in -1...1 {
          for other in tile + row * columns - 1..<tile + row * columns + 2 { mask[other] |= polarities }
        }
      }
    }
    return mask
  }

  private func findCores(in map: TileMap) -> UnsafeMutablePointer<UInt8> {
    let columns = map.columns
    let count = map.count
    let tensors = map.tensors
    let least = Self.energyFactor * map.threshold
    // Each busy tile counts once, with the aligned share of its energy, so that one strong edge decides nothing.
    let votes = sums.take(count)
    for tile in 0..<count {
      let tensor = tensors[tile]
      votes[tile] =
        tensor.energy > least ? SIMD4(lowHalf: tensor.alignment / tensor.energy, highHalf: [1, 0]) : .zero
    }
    let isCore = cores.take(count)
    isCore.update(repeating: 0, count: count)
    for tile in columns + 1..<count - columns - 1 where votes[tile][2] > 0 {
      let here = votes + tile
      let above = here[-columns - 1] + here[-columns] + here[-columns + 1]
      let below = here[columns - 1] + here[columns] + here[columns + 1]
      let sum = above + below + here[-1] + here[0] + here[1]
      if sum[2] >= Self.fewestBusy, sum.lowHalf.length < Self.mostAlignment * sum[2] { isCore[tile] = 1 }
    }
    return isCore
  }

  /// Ink is darker than its background, or lighter, and a pattern's mean lies between the two.
  private static func polarities(around group: TileGrouper.Group, in map: TileMap) -> Polarities {
    var lighter = 0
    var darker = 0
    let steps = [-2, 2, -2 * map.columns, 2 * map.columns]
    for tile in group {
      let own = map.tensors[tile]
      for step in steps {
        let other = map.tensors[tile + step]
        // Tiles beyond the picture, and those of symbols that have been read, are all zeros.
        guard other.energy < calmShare * own.energy, other.level + other.energy > 0 else { continue }
        if other.level > own.level { lighter += 1 } else { darker += 1 }
      }
    }
    let least = (lighter + darker) / minority
    var polarities: Polarities = []
    if lighter >= least { polarities.insert(.darkInk) }
    if darker > least { polarities.insert(.lightInk) }
    return polarities
  }
}
