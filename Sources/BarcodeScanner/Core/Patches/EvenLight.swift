import Pixels

/// Takes shadows and gradients out of a patch with dark ink.
final class EvenLight {
  private let storage: (paper: Scratch<UInt8>, spare: Scratch<UInt8>) = (Scratch(), Scratch())

  /// Divides by the paper's own brightness. That is found by closing over ink up to `span` pixels
  /// wide, which keeps the edge of a shadow as sharp as it is.
  func apply(to patch: PixelView, span: Int) {
    let paper = storage.paper.view(patch.size)
    let spare = storage.spare.view(patch.size)
    patch.copy(to: paper)
    paper.soften(reach: 1, spare: spare)
    spread(paper, spare: spare, radius: span / 2) { max($0, $1) }
    spread(paper, spare: spare, radius: span / 2) { min($0, $1) }
    for y in 0..<patch.height {
      let row = patch.row(y)
      let light = paper.row(y)
      for x in 0..<patch.width {
        let level = Int32(UInt32(row[x]) &* Self.reciprocals[Int(light[x])] >> 8)
        row[x] = UInt8(truncatingIfNeeded: min(level, 255))
      }
    }
  }

  private static let reciprocals: [UInt32] = (0..<256).map { (UInt32(PixelView.paper) << 8) / max($0, 8) }

  /// Gives each pixel the extreme within `radius`, in passes of growing reach.
  @inline(__always)
  private func spread(_ view: PixelView, spare: PixelView, radius: Int, _ pick: (UInt8, UInt8) -> UInt8) {
    var covered = 0
    while covered < radius {
      let reach = min(2 * covered + 1, radius - covered)
      view.combine(reach: reach, spare: spare) { pick(pick($0, $1), $2) }
      covered += reach
    }
  }
}
