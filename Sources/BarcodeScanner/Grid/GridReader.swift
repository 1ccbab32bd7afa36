import BarcodeModel
import Pixels

/// Reads QR, Data Matrix and Aztec by sampling their modules itself, and gives zxing-cpp a perfect
/// drawing of them to correct and decode.
final class GridReader {
  /// Ways to decide modules: as they are, sharpened, and allowing for thin or spread ink.
  private static let decisions: [(crosstalk: Float, threshold: Float)] = [
    (0.5, 128), (1.8, 128), (0.8, 150), (0.8, 106),
  ]
  private static let pixelsPerModule: Int = 3
  private static let margin: Int = 2
  private static let plainRegularity: Float = 0.25

  private let lattice: Lattice = Lattice()
  private let grid: ModuleGrid = ModuleGrid()
  private let drawing: Scratch<UInt8> = Scratch()

  /// Whether the last patch showed a plain grid, or some of a symbol's fixed pattern.
  private(set) var sawGrid: Bool = false
  var pitch: Point { lattice.pitch }

  /// Whether a patch has a grid in its middle, whatever the grid holds.
  func showsGrid(_ patch: PixelView, pitch: Float) -> Bool {
    sawGrid = lattice.measure(patch, expected: pitch)
    return sawGrid
  }

  /// `patch` has dark ink and even light. The corners are in its pixels.
  func read(_ patch: PixelView, pitch: Float, formats: FormatSet) -> Barcode? {
    sawGrid = false
    guard lattice.fit(patch, expected: pitch) else { return nil }
    sawGrid = lattice.regularity > Self.plainRegularity
    grid.sample(patch, along: lattice)
    for (index, (crosstalk, threshold)) in Self.decisions.enumerated() where index < 2 || sawGrid {
      grid.decide(crosstalk: crosstalk, threshold: threshold)
      let placements = grid.placements(of: formats)
      sawGrid = sawGrid || grid.sawFinder || !placements.isEmpty
      for placement in placements {
        if let barcode = decode(placement) ?? decode(placement.mirrored) { return barcode }
      }
    }
    return nil
  }

  private func decode(_ placement: ModuleGrid.Placement) -> Barcode? {
    let (scale, margin) = (Self.pixelsPerModule, Self.margin)
    let picture = drawing.view(
      PixelSize(
        width: (placement.columns + 2 * margin) * scale, height: (placement.rows + 2 * margin) * scale))
    picture.fill(255)
    for y in 0..<placement.rows {
      let row = picture.row((y + margin) * scale)
      for x in 0..<placement.columns
      where ModuleGrid.fixedModule(x, y, of: placement)
        ?? grid.isDark(placement.origin &+ placement.across &* x &+ placement.down &* y)
      {
        (row + (x + margin) * scale).update(repeating: 0, count: scale)
      }
      for copy in 1..<scale { (row + copy * picture.stride).update(from: row, count: picture.width) }
    }
    // Only Aztec's own mode message tells its size and which way is up.
    let isAztec = placement.format == .aztec
    guard
      var barcode = ZXing.read(
        picture, as: isAztec ? .binary : .pure, formats: FormatSet(only: placement.format))
    else { return nil }
    let size = Point(Float(placement.columns), Float(placement.rows))
    let own = Quad(centre: size / 2, across: Point(size.x, 0), down: Point(0, size.y))
    let corners =
      isAztec || barcode.corners.isMirrored ? barcode.corners.map { $0 / Float(scale) - Float(margin) } : own
    barcode.corners = corners.map { lattice.position(of: placement.onGrid($0.rounded(.toNearestOrEven))) }
    return barcode
  }
}
