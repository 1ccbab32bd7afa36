import BarcodeModel
import Pixels

/// Measures the blur of a squarish candidate, undoes it, and reads what that leaves.
final class BlurredAreaReader {
  /// A guess at a patch's blur, in units of the blur measured from its steepest edges.
  enum Blur {
    case defocus(Float)
    case motion(Float)
  }

  /// Restoring is costly, and a patch larger than this is rarely blurred module by module.
  private static let mostRestoredPixels: Int = 60_000

  /// With less, noise outweighs what restoring could bring back.
  private static let leastContrast: Int = 50

  private let area: AreaReader = AreaReader()
  private let cutter: PatchCutter = PatchCutter()
  private let survey: TextureSurvey = TextureSurvey()
  private let deblur: AreaDeblur = AreaDeblur()
  private let restored: Pyramid = Pyramid()
  private let spares: (Scratch<UInt8>, Scratch<UInt8>) = (Scratch(), Scratch())

  /// The width of the candidate's blur, in the picture's pixels, across and along its streak.
  func measureBlur(_ candidate: Candidate, in pyramid: Pyramid) -> Point {
    // Coarse sampling steadies the measure of a wide blur, but would hide that there is none.
    let fine = measureBlur(candidate, in: pyramid, step: 1)
    return fine.x < 2.5
      ? fine
      : measureBlur(candidate, in: pyramid, step: max(1, min(candidate.module.min() / 5, fine.x / 1.5)))
  }

  private func measureBlur(_ candidate: Candidate, in pyramid: Pyramid, step: Float) -> Point {
    let side = min(candidate.box.across.length, candidate.box.down.length, 100 * step) * 0.7
    let along = candidate.streak == .zero ? Point(1, 0) : candidate.streak.unit
    let box = Quad(centre: candidate.box.centre, across: along * side, down: along.perpendicular * side)
    let cut = cutter.cut(box, from: pyramid, step: Point(step, step), margin: .zero)
    let patch = cut.pixels
    guard cut.contrast > Self.leastContrast, min(patch.width, patch.height) > 4 else { return .zero }
    let slopes = spares.0.view(PixelSize(width: patch.width - 2, height: patch.height - 2))
    func steepest(_ offset: Int) -> Float {
      for y in 0..<slopes.height {
        let row = patch.row(y + 1) + 1
        for x in 0..<slopes.width {
          slopes.row(y)[x] = UInt8(abs(Int(row[x + offset]) - Int(row[x - offset])))
        }
      }
      return max(1, Float(slopes.range(tail: 250).upperBound)) / 2 / Float(PixelView.paper - PixelView.ink)
    }
    return step / (Point(steepest(1), steepest(patch.stride)) * (2 * Float.pi).squareRoot())
  }

  /// Undoes a blur of the measured `width`, and then reads the restored patch both ways.
  func restore(_ candidate: Candidate, in pyramid: Pyramid, width: Point, _ blur: Blur) -> Barcode? {
    let (step, across, down): (Float, BlurKernel, BlurKernel)
    var box = candidate.box
    switch blur {
    case .defocus(let share):
      step = (width.x + width.y) / 2 * share / 2
      (across, down) = (BlurKernel(bell: 2), BlurKernel(bell: 2))
    case .motion(let share):
      // An even smear is as steep as a bell curve whose deviation is two fifths of its length.
      step = width.x * 2.5 * share / 8
      (across, down) = (
        BlurKernel(bell: 0.7 / step + 0.3, smear: 8), BlurKernel(bell: min(0.7 / step + 0.1, 2))
      )
      let along = candidate.streak.unit
      func span(_ axis: Point) -> Point { axis * (abs(box.across.dot(axis)) + abs(box.down.dot(axis))) }
      box = Quad(centre: box.centre, across: span(along), down: span(along.perpendicular))
    }
    guard step > 0.2, box.area / (step * step) < Float(Self.mostRestoredPixels) else { return nil }
    let patch = cutter.cut(box, from: pyramid, step: Point(step, step), margin: Point(repeating: 11 * step))
    deblur.restore(patch.pixels, across: across, down: down)

    // Blur inflated the grid's size, and motion hid its direction too.
    let copy = spares.1.view(patch.pixels.size)
    patch.pixels.copy(to: copy)
    restored.build(from: copy)
    var sharp = candidate
    sharp.box = candidate.box.map(patch.axes.locate)
    if case .defocus = blur {
      // Defocus that is bad but not hopeless is about two thirds of a module wide. The softness
      // of a sharp picture matters only to modules of two or three pixels.
      (sharp.kind, sharp.module) = (.matrix, Point(repeating: width.x < 1.5 ? 4.6 : 3.3))
    } else if !survey.remeasure(&sharp, in: restored) {
      return nil
    }
    let plain = AreaReader.Treatment()
    let barcode =
      (sharp.kind == .stacked ? nil : area.sampleGrid(&sharp, in: restored, plain))
      ?? (sharp.kind == .stacked || area.sawGrid ? area.askLibrary(sharp, in: restored, plain) : nil)
    return barcode?.placed(by: patch.axes)
  }
}
