import BarcodeModel
import Pixels

/// Searches a pool's mean as a picture of its own.
final class PoolReader {
  struct Reading {
    var finding: Findings.Finding?
    /// What did not read, in the patch's coordinates.
    var unread: [Lead]
  }

  /// A mean has little noise, and bears sharpening that one frame would not. Searches take turns at these
  /// reaches of an unsharp mask, in pixels, where 0 is none.
  private static let sharpeningReaches: [Int] = [0, 0, 2, 0, 3, 1]
  private static let sharpening: Float = 3
  /// Frames that are less alike than this are so noisy that even their mean bears none.
  private static let leastLikeness: Float = 0.9
  /// Candidates may lie this much farther out than the focus.
  private static let focusScale: Float = 1.2

  private let pyramid: Pyramid
  private let workspace: Workspace = Workspace()
  private let storage: (sharp: Scratch<UInt8>, soft: Scratch<UInt8>, spare: Scratch<UInt8>) = (
    Scratch(), Scratch(), Scratch()
  )

  init(meter: WorkMeter) { pyramid = Pyramid(meter: meter) }

  /// `round` counts the earlier searches of this pool.
  func read(_ pool: Pool, round: Int, for request: ScanRequest) -> Reading {
    let reach =
      pool.likeness < Self.leastLikeness ? 0 : Self.sharpeningReaches[round % Self.sharpeningReaches.count]
    pyramid.build(from: reach == 0 ? pool.mean.picture : sharpened(pool.mean.picture, reach: reach))
    var inner = request
    inner.region = pool.focus.scaled(by: Self.focusScale)
    // Bars are verified against a camera's own blur and pixels, which sharpening and enlarging disguise.
    if reach > 0 || pool.step < 1 { inner.formats.subtract(.linear) }

    var search = Search(in: pyramid, for: inner, budget: .frame, agenda: Agenda(), workspace: workspace)
    search.run(Pass.all(levels: pyramid.levels.indices).filter { $0.detector != .bareSymbol })
    let finding = search.findings.all.first {
      $0.barcode.corners.intersects(pool.focus) && pool.holds($0.barcode.corners)
    }
    return Reading(finding: finding, unread: search.agenda.tried)
  }

  private func sharpened(_ picture: PixelView, reach: Int) -> PixelView {
    let sharp = storage.sharp.view(picture.size)
    let soft = storage.soft.view(picture.size)
    picture.copy(to: sharp)
    picture.copy(to: soft)
    for pass in 1...reach { soft.soften(reach: pass, spare: storage.spare.view(picture.size)) }
    sharp.sharpen(against: soft, amount: Self.sharpening)
    pyramid.meter.charge(picture.size.area * reach)
    return sharp
  }
}
