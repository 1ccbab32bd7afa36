import BarcodeModel
import Pixels

/// A lattice's modules, each decided dark or light, in which symbols are found by their fixed patterns.
final class ModuleGrid {
  /// A symbol's place on the grid: the module at its top left, and the steps across and down.
  struct Placement {
    var origin: SIMD2<Int>
    var across: SIMD2<Int>
    var down: SIMD2<Int>
    var columns: Int
    var rows: Int
    var format: BarcodeFormat

    /// The same modules as a mirror shows them, turned so that the finder patterns stay put.
    var mirrored: Placement {
      guard format == .dataMatrix else {
        return Placement(
          origin: origin, across: down, down: across, columns: rows, rows: columns, format: format)
      }
      return Placement(
        origin: origin &+ across &* (columns - 1) &+ down &* (rows - 1), across: 0 &- down, down: 0 &- across,
        columns: rows,
        rows: columns, format: format)
    }

    /// A point given in the symbol's modules, in the grid's.
    func onGrid(_ point: Point) -> Point {
      Point(origin) + 0.5 + Point(across) * (point.x - 0.5) + Point(down) * (point.y - 0.5)
    }
  }

  private static let directions: [SIMD2<Int>] = [[1, 0], [0, 1], [-1, 0], [0, -1]]

  private let levels: Scratch<UInt8> = Scratch()
  private let bitStorage: Scratch<UInt8> = Scratch()
  private let marks: Scratch<UInt8> = Scratch()
  private let queue: Scratch<SIMD2<Int>> = Scratch()
  private var size: PixelSize = PixelSize(width: 0, height: 0)
  private var bits: UnsafeMutablePointer<UInt8>

  /// Whether the last search met a QR finder, even one with no symbol to go with it.
  private(set) var sawFinder: Bool = false

  init() { bits = bitStorage.take(1) }

  /// Reads the grey level at each module's centre.
  func sample(_ patch: PixelView, along lattice: Lattice) {
    size = lattice.size
    let level = levels.view(size)
    let limit = Point(Float(patch.width - 1), Float(patch.height - 1))
    for y in 0..<size.height {
      for x in 0..<size.width {
        let at = lattice.position(of: Point(Float(x), Float(y)) + 0.5) - 0.5
        let isInside = at.x >= 0 && at.y >= 0 && at.x < limit.x && at.y < limit.y
        level.row(y)[x] = isInside ? patch.blend(x: Int(at.x * 65536), y: Int(at.y * 65536)) : PixelView.paper
      }
    }
  }

  /// Decides each module. `crosstalk` is how much of its neighbours' shade to take back out of it.
  func decide(crosstalk: Float, threshold: Float) {
    let level = levels.view(size)
    bits = bitStorage.take(size.area)
    for y in 0..<size.height {
      let (above, row, below) = (
        level.row(max(y - 1, 0)), level.row(y), level.row(min(y + 1, size.height - 1))
      )
      for x in 0..<size.width {
        let around =
          Int(above[x]) + Int(below[x]) + Int(row[max(x - 1, 0)]) + Int(row[min(x + 1, size.width - 1)])
        bits[y * size.width + x] =
          Float(row[x]) + crosstalk * (Float(row[x]) - Float(around) / 4) < threshold ? 1 : 0
      }
    }
  }

  func isDark(_ at: SIMD2<Int>) -> Bool {
    at.x >= 0 && at.y >= 0 && at.x < size.width && at.y < size.height && bits[at.y * size.width + at.x] == 1
  }

  /// Where symbols of the wanted formats seem to lie.
  func placements(of formats: FormatSet) -> [Placement] {
    var found: [Placement] = []
    let (wantsQR, wantsAztec) = (formats.has(.qr), formats.has(.aztec))
    var finders: [SIMD2<Int>] = []
    for y in 3..<max(3, size.height - 3) {
      for x in 3..<max(3, size.width - 3) {
        let (at, here, width) = (SIMD2(x, y), bits + y * size.width + x, size.width)
        // A glance at the cross through a module rules out nearly all of them.
        let near = here[-1] &+ here[1] &+ here[-width] &+ here[width]
        let far = here[-2] &+ here[2] &+ here[-2 * width] &+ here[2 * width]
        if wantsQR, near >= 3, far <= 1, finders.count < 24, rings(at, dark: 0b1011, radius: 3, tolerance: 7)
        {
          finders.append(at)
        }
        if wantsAztec, near <= 1, far >= 3, rings(at, dark: 0b10101, radius: 4, tolerance: 12) {
          let radius = max(x, y, size.width - 1 - x, size.height - 1 - y)
          found.append(
            Placement(
              origin: at &- radius, across: [1, 0], down: [0, 1], columns: 2 * radius + 1,
              rows: 2 * radius + 1, format: .aztec))
        }
      }
    }
    sawFinder = !finders.isEmpty
    found += qrPlacements(finders)
    if formats.has(.dataMatrix), let placement = dataMatrixPlacement() { found.append(placement) }
    return found
  }

