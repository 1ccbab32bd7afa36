import BarcodeModel

/// Looks for the two or five digits that may follow a retail symbol.
struct AddOnReader {
  /// The standard leaves 7 to 12 modules between the two, and perspective changes that.
  private static let gaps: ClosedRange<Float> = 4.5...16
  /// The widest gap, five digits and their margin.
  private static let reach: Float = 78
  private static let samplesPerModule: Float = 4
  private static let swing: Float = 0.12
  /// Where to look, as shares of the symbol's height. An add-on's digits are printed above it, so its bars start
  /// lower than the symbol's.
  private static let heights: (alone: [Float], stacked: [Float]) = ([0.6, 0.45, 0.78], [0.25, 0.8])
  /// A line that is less like the one that was read crosses another symbol.
  private static let leastCorrelation: Float = 0.6

  let examiner: BarExaminer
  let verifier: Verifier

  /// `entry` was read on lines parallel to `middle`, and its bars reach over `heights`.
  func read(beside entry: CrossedSymbol, on middle: ScanLine, heights: ClosedRange<Float>, isStacked: Bool)
    -> VerifiedSymbol?
  {
    let symbol = entry.symbol.barcode
    guard let modules = symbol.format.retailModules else { return nil }
    let count = Int(modules * Self.samplesPerModule)
    let isBackwards = symbol.corners.across.dot(middle.step) < 0
    let start = isBackwards ? entry.span.upperBound : entry.span.lowerBound
    let stride = (entry.span.upperBound - entry.span.lowerBound) / Float(isBackwards ? -count : count)
    let across = middle.resampled(from: start, stride: stride, count: count)
    let height = heights.upperBound - heights.lowerBound
    let isUpright = symbol.corners.down.dot(middle.down) > 0
    let addOns = (isStacked ? Self.heights.stacked : Self.heights.alone).lazy.map {
      share -> VerifiedSymbol? in
      let offset = isUpright ? heights.lowerBound + share * height : heights.upperBound - share * height
      let line = across.shifted(by: offset, thickness: max(height / 8, middle.thickness))
      let beyond = line.resampled(
        from: Float(count), stride: 1, count: Int(Self.reach * Self.samplesPerModule))
      guard let addOn = read(on: beyond) else { return nil }
      let known = profile(
        along: across.shifted(by: (entry.heights.lowerBound + entry.heights.upperBound) / 2))
      let correlation = known.correlation(
        with: profile(along: line), over: 0..<count, drift: Int(Self.samplesPerModule))
      return correlation > Self.leastCorrelation ? addOn : nil
    }
    return Verifier.addOn(readAs: addOns, isStacked: isStacked)
  }

  private func profile(along line: ScanLine) -> Profile {
    examiner.sampler.profile(along: line, in: examiner.pyramid)
  }

  private func read(on line: ScanLine) -> VerifiedSymbol? {
    let edges = Edges(in: profile(along: line), share: Self.swing)
    let proposals = LinearParser.proposals(in: edges, of: [AddOn()], fewestEdges: AddOn.fewestEdges)
    return proposals.lazy.filter { $0.end > $0.start && Self.gaps.contains($0.start / Self.samplesPerModule) }
      .compactMap { try? verifier.verify(addOn: examiner.examine($0, on: line).read) }.first
  }
}
