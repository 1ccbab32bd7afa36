import Glibc
import Pixels

/// Undoes blur in a patch under the constraint that ``LineDeblur`` uses for a line.
final class AreaDeblur {
  private static let rounds: Int = 24

  private let storage: Scratch<Float> = Scratch()

  /// The patch has even light. The kernels blur along its rows and down its columns.
  func restore(_ patch: PixelView, across: BlurKernel, down: BlurKernel) {
    // Rows are padded and treated as one long line; the padding is paper, and stays so.
    // They are whole vectors long, so that blurring down the columns never loads across two cache lines.
    let stride = (patch.width + BlurKernel.radius + 7) & ~7
    let (count, apron) = (stride * patch.height, stride * BlurKernel.radius)
    let plane = count + 2 * apron
    let seen = storage.take(6 * plane) + apron
    (seen - apron).update(repeating: 0, count: 6 * plane)
    let (estimate, ahead, error, push, between) = (
      seen + plane, seen + 2 * plane, seen + 3 * plane, seen + 4 * plane, seen + 5 * plane
    )
    let range = Float(PixelView.paper - PixelView.ink)
    for y in 0..<patch.height {
      for x in 0..<patch.width {
        seen[y * stride + x] = (Float(PixelView.paper) - Float(patch.row(y)[x])) / range
      }
    }
    estimate.update(from: seen, count: count)
    ahead.update(from: seen, count: count)
    descend(
      seen: seen, estimate: estimate, ahead: ahead, error: error, push: push, count: count,
      rounds: Self.rounds
    ) {
      across.apply($0, into: between, count: count, step: 1)
      down.apply(between, into: $1, count: count, step: stride)
    }
    for y in 0..<patch.height {
      for x in 0..<patch.width { patch.row(y)[x] = PixelView.paper - UInt8(estimate[y * stride + x] * range) }
    }
  }
}
