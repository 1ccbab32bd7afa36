import BarcodeModel
import Pixels

/// Reads matrix and stacked symbols from a straightened patch, in one of several ways.
final class AreaReader {
  /// How to prepare a patch.
  struct Treatment {
    /// Pixels to a module in the patch.
    var pitch: Float = 4
    var sharpening: Float = 0
    var isDenoised: Bool = false
    var isEvened: Bool = false
    /// Goes against the guess at which of dark and light is the ink.
    var isContrary: Bool = false
  }

  /// A guess at a patch's blur, in units of the blur measured from its steepest edges.
  enum Blur {
    case defocus(Float)
    case motion(Float)
  }

  /// Restoring is costly, and a patch larger than this is rarely blurred module by module.
  private static let mostRestoredPixels: Int = 60_000

  /// With less, noise outweighs what restoring could bring back.
  private static let leastContrast: Int = 50

  private let cutter: PatchCutter = PatchCutter()
  private let grid: GridReader = GridReader()
  private let deblur: AreaDeblur = AreaDeblur()
  private let restored: Pyramid = Pyramid()
  private let spares: (Scratch<UInt8>, Scratch<UInt8>) = (Scratch(), Scratch())

  /// Whether the last call to `sampleGrid` saw a grid of modules at all.
  var sawGrid: Bool { grid.sawGrid }

  /// Finds the modules itself. On success the candidate learns their true size.
  func sampleGrid(_ candidate: inout Candidate, in pyramid: Pyramid, _ treatment: Treatment) -> Barcode? {
    // Most large candidates are print, which a look at the middle shows at a fraction of the cost.
    let (box, window) = (candidate.box, candidate.module * 23)
    if box.area > 2 * window.x * window.y, !treatment.isEvened {
      let middle = Quad(
        centre: box.centre, across: box.across.unit * min(window.x, box.across.length),
        down: box.down.unit * min(window.y, box.down.length))
      let probe = cutter.cut(middle, from: pyramid, step: candidate.module / treatment.pitch, margin: .zero)
      guard grid.showsGrid(probe.pixels, pitch: treatment.pitch) else { return nil }
    }
    let patch = prepare(candidate, in: pyramid, treatment)
    let barcode = grid.read(
      patch.pixels, pitch: candidate.module.x / patch.axes.u.length, formats: candidate.formats)
    if barcode != nil { candidate.module = grid.pitch * Point(patch.axes.u.length, patch.axes.v.length) }
    return barcode?.placed(by: patch.axes)
  }

  /// Leaves finding the symbol in the patch to zxing-cpp.
  func askLibrary(_ candidate: Candidate, in pyramid: Pyramid, _ treatment: Treatment) -> Barcode? {
    let patch = prepare(candidate, in: pyramid, treatment)
    let formats = candidate.formats.subtracting(FormatSet(only: .maxiCode))
    guard
      var barcode = ZXing.read(
        patch.pixels, as: .photo, formats: formats, turning: candidate.kind != .stacked)?.placed(
          by: patch.axes)
    else { return nil }
    if candidate.kind == .stacked { barcode.corners = Self.completed(barcode, within: candidate.box) }
    return barcode
  }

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
    let patch = cutter.cut(box, from: pyramid, step: Point(step, step), margin: Point(repeating: 14 * step))
    deblur.restore(patch.pixels, across: across, down: down)

    // Blur inflated the grid's size, and motion hid its direction too.
    let copy = spares.1.view(patch.pixels.size)
    patch.pixels.copy(to: copy)
    restored.build(from: copy)
    var sharp = candidate
    sharp.box = candidate.box.map(patch.axes.locate)
    if case .defocus = blur, candidate.kind != .stacked {
      // Defocus that is bad but not hopeless is about two thirds of a module wide. The softness
      // of a sharp picture matters only to modules of two or three pixels.
      (sharp.kind, sharp.module) = (.matrix, Point(repeating: width.x < 1.5 ? 4.6 : 3.3))
    } else if !survey.remeasure(&sharp, in: restored) {
      return nil
    }
    let plain = Treatment()
    let barcode =
      (sharp.kind == .stacked ? nil : sampleGrid(&sharp, in: restored, plain))
      ?? (sharp.kind == .stacked || sawGrid ? askLibrary(sharp, in: restored, plain) : nil)
    return barcode?.placed(by: patch.axes)
  }

  private let survey: TextureSurvey = TextureSurvey()
  private let smoothing: (Scratch<UInt8>, Scratch<UInt8>) = (Scratch(), Scratch())

  private func prepare(_ candidate: Candidate, in pyramid: Pyramid, _ treatment: Treatment)
    -> PatchCutter.Patch
  {
    let isStacked = candidate.kind == .stacked
    // A row of a stacked symbol is some three modules high, and needs fewer pixels than that.
    let module = isStacked ? candidate.module.x * Point(1, 2) : candidate.module
    // The wide bars at PDF417's ends are too plain to count as texture, so the box may lack them.
    let margin =
      module * (isStacked ? Point(30, 3) : Point(3.5, 3.5)) + Point(
        candidate.box.across.length, candidate.box.down.length) * 0.08
    let patch = cutter.cut(
      candidate.box, from: pyramid, step: module / treatment.pitch,
      margin: candidate.isPiece ? module * 1.5 : margin,
      isContrary: treatment.isContrary,
      inkSpan: treatment.isEvened ? Int(treatment.pitch * (isStacked ? 10 : 5.5)) : nil)
    let (soft, spare) = (smoothing.0.view(patch.pixels.size), smoothing.1.view(patch.pixels.size))
    if treatment.isDenoised { patch.pixels.soften(reach: 1, spare: spare) }
    if treatment.sharpening > 0 {
      patch.pixels.copy(to: soft)
      for reach in 1...(treatment.pitch < 4.5 ? 2 : 3) { soft.soften(reach: reach, spare: spare) }
      patch.pixels.sharpen(against: soft, amount: treatment.sharpening)
    }
    return patch
  }

  /// zxing-cpp places a stacked symbol by the parts that it happened to read. Where those do not
  /// make a likely outline, the candidate's box is the better one.
  private static func completed(_ barcode: Barcode, within box: Quad) -> Quad {
    let found = barcode.corners
    let (top, bottom) = (found.topRight - found.topLeft, found.bottomRight - found.bottomLeft)
    let (left, right) = (found.bottomLeft - found.topLeft, found.bottomRight - found.topRight)
    if top.unit.dot(bottom.unit) > 0.9,
      min(left.length, right.length) > 0.3 * max(left.length, right.length, box.down.length)
    {
      return found
    }
    let isBackwards = barcode.format == .pdf417 ? left.dot(box.down) < 0 : top.dot(box.across) < 0
    return isBackwards ? Quad(box.bottomRight, box.bottomLeft, box.topLeft, box.topRight) : box
  }
}

extension Barcode {
  /// With its corners moved from a patch into the picture.
  func placed(by axes: Axes) -> Barcode {
    var placed = self
    placed.corners = corners.map { axes[$0] }
    return placed
  }
}
