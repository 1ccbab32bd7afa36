import BarcodeModel
import Pixels

/// Searches a pool's mean as a picture of its own.
final class PoolReader {
  struct Reading {
    var finding: Findings.Finding?
    /// What did not read, in the patch's coordinates.
    var unread: [Lead]
  }

  /// Candidates may lie this much farther out than the focus.
  private static let focusScale: Float = 1.2

  private let pyramid: Pyramid
  private let workspace: Workspace = Workspace()

  init(meter: WorkMeter) { pyramid = Pyramid(meter: meter) }

  func read(_ pool: Pool, for request: ScanRequest) -> Reading {
    pyramid.build(from: pool.mean.picture)
    var inner = request
    inner.region = pool.focus.scaled(by: Self.focusScale)
    // Bars are verified against a camera's own blur and pixels, which enlarging disguises.
    if pool.step < 1 { inner.formats.subtract(.linear) }

    var search = Search(in: pyramid, for: inner, budget: .frame, agenda: Agenda(), workspace: workspace)
    search.run(Pass.all(levels: pyramid.levels.indices).filter { $0.detector != .bareSymbol })
    let finding = search.findings.all.first {
      $0.barcode.corners.intersects(pool.focus) && pool.holds($0.barcode.corners)
    }
    return Reading(finding: finding, unread: search.agenda.tried)
  }
}
