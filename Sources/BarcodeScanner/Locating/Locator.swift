import BarcodeModel
import Pixels

/// Finds the places in a picture whose texture is like a symbol's.
final class Locator {
  /// The share of a tile's energy that must be aligned for it to hold bars.
  private static let barAlignment: Float = 0.6
  /// The cosine of twice the angle by which a bar tile may differ from its group: 20 degrees.
  private static let barAgreement: Float = 0.76
  private static let fewestBarTiles: Int = 8

  private let map: TileMap = TileMap()
  private let marks: Scratch<UInt8> = Scratch()
  private let cores: Scratch<UInt8> = Scratch()
  private let queue: Scratch<Int> = Scratch()
  private let survey: TextureSurvey = TextureSurvey()

  /// The candidates of one level, or only those that lie inside one of the `areas`. Tiles in
  /// `known` symbols are passed over.
  func find(in pyramid: Pyramid, level: Int, formats: FormatSet, known: [Quad], areas: [Quad]?) -> [Candidate]
  {
    var found: [Candidate] = []
    func isWanted(_ group: UnsafeBufferPointer<Int>) -> Bool {
      areas?.contains { $0.contains(map.centre(of: group[group.count / 2])) } != false
        && !map.isLocalNoise(group)
    }
    if let areas {
      map.measure(pyramid.levels[level], level: level, around: areas)
    } else {
      map.measure(pyramid.levels[level], level: level)
    }
    for quad in known { map.erase(quad) }
    if !formats.isDisjoint(with: .linear) {
      groupBars { group in
        if isWanted(group), let candidate = survey.bars(group, map: map, pyramid: pyramid) {
          found.append(candidate)
        }
      }
    }
    groupBusy { group, depth in
      if isWanted(group), let candidate = survey.area(group, depth: depth, map: map, pyramid: pyramid) {
        found.append(candidate)
      }
    }
    for index in found.indices { found[index].formats.formIntersection(formats) }
    return found.filter { !$0.formats.isEmpty }
  }

  /// Groups of tiles whose edges all run one way. A gap of one tile, as in a wide bar, is bridged.
  private func groupBars(_ body: (UnsafeBufferPointer<Int>) -> Void) {
    let (tensors, columns, count) = (map.tensors, map.columns, map.count)
    let (isBar, group) = (marks.take(count), queue.take(count))
    let (threshold, noise) = (max(map.threshold * 0.8, 20), map.noise)
    for tile in 0..<count {
      let tensor = tensors[tile]
      let (difference, needed) = (tensor.xx - tensor.yy, (tensor.energy - noise) * Self.barAlignment)
      let isAligned: UInt8 = difference * difference + 4 * tensor.xy * tensor.xy > needed * needed ? 1 : 0
      isBar[tile] = tensor.energy > threshold ? isAligned : 0
    }
    // A lone edge also has aligned tiles, but in a thin line. Those may end a group, not extend it.
    let isCore = cores.take(count)
    isCore.update(repeating: 0, count: count)
    for tile in columns + 1..<count - columns - 1 {
      let (above, here, below) = (isBar + tile - columns, isBar + tile, isBar + tile + columns)
      let left: UInt8 = above[-1] &+ here[-1] &+ below[-1]
      let right: UInt8 = above[1] &+ here[1] &+ below[1]
      isCore[tile] = left &+ right &+ above[0] &+ below[0] >= 4 ? here[0] : 0
    }
    for seed in 0..<count where isCore[seed] == 1 && isBar[seed] == 1 {
      var (size, next, direction) = (1, 0, tensors[seed].alignment.unit)
      (group[0], isBar[seed]) = (seed, 0)
      while next < size {
        let (tile, heading) = (group[next], direction.unit)
        next += 1
        guard isCore[tile] == 1 else { continue }
        for row in -2...2 {
          for other in tile + row * columns - 2...tile + row * columns + 2 where isBar[other] == 1 {
            let own = tensors[other].alignment.unit
            guard own.dot(heading) > Self.barAgreement else { continue }
            (group[size], isBar[other]) = (other, 0)
            size += 1
            direction += own
          }
        }
      }
      if size >= Self.fewestBarTiles { body(UnsafeBufferPointer(start: group, count: size)) }
    }
  }

  /// Groups of busy tiles that are at least three thick, which leaves out lines and most lone words.
  /// A symbol that touches print is joined to it, so the thickest parts of a group are given too.
  private func groupBusy(_ body: (UnsafeBufferPointer<Int>, _ depth: Int) -> Void) {
    let (tensors, columns, count, threshold) = (map.tensors, map.columns, map.count, map.threshold)
    let (isBusy, isCore, group) = (marks.take(count), cores.take(count), queue.take(2 * count))
    for tile in 0..<count { isBusy[tile] = tensors[tile].energy > threshold ? 1 : 0 }
    erode(isBusy, into: isCore)
    for tile in 0..<count where isCore[tile] == 1 {
      var (energy, least): (Float, Float) = (0, .infinity)
      for row in -1...1 {
        for other in tile + row * columns - 1..<tile + row * columns + 2 {
          energy += tensors[other].energy
          least = min(least, tensors[other].energy)
        }
      }
      // A very weak tile among strong ones is a quiet zone, even where it is above the noise.
      if least * 280 < energy { isCore[tile] = 0 }
    }
    let isDeep = isBusy
    erode(isCore, into: isDeep)
    for seed in 0..<count where isCore[seed] == 1 {
      let whole = flood(from: seed, through: isCore, into: group)
      body(whole, 1)
      for tile in whole where isDeep[tile] == 1 {
        let part = flood(from: tile, through: isDeep, into: group + count)
        // Peeling a compact group leaves a part with this many tiles fewer, and that adds nothing.
        let peeled = 4 * Int(Float(part.count).squareRoot()) + 4
        if part.count >= 2, whole.count > (part.count + peeled) * 3 / 2 { body(part, 2) }
      }
    }
  }

  /// Marks the tiles that are marked together with all eight neighbours.
  private func erode(_ marked: UnsafePointer<UInt8>, into inner: UnsafeMutablePointer<UInt8>) {
    let (columns, count) = (map.columns, map.count)
    inner.update(repeating: 0, count: count)
    for tile in columns + 1..<count - columns - 1 {
      let (above, here, below) = (marked + tile - columns, marked + tile, marked + tile + columns)
      let left: UInt8 = above[-1] & here[-1] & below[-1]
      let right: UInt8 = above[1] & here[1] & below[1]
      inner[tile] = left & right & above[0] & here[0] & below[0]
    }
  }

  /// Unmarks and lists the marked tiles that touch `seed`.
  private func flood(
    from seed: Int, through marked: UnsafeMutablePointer<UInt8>, into group: UnsafeMutablePointer<Int>
  ) -> UnsafeBufferPointer<Int> {
    var (size, next) = (1, 0)
    (group[0], marked[seed]) = (seed, 0)
    while next < size {
      for row in -1...1 {
        let middle = group[next] + row * map.columns
        for other in middle - 1..<middle + 2 where marked[other] == 1 {
          (group[size], marked[other]) = (other, 0)
          size += 1
        }
      }
      next += 1
    }
    return UnsafeBufferPointer(start: group, count: size)
  }
}
