import BarcodeModel
import Pixels

/// Tells whether anything in view has changed, apart from the symbols that are being followed.
final class ChangeDetector {
  /// The view is compared in blocks of 16 × 16 pixels, which averages sensor noise away.
  private static let level: Int = 4
  private static let leastChange: Int = 8
  /// A symbol moves together with its label, which is taken to reach this much farther.
  private static let labelScale: Float = 1.9

  private let storage: Scratch<UInt8> = Scratch()
  private var size: PixelSize?

  /// Compares with the last frame that was given.
  func hasChanged(_ pyramid: Pyramid, apartFrom followed: [Barcode]) -> Bool {
    let level = min(Self.level, pyramid.levels.count - 1)
    let now = pyramid.levels[level]
    let before = storage.view(now.size)
    defer {
      now.copy(to: before)
      size = now.size
    }
    guard size == now.size else { return true }
    let side = Float(1 << level)
    func grown(_ edge: Point) -> Point { edge.unit * (edge.length * Self.labelScale + 2 * side) }
    let labels = followed.map(\.corners).map {
      Quad(centre: $0.centre, across: grown($0.across), down: grown($0.down))
    }
    for y in 0..<now.height {
      for x in 0..<now.width where abs(Int(now.row(y)[x]) - Int(before.row(y)[x])) >= Self.leastChange {
        if !labels.contains(where: { $0.contains((Point(Float(x), Float(y)) + 0.5) * side) }) { return true }
      }
    }
    return false
  }
}
