import BarcodeModel

/// Looks for the two or five digits that may follow a retail symbol.
struct AddOnReader {
  /// The standard leaves 7 to 12 modules between the two, and perspective changes that.
  private static let gaps: ClosedRange<Float> = 4.5...16
  /// The widest gap, five digits and their margin.
  private static let reach: Float = 78
  private static let samplesPerModule: Float = 4
  private static let swing: Float = 0.12

  let examiner: BarExaminer
  let verifier: Verifier

  /// `lines` cross the symbol, which reads from their sample `start` to `end`. Where another symbol lies
  /// above or below, a line may stray into its add-on, and so all must agree.
  func read(
    beside format: BarcodeFormat, from start: Float, to end: Float, on lines: [ScanLine], isStacked: Bool
  ) -> VerifiedSymbol? {
    guard let modules = format.retailModules else { return nil }
    let stride = (end - start) / (modules * Self.samplesPerModule)
    var found: VerifiedSymbol?
    for line in lines {
      let beyond = line.resampled(from: end, stride: stride, count: Int(Self.reach * Self.samplesPerModule))
      let edges = Edges(in: examiner.sampler.profile(along: beyond, in: examiner.pyramid), share: Self.swing)
      guard edges.count >= AddOn.fewestEdges else { return nil }
      let addOn = read(edges, on: beyond)
      if !isStacked, addOn != nil { return addOn }
      if isStacked, addOn == nil || (found != nil && found?.barcode != addOn?.barcode) { return nil }
      found = addOn
    }
    return found
  }

  private func read(_ edges: Edges, on line: ScanLine) -> VerifiedSymbol? {
    let proposals = LinearParser.proposals(in: edges, of: [AddOn()], fewestEdges: AddOn.fewestEdges)
    return proposals.lazy.filter { $0.end > $0.start && Self.gaps.contains($0.start / Self.samplesPerModule) }
      .compactMap { try? verifier.verify(addOn: examiner.examine($0, on: line).read) }.first
  }
}
