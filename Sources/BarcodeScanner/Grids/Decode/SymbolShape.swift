import BarcodeModel
import Symbologies

/// A matrix symbol's family and size, which fix where its finder and timing patterns lie.
struct SymbolShape: Hashable {
  enum Family: Hashable {
    /// QR, Micro QR and rMQR, which their sizes tell apart.
    case qr
    case dataMatrix
    case aztec
  }

  let family: Family
  let columns: Int
  let rows: Int

  /// The modules around an Aztec's centre that hold its bullseye and mode message, whatever its size.
  static let aztecCore: SymbolShape = SymbolShape(family: .aztec, columns: 15, rows: 15)
  /// Of versions M1 to M4.
  static let microQRSides: [Int] = [11, 13, 15, 17]

  var size: Point { Point(Float(columns), Float(rows)) }
  var transposed: SymbolShape { SymbolShape(family: family, columns: rows, rows: columns) }

  /// Whether a module is dark in every symbol of this shape. Nil where data goes.
  func fixedModule(x: Int, y: Int) -> Bool? {
    switch family {
    case .qr: return QRCode.fixedModule(x: x, y: y, columns: columns, rows: rows)
    case .dataMatrix:
      let isUpright = columns >= rows
      return isUpright
        ? DataMatrix.fixedModule(x: x, y: y, columns: columns, rows: rows)
        : DataMatrix.fixedModule(x: rows - 1 - y, y: columns - 1 - x, columns: rows, rows: columns)
    case .aztec:
      // Only the rings that compact and full symbols share.
      let ring = max(abs(x - columns / 2), abs(y - rows / 2))
      return ring <= 4 ? ring.isMultiple(of: 2) : nil
    }
  }
}

/// Where a matrix symbol lies in the picture.
struct SymbolOutline {
  let shape: SymbolShape
  var corners: Quad
  /// Whether its ink is lighter than its paper.
  var isInverted: Bool

  /// The mean size of a module across and down, in pixels.
  var module: Point { Point(corners.across.length, corners.down.length) / shape.size }
}

extension Candidate {
  init(_ outline: SymbolOutline, source: Source, score: Float, formats: FormatSet) {
    let corners = outline.corners
    let down = corners.isMirrored ? -corners.down : corners.down
    self.init(
      kind: .matrix, source: source, box: Quad(centre: corners.centre, across: corners.across, down: down),
      module: outline.module, score: score, formats: formats, outline: outline)
  }
}

/// The fixed modules of each shape that has been met, as a list.
final class FixedPatterns {
  private struct Module {
    let x: Int
    let y: Int
    /// 1 for dark and -1 for light.
    let sign: Float
  }

  private var cache: [SymbolShape: [Module]] = [:]

  /// From -1 to 1, how well a placement's fixed modules agree with the decided ones.
  func agreement(of placement: Placement, with decided: (Placement.Cell) -> Float) -> Float {
    let fixed = self[placement.shape]
    return fixed.reduce(0) { $0 + $1.sign * decided(placement.cell(x: $1.x, y: $1.y)) }
      / Float(max(fixed.count, 1))
  }

  private subscript(shape: SymbolShape) -> [Module] {
    if let known = cache[shape] { return known }
    var modules: [Module] = []
    for y in 0..<shape.rows {
      for x in 0..<shape.columns {
        if let isDark = shape.fixedModule(x: x, y: y) {
          modules.append(Module(x: x, y: y, sign: isDark ? 1 : -1))
        }
      }
    }
    cache[shape] = modules
    return modules
  }
}
