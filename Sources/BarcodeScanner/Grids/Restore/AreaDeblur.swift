import Pixels

/// Undoes blur in a patch.
final class AreaDeblur {
  private static let rounds: Int = 24
  static let workPerPixel: Int = 4 * rounds

  private let storage: Scratch<Float> = Scratch()

  /// The patch has even light. The kernels blur along its rows and down its columns.
  func restore(_ patch: PixelView, across: BlurKernel, down: BlurKernel) {
    // Rows are padded and treated as one long line; the padding is paper, and stays so.
    // They are whole vectors long, so that blurring down the columns never loads across two cache lines.
    let stride = (patch.width + BlurKernel.radius + 7) & ~7
    let solver = FISTA(count: stride * patch.height, apron: stride * BlurKernel.radius, storage: storage)
    let range = Float(PixelView.paper - PixelView.ink)
    for y in 0..<patch.height {
      let row = patch.row(y)
      for x in 0..<patch.width {
        solver.seen[y * stride + x] = (Float(PixelView.paper) - Float(row[x])) / range
      }
    }
    solver.estimate.update(from: solver.seen, count: solver.count)
    solver.run(rounds: Self.rounds) { source, target in
      across.apply(source, into: solver.spare, count: solver.count, step: 1)
      down.apply(solver.spare, into: target, count: solver.count, step: stride)
    }
    for y in 0..<patch.height {
      let row = patch.row(y)
      for x in 0..<patch.width { row[x] = PixelView.paper - UInt8(solver.estimate[y * stride + x] * range) }
    }
  }
}
