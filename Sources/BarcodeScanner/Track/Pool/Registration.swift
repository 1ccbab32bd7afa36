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

  /// How far from its predicted place the template is looked for, in its own pixels.
  private static let reach: Int = 6
  /// The most blocks that the search for a whole shift uses, and that the refinement uses.
  private static let mostBlocks: (search: Int, refinement: Int) = (32, 300)
  /// Bars fit equally well all along their length, so a shift must gain this much correlation a pixel.
  private static let shiftPenalty: Float = 0.004
  private static let mostRounds: Int = 4
  /// A round that moves the template by fewer pixels than this is the last.
  private static let settled: Float = 0.05
  /// The share of a block's variance that is never explained. It keeps one clean edge from outvoting the rest.
  private static let leastUnexplained: Float = 0.05
  /// A block that correlates less than this shows something else.
  private static let leastCorrelation: Float = 0.3
  /// The share of the information added against each unknown, for those that bars leave open.
  private static let damping: Float = 0.004
  private static let workPerBlock: (search: Int, refinement: Int) = (40, 600)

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
    let shift = Self.bestShift(of: few, template, in: seen)
    axes.origin = axes[shift]

    let many = blocks.thinned(to: Self.mostBlocks.refinement)
    var likeness: Float = 0
    for round in 0..<Self.mostRounds {
      if round > 0 || shift != .zero { look() }
      pyramid.meter.charge(many.count * Self.workPerBlock.refinement)
      let step = Self.refinement(of: many, template, in: seen)
      likeness = step.likeness
      let moved = axes[step.axes.origin]
      axes = Axes(origin: moved, u: axes[step.axes.u] - axes.origin, v: axes[step.axes.v] - axes.origin)
      if step.axes.origin.length < Self.settled { break }
    }
    axes.origin = axes[-corner]
    return Fit(axes: axes, likeness: likeness)
  }

  private static func blocks(in size: PixelSize, inside focus: Quad) -> [PixelBlock] {
    var blocks: [PixelBlock] = []
    for y in stride(from: reach, through: size.height - reach - PixelBlock.height, by: PixelBlock.height) {
      for x in stride(from: reach, through: size.width - reach - PixelBlock.width, by: PixelBlock.width) {
        let block = PixelBlock(x: x, y: y)
        if focus.contains(block.centre) { blocks.append(block) }
      }
    }
    return blocks
  }

  private static func bestShift(of blocks: [PixelBlock], _ template: PixelView, in seen: PixelView) -> Point {
    let patterns = blocks.map { $0.levels(in: template) }
    let energies = patterns.map { $0.dot($0) }
    var best: (shift: Point, score: Float) = (.zero, -.infinity)
    for down in -reach...reach {
      for across in -reach...reach {
        var sum: Float = 0
        for index in blocks.indices {
          let levels = blocks[index].levels(in: seen, across: across, down: down)
          let product = levels.dot(patterns[index])
          sum += product * abs(product) / (levels.dot(levels) * energies[index] + 1)
        }
        let shift = Point(Float(across), Float(down))
        let score = sum / Float(blocks.count) - shiftPenalty * shift.length
        if score > best.score { best = (shift, score) }
      }
    }
    return best.shift
  }

  /// One Gauss-Newton step: the map from the template to `seen`.
  private static func refinement(of blocks: [PixelBlock], _ template: PixelView, in seen: PixelView) -> Fit {
    let middle = Point(Float(template.width), Float(template.height)) / 2
    let radius = middle.max()
    // The unknowns are the displacement across and then down, each as a constant and its two slopes.
    var equations = NormalEquations(count: 6)
    var alike: Float = 0
    var total: Float = 1
    for block in blocks {
      let pattern = block.levels(in: template)
      let levels = block.levels(in: seen)
      let energy = pattern.dot(pattern) + 1
      let product = levels.dot(pattern)
      let correlation = product / (energy * (levels.dot(levels) + 1)).squareRoot()
      alike += energy * correlation
      total += energy
      guard correlation > leastCorrelation else { continue }

      // The template's slopes are differences of its shifted copies, and span two pixels.
      let right = block.levels(in: template, across: 1)
      let left = block.levels(in: template, across: -1)
      let below = block.levels(in: template, down: 1)
      let above = block.levels(in: template, down: -1)
      func slopes(dot other: PixelBlock.Levels) -> Point {
        Point(right.dot(other) - left.dot(other), below.dot(other) - above.dot(other)) / 2
      }
      let withAcross = (slopes(dot: right) - slopes(dot: left)) / 2
      let withDown = (below.dot(below) - 2 * below.dot(above) + above.dot(above)) / 4
      // What a change of gain could also explain says nothing of the displacement.
      let shared = slopes(dot: pattern)
      let explained = SIMD3(shared.x * shared.x, shared.x * shared.y, shared.y * shared.y) / energy
      let weight = correlation * correlation / (energy * (1 + leastUnexplained - correlation * correlation))
      let information = (SIMD3(withAcross.x, withAcross.y, withDown) - explained) * weight
      let pull = (shared - slopes(dot: levels) * (energy / product)) * weight
      let place = (block.centre - middle) / radius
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

extension [PixelBlock] {
  /// At most this many, evenly spread.
  fileprivate func thinned(to most: Int) -> [PixelBlock] {
    count <= most ? self : (0..<most).map { self[$0 * count / most] }
  }
}
