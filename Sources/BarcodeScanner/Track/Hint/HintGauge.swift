import BarcodeModel
import Pixels

/// Measures why a likely symbol does not read.
final class HintGauge {
  /// The box is sampled in a square of this many cells a side, each of this many samples a side.
  private static let grid: (cells: Int, samples: Int) = (8, 5)
  /// A box is a little larger than its symbol, and this much of it is sampled.
  private static let coreScale: Float = 0.8
  /// A symbol whose box comes within this many modules of the border has no quiet zone in view.
  private static let borderModules: (bars: Float, grid: Float) = (10, 3)
  /// Paper darker than this is lost in a sensor's noise.
  private static let darkPaper: UInt8 = 70
  /// So many cells without any ink are a highlight.
  private static let fewestGlaringCells: Int = 2
  /// Modules that measure fewer pixels than this run together. Finer ones measure no less, for that reason.
  private static let smallModule: (bars: Float, grid: Float) = (1.6, 2.3)
  /// A highlight cuts bars in two, and so lies beside their box, within this many times its length.
  private static let glareReach: Float = 2
  /// Cameras and resampling blur every edge by about this many pixels.
  private static let ordinaryBlur: Float = 1.5
  /// Blur is measured in the middle of the box, within this many pixels a side.
  private static let blurWindow: Float = 70

  private let storage: Scratch<UInt8> = Scratch()

  /// The grey levels between ink and paper.
  func contrast(in box: Quad, of pyramid: Pyramid) -> Int { sample(box, of: pyramid).range().count }

  func reason(for candidate: Candidate, in pyramid: Pyramid) -> ScanHint.Reason {
    let box = candidate.box
    let isBars = candidate.kind == .linear
    let margin = isBars ? Self.borderModules.bars : Self.borderModules.grid
    let reach = box.scaled(by: 1 + 2 * margin * candidate.module.x / candidate.extent.max())
    if !reach.points.allSatisfy(pyramid.contains) { return .cutOff }
    if sample(box, of: pyramid).range().upperBound < Self.darkPaper { return .dark }
    let lit = Quad(centre: box.centre, across: box.across * (isBars ? Self.glareReach : 1), down: box.down)
    if Self.glaringCells(in: sample(lit, of: pyramid)) >= Self.fewestGlaringCells { return .glare }

    if blur(in: box, of: pyramid) > Self.ordinaryBlur { return .blurred }
    let smallModule = isBars ? Self.smallModule.bars : Self.smallModule.grid
    return candidate.module.x < smallModule ? .tooSmall : .damaged
  }

  /// The deviation of the bell curve that would make the steepest edges across the box as soft as they are.
  private func blur(in box: Quad, of pyramid: Pyramid) -> Float {
    let side = Int(min(box.across.length * Self.coreScale, Self.blurWindow)) + 3
    let patch = storage.view(PixelSize(width: side, height: Self.grid.cells))
    let axes = Axes(
      centring: patch.size, on: box.centre, u: box.across.unit, v: box.down / Float(2 * patch.height))
    pyramid.cut(patch, along: axes, level: 0)
    let steepest = (0..<patch.height).map(patch.row).map { row in
      (2..<side).reduce(1) { max($0, abs(Int(row[$1]) - Int(row[$1 - 2]))) }
    }
    let slope = Float(steepest.sorted()[patch.height / 2]) / 2
    return Float(patch.range().count) / (slope * (2 * Float.pi).squareRoot())
  }

  private func sample(_ box: Quad, of pyramid: Pyramid) -> PixelView {
    let side = Self.grid.cells * Self.grid.samples
    let patch = storage.view(PixelSize(width: side, height: side))
    let core = box.scaled(by: Self.coreScale)
    let axes = Axes(origin: core.topLeft, u: core.across / Float(side), v: core.down / Float(side))
    pyramid.cut(patch, along: axes, level: 0)
    return patch
  }

  private static func glaringCells(in patch: PixelView) -> Int {
    (0..<grid.cells * grid.cells).count { cell in
      let x = cell % grid.cells * grid.samples
      let y = cell / grid.cells * grid.samples
      return (y..<y + grid.samples).allSatisfy { row in
        (x..<x + grid.samples).allSatisfy { patch.row(row)[$0] >= FrameMean.saturated }
      }
    }
  }
}