  /// What a symbol's fixed pattern has at a module, or nil where data goes.
  static func fixedModule(_ x: Int, _ y: Int, of placement: Placement) -> Bool? {
    let (right, bottom) = (placement.columns - 1, placement.rows - 1)
    switch placement.format {
    case .qr:
      let ring = min(
        max(abs(x - 3), abs(y - 3)), max(abs(right - 3 - x), abs(y - 3)), max(abs(x - 3), abs(bottom - 3 - y))
      )
      return ring <= 4 ? ring != 2 && ring != 4 : x == 6 || y == 6 ? (x + y) % 2 == 0 : nil
    case .dataMatrix:
      return x == 0 || y == bottom ? true : y == 0 ? x % 2 == 0 : x == right ? y % 2 == 1 : nil
    default:
      let ring = max(abs(x - right / 2), abs(y - bottom / 2))
      return ring <= 4 ? ring % 2 == 0 : nil
    }
  }

  /// Whether square rings around a module are dark as the bits of `dark` say, from the inside out.
  private func rings(_ centre: SIMD2<Int>, dark: Int, radius: Int, tolerance: Int) -> Bool {
    var faults = 0
    for y in -radius...radius {
      for x in -radius...radius
      where isDark(SIMD2(centre.x &+ x, centre.y &+ y)) != (dark &>> max(abs(x), abs(y)) & 1 == 1) {
        faults &+= 1
      }
      if faults > tolerance { return false }
    }
    return true
  }

  /// Two finders in line fix the size. That leaves room for the third to be damaged or covered.
  private func qrPlacements(_ finders: [SIMD2<Int>]) -> [Placement] {
    var (whole, partial): ([Placement], [Placement]) = ([], [])
    for corner in finders {
      for (index, across) in Self.directions.enumerated() {
        let down = Self.directions[(index + 1) % 4]
        for side in stride(from: 21, through: min(177, max(size.width, size.height)), by: 4) {
          let partners = [across, down].count { finders.contains(corner &+ $0 &* (side - 7)) }
          guard partners > 0 else { continue }
          let placement = Placement(
            origin: corner &- 3 &* (across &+ down), across: across, down: down, columns: side, rows: side,
            format: .qr)
          if partners == 2 { whole.append(placement) } else { partial.append(placement) }
        }
      }
    }
    return whole.isEmpty ? Array(partial.prefix(4)) : whole
  }

  /// Data Matrix's solid L joins its ink into one piece that spans the symbol.
  private func dataMatrixPlacement() -> Placement? {
    let (low, high) = largestBlot()
    var best: (placement: Placement, faults: Float)?
    for (index, across) in Self.directions.enumerated() {
      let down = Self.directions[(index + 1) % 4]
      let (span, heading) = (high &- low &+ 1, across &+ down)
      let (columns, rows) = across.x == 0 ? (span.y, span.x) : (span.x, span.y)
      guard columns >= 8, rows >= 8, columns % 2 == 0, rows % 2 == 0 else { return nil }
      let placement = Placement(
        origin: SIMD2(heading.x > 0 ? low.x : high.x, heading.y > 0 ? low.y : high.y), across: across,
        down: down,
        columns: columns, rows: rows, format: .dataMatrix)
      var faults = 0
      for y in 0..<rows {
        for x in stride(from: 0, to: columns, by: y == 0 || y == rows - 1 ? 1 : columns - 1)
        where isDark(placement.origin &+ across &* x &+ down &* y) != Self.fixedModule(x, y, of: placement) {
          faults += 1
        }
      }
      let share = Float(faults) / Float(2 * (columns + rows))
      if share < best?.faults ?? 0.22 { best = (placement, share) }
    }
    return best?.placement
  }

  private func largestBlot() -> (low: SIMD2<Int>, high: SIMD2<Int>) {
    let (unseen, pending) = (marks.take(size.area), queue.take(size.area))
    unseen.update(from: bits, count: size.area)
    var best: (low: SIMD2<Int>, high: SIMD2<Int>, count: Int) = (.zero, .zero, 0)
    for seed in 0..<size.area where unseen[seed] == 1 {
      (pending[0], unseen[seed]) = (SIMD2(seed % size.width, seed / size.width), 0)
      var (low, high, next, count) = (pending[0], pending[0], 0, 1)
      while next < count {
        let at = pending[next]
        next += 1
        (low, high) = (pointwiseMin(low, at), pointwiseMax(high, at))
        for y in max(0, at.y - 1)...min(size.height - 1, at.y + 1) {
          for x in max(0, at.x - 1)...min(size.width - 1, at.x + 1) where unseen[y * size.width + x] == 1 {
            (pending[count], unseen[y * size.width + x]) = (SIMD2(x, y), 0)
            count += 1
          }
        }
      }
      if count > best.count { best = (low, high, count) }
    }
    return (best.low, best.high)
  }
}
