import BarcodeModel

/// What was measured about a linear symbol, for the verifier to judge.
struct BarEvidence {
  let safeguards: Safeguards
  /// How badly each glyph matches its redrawing, as a share of the drawing's own variation, the worst first.
  let misfits: [Float]
  /// The log odds of each character against its nearest rival, the weakest first.
  let odds: [Float]
  /// Whether the edges of the untreated profile spelled the very same, which is a second, independent reading.
  let edgesAgree: Bool
  /// In pixels.
  let module: Float
  /// Whether the blur that fits best is one that a camera can make.
  let isBlurPlausible: Bool
  /// Looks at the symbol's surroundings. That costs several more lines, so it is done only on demand.
  let surroundings: () -> Surroundings
  /// Asks ZBar, which is also done only on demand.
  let secondOpinion: (_ isDoubtful: Bool) -> SecondOpinion
}

/// Redraws a proposed linear symbol, corrects the characters that a rival explains better, and measures the result.
struct BarExaminer {
  /// Enough samples for a sharp module, and for a long blur few enough that the kernel spans it.
  private static let samplesPerModule: (usual: Float, longBlur: Float) = (2.4, 1.7)
  private static let longBlur: Float = 0.95
  /// Modules of profile on each side of the symbol.
  static let margin: Float = 12
  /// Each round refines the drawing and then corrects it. One that still changes after this many is given up.
  private static let mostRounds: Int = 6
  /// Sharp bars are placed well by their edges, while blurred ones need more steps.
  private static let fewestRounds: (sharp: Int, blurred: Int) = (2, 3)
  /// A drawing under patchy light gets so many more, since its local gains settle slowly.
  private static let patchyRounds: Int = 5
  private static let sharpBlur: Float = 0.4
  /// A drawing whose median glyph is this far off, against its own variation, will never fit: after the first
  /// round, and after a later one.
  private static let hopelessMisfit: (first: Float, later: Float) = (0.6, 0.42)
  /// No camera's profile is drawn more exactly than this share of the contrast.
  private static let leastNoise: Float = 0.015
  private static let workPerSample: Int = 150

  let sampler: LineSampler
  let pyramid: Pyramid
  let zbar: ZBar

  /// The read, and where on `line` it starts and ends.
  func examine(_ proposal: LinearSymbol, on line: ScanLine, isPatchy: Bool = false) throws(Miss) -> (
    read: Read, start: Float, end: Float
  ) {
    let density =
      proposal.wholeBlur > Self.longBlur ? Self.samplesPerModule.longBlur : Self.samplesPerModule.usual
    let stride = (proposal.end - proposal.start) / (proposal.modules * density)
    let origin = proposal.start - Self.margin * density * stride
    let window = line.resampled(
      from: origin, stride: stride, count: Int((proposal.modules + 2 * Self.margin) * density))
    var symbol = proposal
    symbol.boundaries = proposal.boundaries.map { ($0 - origin) / stride }
    let profile = sampler.profile(along: window, in: pyramid)
    var drawing = Redrawing(symbol, over: symbol.isInverted ? profile.inverted : profile, isPatchy: isPatchy)

    let rivals = try settle(&drawing)
    let misfits = symbol.glyphs.indices.map(drawing.misfit)
    let typical = misfits.sorted()[misfits.count / 2]
    let odds = zip(rivals, misfits).compactMap { rival, misfit -> Float? in
      let variance = (misfit * misfit + typical * typical) / 2 + Self.leastNoise * Self.leastNoise
      // The errors of a module's samples go together, so they count as one.
      return rival.map { $0.disadvantage / (2 * variance * density) }
    }
    let signal = max(drawing.signal, 0.01)
    let value = try drawing.symbol.spelled()
    let evidence = BarEvidence(
      safeguards: symbol.symbology.safeguards, misfits: misfits.sorted(by: >).map { $0 / signal },
      odds: odds.sorted(),
      edgesAgree: proposal.isFromPlainEdges
        && proposal.glyphs.map(\.value) == drawing.symbol.glyphs.map(\.value),
      module: window.step.length * drawing.module, isBlurPlausible: drawing.isBlurPlausible,
      surroundings: { [drawing] in Surroundings(of: drawing, on: window, sampler: sampler, pyramid: pyramid)
      },
      secondOpinion: { [drawing] isDoubtful in
        SecondOpinion(on: value, drawnAs: drawing, on: window, examiner: self, isDoubtful: isDoubtful)
      })
    let read = Read(barcode: value, evidence: .redrawing(evidence))
    return (read, origin + drawing.symbol.start * stride, origin + drawing.symbol.end * stride)
  }

  /// Refines the drawing until no rival beats a character. The check character plays no part in this,
  /// since correcting towards it would spend the only check there is.
  private func settle(_ drawing: inout Redrawing) throws(Miss) -> [Rivals.Rival?] {
    let glyphs = drawing.symbol.glyphs.indices
    let fewest =
      drawing.symbol.wholeBlur < Self.sharpBlur ? Self.fewestRounds.sharp : Self.fewestRounds.blurred
    let extra = drawing.isPatchy ? Self.patchyRounds : 0
    for round in 1...Self.mostRounds + extra {
      drawing.refine()
      pyramid.meter.charge(drawing.residual.count * Self.workPerSample)
      let typical = glyphs.map(drawing.misfit).sorted()[glyphs.count / 2]
      let hopeless = round == 1 ? Self.hopelessMisfit.first : Self.hopelessMisfit.later
      guard typical < hopeless * drawing.signal else { throw Miss(.noStartPattern) }
      guard round >= Self.fewestRounds.sharp + extra else { continue }
      let rivals = glyphs.map(Rivals(in: drawing).nearest)
      let better = glyphs.compactMap { glyph in
        rivals[glyph].flatMap { $0.disadvantage < 0 ? (glyph: glyph, value: $0.value) : nil }
      }
      guard better.isEmpty, round >= fewest + extra else {
        drawing.replace(better)
        continue
      }
      let twins = Twins(in: drawing)
      pyramid.meter.charge(twins.refinements * drawing.residual.count * Self.workPerSample)
      guard let best = twins.trials.min(by: { $0.disadvantage < $1.disadvantage }), best.disadvantage < 0
      else {
        return Self.nearer(of: rivals, and: twins)
      }
      drawing = best.drawing
    }
    throw Miss(.noStartPattern)
  }

  /// A run of twins is one rival to the whole value. The verifier adds up two digits, so each bears half.
  private static func nearer(of rivals: [Rivals.Rival?], and twins: Twins) -> [Rivals.Rival?] {
    var rivals = rivals
    for trial in twins.trials {
      let share = trial.disadvantage / 2
      for glyph in trial.glyphs where share < rivals[glyph]?.disadvantage ?? .infinity {
        rivals[glyph] = Rivals.Rival(value: trial.drawing.symbol.glyphs[glyph].value, disadvantage: share)
      }
    }
    return rivals
  }
}
