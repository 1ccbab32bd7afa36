import BarcodeModel

/// Reads stacked GS1 DataBar, whose rows may be low and may lie outside the box that was detected.
final class StackedDataBarReader {
  /// The lowest row is five modules high, and needs two lines.
  private static let lineSpacing: Float = 1.25
  private static let mostLines: Int = 96
  /// These lines are tried first, and if none shows a segment the rest are spared. Shares of the box's height.
  private static let probes: [Float] = [-0.3, -0.14, 0.03, 0.2]
  /// How far to go above and below the box, in modules: past a separator and well into the next row.
  private static let overshoot: Float = 14
  private static let swings: [Float] = [0.09, 0.15]
  /// Beyond each end: a share of the box, and enough for a whole row if the box holds only its one end.
  private static let reach: (share: Float, modules: Float) = (0.3, 48)
  /// In modules.
  private static let sharpenedBlur: Float = 0.55

  private let sampler: LineSampler = LineSampler()
  private let tracer: BarTracer = BarTracer()

  func read(_ candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    let module = candidate.module.x
    let reach = max(Self.reach.share, Self.reach.modules * module / candidate.extent.x - 1)
    let middle = sampler.middleLine(
      of: candidate, BarTreatment(reach: reach, isSquare: true), in: scene.pyramid)
    let height = candidate.extent.y + 2 * Self.overshoot * module
    let count = Int(min(height / (Self.lineSpacing * module), Float(Self.mostLines)))
    var lines = DataBarLines(middle: middle, formats: candidate.formats)
    func scan(_ index: Int) -> Bool {
      let offset = height * ((Float(index) + 0.5) / Float(count) - 0.5)
      let profile = sampler.profile(
        along: middle.shifted(by: offset, thickness: height / Float(count)), in: scene.pyramid)
      // Blur widens the narrow elements, so every second pair of lines is sharpened.
      let sharp =
        index % 4 < 2
        ? profile : profile.sharpened(blur: min(module / middle.step.length * Self.sharpenedBlur, 2.5))
      return lines.add(Edges(in: sharp, share: Self.swings[index % Self.swings.count]), offset: offset)
    }
    let inside = Float(count) * candidate.extent.y / height
    let probes = Set(Self.probes.map { count / 2 + Int($0 * inside) })
    guard probes.sorted().count(where: scan) > 0 else { throw Miss(.noBars) }
    for index in 0..<count where !probes.contains(index) { _ = scan(index) }

    var miss = Miss(lines.showsSegments ? .partOfDataBar : .noBars)
    var symbols: [VerifiedSymbol] = []
    for found in lines.symbols(tracer: tracer, in: scene.pyramid) {
      do {
        symbols.append(try scene.verifier.verify(found.read))
      } catch {
        miss.keepFurthest(error)
      }
    }
    guard !symbols.isEmpty else { throw miss }
    return Yield(symbols: symbols)
  }
}
