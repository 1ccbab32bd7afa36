import BarcodeModel
import Pixels

/// Undoes a candidate's blur, and finds the candidate again in the sharp patch.
final class PatchRestorer {
  struct Restored {
    let pyramid: Pyramid
    let candidate: Candidate
    /// From the patch to the picture.
    let axes: Axes
  }

  /// Restoring is costly, and a patch larger than this is rarely blurred module by module.
  private static let mostPixels: Float = 60_000
  /// The patch is sampled so that the kernel spans its blur: a bell of this deviation, or a smear of this length.
  private static let kernel: (bell: Float, smear: Float) = (2, 8)
  /// An even smear is as steep as a bell curve whose deviation is two fifths of its length.
  private static let smearPerDeviation: Float = 2.5
  /// A lens's own blur, in the picture's pixels.
  private static let lensBlur: Float = 0.7
  private static let finestStep: Float = 0.2
  /// Samples around the box, for the blur to run out in.
  private static let margin: Float = 11
  /// Samples to a module after defocus that is bad but not hopeless, which is about two thirds of a
  /// module wide, and after a sharp picture's softness, which matters only to the finest modules.
  private static let restoredModule: (defocused: Float, soft: Float) = (3.3, 4.6)

  private let cutter: PatchCutter = PatchCutter()
  private let survey: TextureSurvey = TextureSurvey()
  private let map: TileMap = TileMap()
  private let deblur: AreaDeblur = AreaDeblur()
  private var restored: Pyramid?

  /// The result is valid until the next call.
  func restore(_ candidate: Candidate, in pyramid: Pyramid, _ guess: BlurGuess) throws(Miss) -> Restored {
    let plan = Self.plan(for: candidate, guess)
    guard plan.step > Self.finestStep, plan.box.area < Self.mostPixels * plan.step * plan.step else {
      throw Miss(.tooLarge)
    }
    let step = Point(repeating: plan.step)
    let patch = cutter.cut(plan.box, from: pyramid, step: step, margin: step * Self.margin)
    pyramid.meter.charge(patch.pixels.size.area * AreaDeblur.workPerPixel)
    deblur.restore(patch.pixels, across: plan.across, down: plan.down)

    let sharp = restored?.meter === pyramid.meter ? restored ?? pyramid : Pyramid(meter: pyramid.meter)
    restored = sharp
    sharp.build(from: patch.pixels)
    // Blur inflated the grid's size, and motion hid its direction too.
    var found = Candidate(
      kind: .matrix, source: .remainder, box: candidate.box.map(patch.axes.locate), module: .zero, score: 1,
      formats: candidate.formats)
    switch guess.kind {
    case .defocus:
      found.module = Point(
        repeating: guess.width.x < BlurGauge.ordinaryBlur
          ? Self.restoredModule.soft : Self.restoredModule.defocused)
    case .motion:
      map.measure(sharp.levels[0], level: 0)
      found = try survey.remeasured(found, in: map, of: sharp)
    }
    return Restored(pyramid: sharp, candidate: found, axes: patch.axes)
  }

  private static func plan(for candidate: Candidate, _ guess: BlurGuess) -> (
    box: Quad, step: Float, across: BlurKernel, down: BlurKernel
  ) {
    let box = candidate.box
    switch guess.kind {
    case .defocus:
      let bell = BlurKernel(bell: kernel.bell)
      return (box, guess.width.sum() / 2 * guess.share / kernel.bell, bell, bell)
    case .motion:
      let step = guess.width.x * smearPerDeviation * guess.share / kernel.smear
      let along = candidate.streak == .zero ? Point(1, 0) : candidate.streak.unit
      func span(_ axis: Point) -> Point { axis * (abs(box.across.dot(axis)) + abs(box.down.dot(axis))) }
      // Resampling adds a little blur of its own, and more along the smear.
      let across = BlurKernel(bell: lensBlur / step + 0.3, smear: kernel.smear)
      let down = BlurKernel(bell: min(lensBlur / step + 0.1, kernel.bell))
      return (
        Quad(centre: box.centre, across: span(along), down: span(along.perpendicular)), step, across, down
      )
    }
  }
}
