import BarcodeModel
import Pixels

/// Finds the affine map under which a frame shows what a template shows, to a fraction of a pixel.
///
/// It is Lucas and Kanade's method on small blocks. Each block has a gain and an offset of its own and
/// counts by how well it fits, so glare, flicker and the background behind a label have little say.
final class Registration {
  struct Fit {
    /// From the template to the frame.
    var axes: Axes
    /// The blocks' mean correlation, up to 1.
    var likeness: Float
  }

  /// A block's top left corner.
  private typealias Block = SIMD2<Int>

  /// The light is taken to be even over so many pixels. It is low because flicker changes from row to row.
  private static let blockSize: SIMD2<Int> = SIMD2(16, 4)
  /// How far from its predicted place the template is looked for, in its own pixels.
  private static let reach: Int = 6
  /// The most blocks that the search for a whole shift uses, and that the refinement uses.
  private static let mostBlocks: (search: Int, refinement: Int) = (32, 300)
  /// A shift must gain this much correlation a pixel.
  private static let shiftPenalty: Float = 0.004
  private static let mostRounds: Int = 4
  /// A round that moves the template by fewer pixels than this is the last.
  private static let settled: Float = 0.05
  /// The share of a block's variance that is never explained. It keeps one clean edge from outvoting the rest.
  private static let leastUnexplained: Float = 0.05
  /// It keeps a blank block from dividing by zero.
  private static let leastVariance: Float = 0.02
  /// A block that correlates less than this shows something else.
  private static let leastCorrelation: Float = 0.3
  /// The share of the information added against each unknown, for those that bars leave open.
  private static let damping: Float = 0.004
  private static let workPerBlock: (search: Int, refinement: Int) = (15, 300)

  private let storage: (template: Scratch<UInt8>, seen: Scratch<UInt8>, spare: Scratch<UInt8>) = (
    Scratch(), Scratch(), Scratch()
  )

  /// Only the part of `picture` inside `focus` counts. Nil if there is too little of it.
  func fit(_ picture: PixelView, within focus: Quad, to pyramid: Pyramid, from predicted: Axes) -> Fit? {
    let (columns, rows) = picture.span(of: focus, margin: Self.reach)
    let size = PixelSize(width: columns.count, height: rows.count)
    let corner = Point(Float(columns.lowerBound), Float(rows.lowerBound))
    let blocks = Self.blocks(in: size, inside: focus.map { $0 - corner })
    guard !blocks.isEmpty else { return nil }

    // Softening both quietens noise, and widens the range from which the refinement converges.
    let template = storage.template.view(size)
    let seen = storage.seen.view(size)
    let spare = storage.spare.view(size)
    picture.cropped(x: columns, y: rows).copy(to: template)
    template.soften(reach: 1, spare: spare)
    var axes = Axes(origin: predicted[corner], u: predicted.u, v: predicted.v)
    func look() {
      pyramid.cut(seen, along: axes)
      seen.soften(reach: 1, spare: spare)
    }

    look()
    let few = blocks.thinned(to: Self.mostBlocks.search)
    let shifts = (2 * Self.reach + 1) * (2 * Self.reach + 1)
    pyramid.meter.charge(few.count * shifts * Self.workPerBlock.search)
    let shift = bestShift(within: Self.reach, penalty: Self.shiftPenalty) { shift in
      few.reduce(0) { sum, block in
        let correlation = Comparison(template, at: block, seen, at: block &+ shift, size: Self.blockSize)
          .correlation
        return sum + correlation * abs(correlation) / Float(few.count)
      }
    }
    axes.origin = axes[Point(shift)]

    let many = blocks.thinned(to: Self.mostBlocks.refinement)
    var likeness: Float = 0
    for round in 0..<Self.mostRounds {
      if round > 0 || shift != .zero { look() }
      pyramid.meter.charge(many.count * Self.workPerBlock.refinement)
      let step = Self.refinement(of: many, template, in: seen)
      likeness = step.likeness
      axes = axes.following(step.axes)
      if step.axes.origin.length < Self.settled { break }
    }
    axes.origin = axes[-corner]
    return Fit(axes: axes, likeness: likeness)
  }

