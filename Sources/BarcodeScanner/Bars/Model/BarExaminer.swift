import BarcodeModel

/// Redraws a proposed linear symbol, corrects the characters that a rival explains better, and measures the result.
struct BarExaminer {
  /// Modules of profile on each side of the symbol.
  static let margin: Float = 12
  /// Enough samples for a sharp module, and few enough that a line spread spans a smear of five.
  private static let samplesPerModule: Float = 2.4
  /// Each round refines the drawing and then corrects it. Sharp bars are placed well by their edges, while blurred
  /// ones need more steps, and an allowance settles slowly.
  private static let fewestRounds: (sharp: Int, blurred: Int, allowance: Int) = (2, 3, 7)
  /// A drawing that still changes after so many more is given up.
  private static let spareRounds: Int = 4
  /// A drawing whose median glyph is this far off, against its own variation, will never fit: after the first
  /// round, and after a later one.
  private static let hopelessMisfit: (first: Float, later: Float) = (0.6, 0.42)
  /// No camera's profile is drawn more exactly than this share of the contrast.
  private static let leastNoise: Float = 0.015
  private static let workPerSample: Int = 150

  let sampler: LineSampler
  let pyramid: Pyramid
  let zbar: ZBar

  /// The read, and where on `line` it starts and ends. A rounding allowance is given in pixels.
  func examine(_ proposal: LinearSymbol, on line: ScanLine, allowing allowance: Redrawing.Allowance = .none)
    throws(Miss) -> (read: Read, start: Float, end: Float)
  {
    let density = Self.samplesPerModule
    let stride = (proposal.end - proposal.start) / (proposal.modules * density)
    let origin = proposal.start - Self.margin * density * stride
    let window = line.resampled(
      from: origin, stride: stride, count: Int((proposal.modules + 2 * Self.margin) * density))
    var symbol = proposal
    symbol.boundaries = proposal.boundaries.map { ($0 - origin) / stride }
    var allowance = allowance
    if case .rounding(let pixels) = allowance { allowance = .rounding(pixels / window.step.length) }
    let profile = sampler.profile(along: window, in: pyramid)
    var drawing = Redrawing(symbol, over: symbol.isInverted ? profile.inverted : profile, allowing: allowance)

    let leads = try settle(&drawing)
    let misfits = symbol.glyphs.indices.map(drawing.misfit)
    let typical = misfits.sorted()[misfits.count / 2]
    let odds = zip(leads, misfits).compactMap { lead, misfit -> Float? in
      let variance = (misfit * misfit + typical * typical) / 2 + Self.leastNoise * Self.leastNoise
      // The errors of a module's samples go together, so they count as one.
      return lead.map { $0 / (2 * variance * density) }
    }
    let value = try drawing.symbol.spelled()
    let lines = Sweep.Lines(window, of: drawing, sampler: sampler, pyramid: pyramid)
    let isUnchanged = proposal.glyphs.map(\.value) == drawing.symbol.glyphs.map(\.value)
    let evidence = BarEvidence(
      safeguards: symbol.symbology.safeguards,
      fit: BarEvidence.Fit(misfits.map { $0 / max(drawing.signal, 0.01) }), odds: odds,
      isCheckBlind: Self.isCheckBlind(in: drawing),
      edgesAgree: proposal.isFromPlainEdges && isUnchanged, module: window.step.length * drawing.module,
      isBlurPlausible: drawing.isBlurPlausible, needsPatchyLight: allowance == .patchyLight,
      surroundings: { [drawing] in Surroundings(of: drawing, on: lines.aligned(to: drawing)) },
      secondOpinion: { [drawing] in
        SecondOpinion(on: value, drawnAs: drawing, on: lines, zbar: zbar, isDoubtful: $0)
      })
    let read = Read(barcode: value, evidence: .redrawing(evidence))
    return (read, origin + drawing.symbol.start * stride, origin + drawing.symbol.end * stride)
  }

  /// Whether one character's nearest rival passes the check too. A UPC-E's last digit says where its zeros go, so
  /// one time in ten another leaves the check digit as it is.
  private static func isCheckBlind(in drawing: Redrawing) -> Bool {
    guard drawing.symbol.symbology.safeguards.hasUncheckedDigit else { return false }
    let rivals = Rivals(in: drawing)
    return drawing.symbol.glyphs.indices.contains { glyph in
      guard let rival = rivals.nearest(toGlyph: glyph) else { return false }
      var other = drawing.symbol
      other.glyphs[glyph].value = rival.value
      return (try? other.spelled()) != nil
    }
  }

  /// Refines the drawing until no rival beats a character, and gives each one's lead. The check character plays no
  /// part in this, since correcting towards it would spend the only check there is.
  private func settle(_ drawing: inout Redrawing) throws(Miss) -> [Float?] {
    let glyphs = drawing.symbol.glyphs.indices
    let uncorrected = drawing.allowance == .none ? Self.fewestRounds.sharp : Self.fewestRounds.allowance
    let fewest = drawing.symbol.isFromPlainEdges ? uncorrected : max(uncorrected, Self.fewestRounds.blurred)
    let work = drawing.residual.count * Self.workPerSample
    for round in 1...fewest + Self.spareRounds {
      drawing.refine()
      pyramid.meter.charge(work)
      let typical = glyphs.map(drawing.misfit).sorted()[glyphs.count / 2]
      let hopeless = round == 1 ? Self.hopelessMisfit.first : Self.hopelessMisfit.later
      guard typical < hopeless * drawing.signal else { break }
      guard round >= uncorrected else { continue }
      let rivals = glyphs.map(Rivals(in: drawing).nearest)
      let better = glyphs.compactMap { glyph in
        rivals[glyph].flatMap { $0.disadvantage < 0 ? (glyph: glyph, value: $0.value) : nil }
      }
      drawing.replace(better)
      guard better.isEmpty, round >= fewest else { continue }
      let trials = ConfusableRuns(in: drawing).trials
      pyramid.meter.charge(trials.count * ConfusableRuns.rounds * work)
      if let best = trials.min(by: { $0.disadvantage < $1.disadvantage }), best.disadvantage < 0 {
        drawing = best.drawing
        continue
      }
      // A run is one rival to the whole value. The verifier adds up two digits, so each bears half.
      return glyphs.map { glyph in
        let shares = trials.filter { $0.glyphs.contains(glyph) }.map { $0.disadvantage / 2 }
        return rivals[glyph].map { shares.reduce($0.disadvantage, min) }
      }
    }
    throw Miss(.noStartPattern)
  }
}
