import BarcodeModel
import Symbologies

/// Decodes a placed matrix symbol from the confidences of its modules.
enum GridDecoder {
  /// Aztec's orientation marks have twelve modules, of which two may be wrong.
  private static let leastMarkAgreement: Float = 0.5
  private static let workPerModule: Int = 60

  /// The payload, and the placement turned the way that it read.
  static func decode(_ placement: Placement, in confidences: Plane<Float>, meter: WorkMeter) throws(Miss) -> (
    payload: Payload, placement: Placement
  ) {
    let views =
      placement.shape.family == .aztec
      ? [try aztecPlacement(placement, in: confidences)] : [placement, placement.mirrored]
    var miss = Miss(.formatInformation)
    for view in views {
      let grid = view.cut(from: confidences)
      meter.charge(grid.values.count * workPerModule)
      do throws(DecodeFailure) {
        switch view.shape.family {
        case .qr: return (try QRCode.decode(grid), view)
        case .dataMatrix: return (try DataMatrix.decode(grid), view)
        case .aztec: return (try Aztec.decode(grid), view)
        }
      } catch {
        miss.keepFurthest(Miss(decoding: error))
      }
    }
    throw miss
  }

  /// Only the marks at the bullseye's corners tell which way is up, and only the mode message tells the size.
  private static func aztecPlacement(_ placement: Placement, in confidences: Plane<Float>) throws(Miss)
    -> Placement
  {
    let side = SymbolShape.aztecCore.columns
    let centre = placement.cell(x: placement.shape.columns / 2, y: placement.shape.rows / 2)
    var cores = Placement.orientations.map { across, down in
      Placement(
        origin: centre &- (across &+ down) &* (side / 2), across: across, down: down, shape: .aztecCore)
    }
    for index in cores.indices {
      cores[index].agreement = markAgreement(of: cores[index].cut(from: confidences))
    }
    for core in cores.sorted(by: { $0.agreement > $1.agreement }).prefix(2)
    where core.agreement > leastMarkAgreement {
      if let size = try? Aztec.side(core: core.cut(from: confidences)) { return core.resized(to: size) }
    }
    throw Miss(.formatInformation)
  }

  /// With the marks of a compact symbol or of a full one, whichever agree better.
  private static func markAgreement(of core: SoftGrid) -> Float {
    let centre = core.columns / 2
    let agreements = [(ring: 5, isCompact: true), (ring: 7, isCompact: false)].map { ring, isCompact in
      var total: Float = 0
      for (signX, signY) in [(-1, -1), (1, -1), (1, 1), (-1, 1)] {
        for (offsetX, offsetY) in [(ring, ring), (ring - 1, ring), (ring, ring - 1)] {
          let x = centre + signX * offsetX
          let y = centre + signY * offsetY
          let isDark = Aztec.fixedModule(x: x, y: y, side: core.columns, isCompact: isCompact) == true
          total += (3 * core[x, y]).clamped(to: -1...1) * (isDark ? 1 : -1)
        }
      }
      return total / 12
    }
    return agreements.max() ?? 0
  }
}

extension Miss {
  init(decoding failure: DecodeFailure) {
    switch failure {
    case .size, .formatInformation: self.init(.formatInformation)
    case .errorCorrection: self.init(.errorCorrection)
    case .payload: self.init(.payload)
    }
  }
}
