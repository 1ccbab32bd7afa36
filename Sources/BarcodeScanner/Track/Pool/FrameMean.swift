import BarcodeModel
import Pixels

/// The weighted mean of registered patches. Noise and flicker average out, and glare counts for next to
/// nothing wherever another frame was free of it.
final class FrameMean {
  /// A pixel this bright is saturated.
  static let saturated: UInt8 = 250
  /// The weight of a pixel, by how much of its neighbourhood is saturated, from 0 to 255.
  private static let glareWeights: [Float] = (0..<256).map { share in
    let fall = 1 + Float(share) / 4
    return 1 / (fall * fall * fall)
  }
  /// Softening at these reaches spreads saturation over some ten modules, to take in a highlight's skirt.
  private static let glareReaches: [Int] = [2, 4, 8, 16]
  private static let workPerPixel: Int = 3

  let size: PixelSize
  private(set) var count: Int = 0
  private var sums: [Float]
  private var weights: [Float]
  private let storage: (picture: Scratch<UInt8>, glare: Scratch<UInt8>, spare: Scratch<UInt8>) = (
    Scratch(), Scratch(), Scratch()
  )

  /// The mean, at full contrast.
  var picture: PixelView { storage.picture.view(size) }

  init(size: PixelSize) {
    self.size = size
    sums = [Float](repeating: 0, count: size.area)
    weights = sums
  }

  /// `patch` is tightly packed. The picture's contrast is set by what lies in `focus`.
  func add(_ patch: PixelView, weight: Float, focus: Quad, meter: WorkMeter) {
    meter.charge(size.area * Self.workPerPixel)
    count += 1
    let levels = patch.base
    let glare = glare(in: patch).base
    let picture = picture
    let (columns, rows) = picture.span(of: focus)
    let area = size.area
    sums.withUnsafeMutableBufferPointer { sums in
      weights.withUnsafeMutableBufferPointer { weights in
        Self.glareWeights.withUnsafeBufferPointer { glareWeights in
          for index in 0..<area {
            let share = weight * glareWeights[Int(glare[index])]
            sums[index] += share * Float(levels[index])
            weights[index] += share
          }
        }
        // The mean is finer than a grey level, so it is stretched before it is rounded.
        func render(gain: Float, offset: Float, rows: some Sequence<Int>) {
          for y in rows {
            let row = picture.row(y)
            let start = y * picture.width
            for x in 0..<picture.width {
              let level = sums[start &+ x] / weights[start &+ x] * gain + offset
              row[x] = UInt8(truncatingIfNeeded: Int32(level > 0 ? (level < 255 ? level : 255) : 0))
            }
          }
        }
        render(gain: 1, offset: 0.5, rows: rows)
        let range = picture.cropped(x: columns, y: rows).range()
        let gain = Float(PixelView.paper - PixelView.ink) / Float(max(range.count, 8))
        render(
          gain: gain, offset: Float(PixelView.ink) - Float(range.lowerBound) * gain, rows: 0..<picture.height)
      }
    }
  }

  private func glare(in patch: PixelView) -> PixelView {
    let glare = storage.glare.view(size)
    var isAny: UInt8 = 0
    for index in 0..<size.area {
      let mark: UInt8 = patch.base[index] >= Self.saturated ? 255 : 0
      glare.base[index] = mark
      isAny |= mark
    }
    guard isAny != 0 else { return glare }
    for reach in Self.glareReaches { glare.soften(reach: reach, spare: storage.spare.view(size)) }
    return glare
  }
}