  private static func blocks(in size: PixelSize, inside focus: Quad) -> [Block] {
    let columns = stride(from: reach, through: size.width - reach - blockSize.x, by: blockSize.x)
    let rows = stride(from: reach, through: size.height - reach - blockSize.y, by: blockSize.y)
    return rows.flatMap { y in columns.map { Block($0, y) } }.filter {
      focus.contains(Point($0 &+ blockSize / 2))
    }
  }

  /// One Gauss-Newton step: the map from the template to `seen`.
  private static func refinement(of blocks: [Block], _ template: PixelView, in seen: PixelView) -> Fit {
    let middle = Point(Float(template.width), Float(template.height)) / 2
    let radius = middle.max()
    // The unknowns are the displacement across and then down, each as a constant and its two slopes.
    var equations = NormalEquations(count: 6)
    var alike: Float = 0
    var total: Float = Self.leastVariance
    for block in blocks {
      let comparison = Comparison(template, at: block, seen, at: block, size: blockSize)
      let energy = comparison.variances.x + leastVariance
      let correlation = comparison.correlation
      alike += energy * correlation
      total += energy
      guard correlation > leastCorrelation else { continue }

      // The template's slopes are differences of its shifted copies, and span two pixels.
      func slopes(against view: PixelView, at step: SIMD2<Int> = .zero) -> Point {
        func covariance(_ x: Int, _ y: Int) -> Float {
          Comparison(template, at: block &+ SIMD2(x, y), view, at: block &+ step, size: blockSize).covariance
        }
        return Point(covariance(1, 0) - covariance(-1, 0), covariance(0, 1) - covariance(0, -1)) / 2
      }
      let withAcross =
        (slopes(against: template, at: SIMD2(1, 0)) - slopes(against: template, at: SIMD2(-1, 0))) / 2
      let withDown =
        Comparison(template, at: block &+ SIMD2(0, 1), template, at: block &- SIMD2(0, 1), size: blockSize)
        .difference / 4
      // What a change of gain could also explain says nothing of the displacement.
      let shared = slopes(against: template)
      let explained = SIMD3(shared.x * shared.x, shared.x * shared.y, shared.y * shared.y) / energy
      let weight = correlation * correlation / (energy * (1 + leastUnexplained - correlation * correlation))
      let information = (SIMD3(withAcross.x, withAcross.y, withDown) - explained) * weight
      let pull = (shared - slopes(against: seen) * (energy / comparison.covariance)) * weight
      let place = (Point(block &+ blockSize / 2) - middle) / radius
      let basis = SIMD3(1, place.x, place.y)
      for row in 0..<6 {
        equations.rightSide[row] += pull[row / 3] * basis[row % 3]
        for column in row..<6 {
          equations[row, column] += information[row / 3 + column / 3] * basis[row % 3] * basis[column % 3]
        }
      }
    }
    let prior = damping * (equations[0, 0] + equations[3, 3])
    for unknown in 0..<6 { equations[unknown, unknown] += prior }
    let solution = equations.solved().map { $0.clamped(to: -Float(reach)...Float(reach)) }
    let perColumn = Point(solution[1], solution[4]) / radius
    let perRow = Point(solution[2], solution[5]) / radius
    let origin = Point(solution[0], solution[3]) - perColumn * middle.x - perRow * middle.y
    let axes = Axes(origin: origin, u: Point(1, 0) + perColumn, v: Point(0, 1) + perRow)
    return Fit(axes: axes, likeness: alike / total)
  }
}

extension [SIMD2<Int>] {
  /// At most this many, evenly spread.
  fileprivate func thinned(to most: Int) -> Self {
    count <= most ? self : (0..<most).map { self[$0 * count / most] }
  }
}
