import Pixels
import Symbologies
import TestSupport
import Testing

@testable import BarcodeScanner

func withPyramid<Result>(of image: Image, _ body: (Pyramid) throws -> Result) throws -> Result {
  try image.withView { view in
    let pyramid = Pyramid()
    pyramid.build(from: view)
    return try body(pyramid)
  }
}

private let anything = ScanRequest(BarcodeFilter(), in: PixelSize(width: 1, height: 1))

@Suite struct DetectTests {
  private func detect(_ detector: Pass.Detector, in image: Image) throws -> [Candidate] {
    try withPyramid(of: image) {
      Workspace().detect(Pass(detector: detector, level: 0), in: $0, for: anything, known: Findings())
    }
  }

  @Test(arguments: [(BarcodeFormat.qr, Candidate.Kind.matrix), (.pdf417, .stacked), (.ean13, .linear)])
  func textureGivesTheKindThePlaceAndTheModule(format: BarcodeFormat, kind: Candidate.Kind) throws {
    let picture = Shot(module: 4, degrees: 20).take(try Sample.of(format).draw(module: Shot.fine))
    let candidate = try #require(try detect(.texture, in: picture).first { $0.kind == kind })
    #expect(candidate.box.contains(Point(Float(picture.size.width), Float(picture.size.height)) / 2))
    #expect((2.8...5.2).contains(candidate.module.x))
  }

  @Test(
    arguments: [
      ("QRCODE", "--vers=4", 33, 33), ("DATAMATRIX", "--vers=5", 18, 18), ("DATAMATRIX", "--vers=28", 36, 12),
    ], [false, true])
  func structureGivesTheExactSizeAndPolarity(
    symbol: (symbology: String, version: String, columns: Int, rows: Int), isInverted: Bool
  ) throws {
    var shot = Shot(module: 4, degrees: 110)
    if isInverted { swap(&shot.ink, &shot.paper) }
    let picture = shot.take(
      try Zint.draw(symbol.symbology, "tube 417", module: Shot.fine, options: [symbol.version]))
    let outline = try #require(try detect(.structure, in: picture).max { $0.score < $1.score }?.outline)
    #expect(outline.shape.columns == symbol.columns && outline.shape.rows == symbol.rows)
    #expect(outline.isInverted == isInverted && abs(outline.corners.angle - 110) <= 3)
  }

  @Test func everySymbolOfARowReads() throws {
    let symbol = try Zint.draw("DATAMATRIX", "tube 417", options: ["--square"])
    #expect(scan(.sheet(width: 400, height: 200, with: [20, 120, 220].map { (symbol, $0, 70) })).count == 3)
  }

  @Test func evenStripesAreNoCandidate() throws {
    var stripes = try Bars("CODE128", "A")
    stripes.line = (0..<1500).map { $0 / 15 % 2 == 0 ? 0 : 255 }
    #expect(try detect(.texture, in: Shot().take(stripes.label())).isEmpty)
  }
}

@Suite struct SampleTests {
  @Test func theLatticeFindsThePitchFromARoughGuess() throws {
    let picture = Shot(module: 4.4, degrees: 0).take(try Sample.of(.qr).draw(module: Shot.fine))
    let mesh = try picture.withView { try Lattice().fit($0, expected: 4, meter: WorkMeter()) }
    #expect(abs(mesh.pitch.x - 4.4) < 0.1 && abs(mesh.pitch.y - 4.4) < 0.1)
  }

  @Test func noiseHasNoLattice() throws {
    var random = SeededGenerator(seed: 2)
    let noise = try Image(
      size: PixelSize(width: 120, height: 120), format: .gray, pixels: random.bytes(120 * 120))
    let miss = #expect(throws: Miss.self) {
      try noise.withView { try Lattice().fit($0, expected: 4, meter: WorkMeter()) }
    }
    #expect(miss?.reason == .noGrid)
  }

  @Test func edgesArePlacedBetweenSamples() {
    let levels: [Float] = [200, 200, 200, 150, 0, 0, 0, 50, 200, 200, 200]
    let edges = levels.withUnsafeBufferPointer { Edges(in: $0, swing: 20) }
    #expect(edges.startsFalling && edges.count == 2)
    #expect(abs(edges.positions[0] - 3.8) < 0.1 && abs(edges.positions[1] - 7.8) < 0.1)
  }
}

@Suite struct DecodeTests {
  private func values(_ bars: Bars, backwards: Bool = false) -> [String] {
    let margin = [UInt8](repeating: 255, count: 150)
    let levels = (margin + bars.line + margin).map { Float($0) }
    let edges = (backwards ? levels.reversed() : levels).withUnsafeBufferPointer { Edges(in: $0, swing: 50) }
    return LinearParser.proposals(in: edges, of: LinearParser.symbologies).compactMap {
      try? $0.spelled().text
    }
  }

  private static let ascii = (1...127).map { String(Unicode.Scalar(UInt8($0))) }

  @Test(arguments: ["CODE128", "CODE93"]) func everyASCIICharacterIsDecoded(symbology: String) throws {
    for start in stride(from: 0, to: Self.ascii.count, by: 16) {
      let text = Self.ascii.dropFirst(start).prefix(16).joined()
      #expect(values(try Bars(symbology, text)) == [text])
    }
  }

  @Test(arguments: [
    ("CODE39", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%"), ("C25INTER", "01234567891032547698"),
    ("CODE128", "0096979899" + "5051525354"), ("CODE128", "ÄÖÜäöüß and é"),
  ]) func aWholeAlphabetIsDecodedInBothDirections(symbology: String, text: String) throws {
    let bars = try Bars(symbology, text)
    #expect(values(bars) == [text] && values(bars, backwards: true) == [text])
  }

  @Test(arguments: ["AB", "CD"]) func codabarDropsItsStartAndStop(ends: String) throws {
    let text = "0123456789-$:/.+"
    let bars = try Bars("CODABAR", "\(ends.prefix(1))\(text)\(ends.suffix(1))")
    // It is proposed in both its proportions, and redrawing tells which was printed.
    #expect(values(bars) == [text, text])
  }

  @Test func everyFirstDigitOfAnEAN13IsDecoded() throws {
    for first in 1...9 {
      #expect(values(try Bars("EANX", "\(first)01234567896")) == [checked("\(first)01234567896")])
    }
  }

  @Test func aWrongCheckDigitIsAMiss() {
    let miss = #expect(throws: Miss.self) { try EAN8().spell([0, 9, 6, 3, 8, 0, 5, 0, 7, 5, 0]) }
    #expect(miss?.reason == .checkCharacter)
  }

  @Test(arguments: [BarcodeFormat.qr, .microQR, .rMQR, .dataMatrix]) func aSymbolIsPlacedByItsFixedPatterns(
    format: BarcodeFormat
  ) throws {
    let symbol = try Sample.of(format).draw(module: 2)
    let size = SIMD2(symbol.size.width / 2, symbol.size.height / 2)
    let confidences = Plane<Float>(columns: size.x + 12, rows: size.y + 9) { x, y in
      let at = SIMD2(x - 7, y - 4)
      return all(at .>= 0) && all(at .< size) && symbol[2 * at.x, 2 * at.y][0] < 128 ? 1 : -1
    }
    let placement = try #require(
      PatternSearch(in: confidences, patterns: FixedPatterns()).placements(of: .matrix).first)
    #expect(
      placement.origin == [7, 4] && placement.shape.columns == size.x && placement.shape.rows == size.y)
  }
}

@Suite struct VerifyTests {
  private func verdict(
    _ evidence: Read.Evidence, format: BarcodeFormat = .dataBar, text: String = "123456",
    filter: BarcodeFilter = BarcodeFilter()
  ) -> Miss.Reason? {
    let verifier = Verifier(ScanRequest(filter, in: PixelSize(width: 1, height: 1)), expected: nil)
    do {
      _ = try verifier.verify(
        Read(barcode: Barcode(linear: format, bytes: Array(text.utf8)), evidence: evidence))
      return nil
    } catch {
      return error.reason
    }
  }

  @Test func dataBarNeedsTwoLinesAndOutvotesItsRivals() {
    #expect(verdict(.dataBar(support: 2, rivals: 0)) == nil)
    #expect(verdict(.dataBar(support: 1, rivals: 0)) == .unconfirmed)
    #expect(verdict(.dataBar(support: 3, rivals: 1)) == .unconfirmed)
  }

  @Test func onlyWhatWasAskedForPasses() {
    #expect(verdict(.errorCorrection, format: .qr) == nil)
    #expect(verdict(.errorCorrection, format: .qr, filter: BarcodeFilter(formats: [.aztec])) == .notAskedFor)
    var short = BarcodeFilter()
    short.lengths[.itf] = [4]
    #expect(verdict(.errorCorrection, format: .itf, text: "4821") == .notAskedFor)
    #expect(verdict(.errorCorrection, format: .itf, text: "4821", filter: short) == nil)
  }

  /// A blurred line across an EAN-8, and what its edges spell.
  private func proposal(of bars: Bars) throws -> (LinearSymbol, Profile) {
    let levels = stride(from: 0, to: bars.line.count - 3, by: 4).map {
      bars.line[$0..<$0 + 4].reduce(0) { $0 + Float($1) / 4 }
    }
    let margin = [Float](repeating: 255, count: 30)
    let profile = Profile(
      levels: LineSpread(deviation: 1).applied(to: margin + levels + margin), visible: 8..<levels.count + 52)
    let edges = profile.levels[profile.visible].withUnsafeBufferPointer { Edges(in: $0, swing: 20) }
    var symbol = try #require(LinearParser.proposals(in: edges, of: [EAN8()]).first)
    symbol.boundaries = symbol.boundaries.map { $0 + 8 }
    return (symbol, profile)
  }

  @Test func redrawingMeasuresTheGainAndGivesADisguisedDigitLittleMargin() throws {
    var (symbol, profile) = try proposal(of: Bars("EANX", "9638507").spread(by: 6))
    func redrawn(lastDigit: Int) -> Redrawing {
      symbol.glyphs[8].value = lastDigit
      var drawing = Redrawing(symbol, over: profile)
      // The edges gave a third of the gain, and each round moves only part of the way from there.
      for _ in 0..<16 { drawing.refine() }
      return drawing
    }
    let right = redrawn(lastDigit: 7)
    let disguised = redrawn(lastDigit: 1)
    #expect(abs(right.symbol.gain - 0.6) < 0.15)
    #expect(disguised.misfit(ofGlyph: 8) > 2 * right.misfit(ofGlyph: 8))
    let lead = try #require(Rivals(in: right).nearest(toGlyph: 8)).disadvantage
    let rival = try #require(Rivals(in: disguised).nearest(toGlyph: 8))
    #expect(rival.value == 7)
    #expect(rival.disadvantage < lead / 3)
  }

  @Test func aRunOfThinDigitsThatIsDrawnAsThickOnesIsFoundOut() throws {
    var (symbol, profile) = try proposal(of: Bars("EANX", "9638878"))
    for (glyph, digit) in zip(6...8, [2, 1, 2]) { symbol.glyphs[glyph].value = digit }
    var drawing = Redrawing(symbol, over: profile)
    for _ in 0..<3 { drawing.refine() }

    let best = try #require(ConfusableRuns(in: drawing).trials.min { $0.disadvantage < $1.disadvantage })
    #expect(best.disadvantage < 0)
    #expect(best.drawing.symbol.glyphs[6...8].map(\.value) == [8, 7, 8])
    #expect(ConfusableRuns(in: best.drawing).trials.allSatisfy { $0.disadvantage > 0 })
  }

  @Test func aUPCEsLastDigitIsRedrawnAloneSinceItsCheckMayNotCatchIt() throws {
    let margin = [Float](repeating: 255, count: 30)
    let line = try Bars("UPCE", "0016338").line
    let levels = margin + stride(from: 0, to: line.count, by: 5).map { Float(line[$0]) } + margin
    let edges = levels.withUnsafeBufferPointer { Edges(in: $0, swing: 20) }
    var symbol = try #require(LinearParser.proposals(in: edges, of: [UPCE(system: 0)]).first)
    symbol.glyphs[6].value -= 6
    #expect(try symbol.spelled().text == "00163325")
    let profile = Profile(levels: LineSpread(deviation: 1).applied(to: levels), visible: 8..<levels.count - 8)
    var drawing = Redrawing(symbol, over: profile)
    drawing.refine()
    let best = try #require(ConfusableRuns(in: drawing).trials.min { $0.disadvantage < $1.disadvantage })
    #expect(try best.drawing.symbol.spelled().text == "00163385" && best.disadvantage < 0)
  }

  @Test func aShortCode39MustBeSpelledByPlainEdges() {
    let request = ScanRequest(BarcodeFilter(), in: PixelSize(width: 100, height: 100))
    func isVerified(_ text: String, edgesAgree: Bool) -> Bool {
      let barcode = Barcode(linear: .code39, bytes: Array(text.utf8))
      let evidence = BarEvidence(
        safeguards: Code39().safeguards, fit: BarEvidence.Fit([Float](repeating: 0.1, count: text.count + 2)),
        odds: [300],
        edgesAgree: edgesAgree, module: 2, isBlurPlausible: true,
        surroundings: { preconditionFailure("an expected value's surroundings are known") },
        secondOpinion: { _ in preconditionFailure("an expected value needs no second opinion") })
      let read = Read(barcode: barcode, evidence: .redrawing(evidence))
      return (try? Verifier(request, expected: barcode).verify(read)) != nil
    }
    #expect(isVerified("FV", edgesAgree: true))
    #expect(!isVerified("FV", edgesAgree: false))
    #expect(isVerified("809625", edgesAgree: false))
  }

  @Test func aValueSeenOnlyThroughAnImplausibleBlurOrPatchyLightNeedsHighOdds() throws {
    let barcode = Barcode(linear: .ean13, bytes: Array("4006381333931".utf8))
    let request = ScanRequest(BarcodeFilter(), in: PixelSize(width: 100, height: 100))
    func isVerified(odds: Float, isBlurPlausible: Bool, needsPatchyLight: Bool = false) -> Bool {
      let evidence = BarEvidence(
        safeguards: EAN13().safeguards, fit: BarEvidence.Fit([0.2, 0.2, 0.15]), odds: [odds / 2, odds / 2],
        edgesAgree: false,
        module: 2, isBlurPlausible: isBlurPlausible, needsPatchyLight: needsPatchyLight,
        surroundings: { preconditionFailure("an expected value's surroundings are known") },
        secondOpinion: { _ in preconditionFailure("an expected value needs no second opinion") })
      let read = Read(barcode: barcode, evidence: .redrawing(evidence))
      return (try? Verifier(request, expected: barcode).verify(read)) != nil
    }
    #expect(isVerified(odds: 70, isBlurPlausible: true))
    #expect(!isVerified(odds: 70, isBlurPlausible: false))
    #expect(isVerified(odds: 300, isBlurPlausible: false))
    #expect(!isVerified(odds: 70, isBlurPlausible: true, needsPatchyLight: true))
    #expect(isVerified(odds: 140, isBlurPlausible: true, needsPatchyLight: true))
  }
}

@Suite struct PlanTests {
  private let bars = Candidate(
    kind: .linear, source: .texture, box: Quad(centre: .zero, across: Point(300, 0), down: Point(0, 20)),
    module: Point(3, 3), score: 0.96, formats: .linear)

  private func attempts(on candidate: Candidate, eachMissing miss: Miss) -> [Attempt] {
    var lead = Lead(candidate)
    while let attempt = lead.nextAttempt, lead.made.count < 100 { lead.record(attempt, miss: miss) }
    return lead.made
  }

  @Test func printGetsOneAttemptAndBarsGetMore() {
    #expect(attempts(on: bars, eachMissing: Miss(.noBars)) == [.bars(.plain)])
    #expect(
      attempts(on: bars, eachMissing: Miss(.noStartPattern)).contains(.bars(.restored)))
  }

  @Test(arguments: [Candidate.Kind.linear, .stacked, .matrix, .mottled]) func everyPlanEnds(
    kind: Candidate.Kind
  ) {
    var candidate = bars
    candidate.kind = kind
    candidate.isCompact = true
    candidate.formats = FormatSet(of: BarcodeFormat.allCases)
    for reason in Miss.Reason.allCases {
      let miss = Miss(reason, pose: GridPose(of: candidate))
      #expect((1...20).contains(attempts(on: candidate, eachMissing: miss).count))
    }
  }

  @Test func aLeadThatShowedASymbolGoesBeforeBetterLookingClutter() {
    var agenda = Agenda()
    var symbol = Lead(bars)
    symbol.record(.bars(.plain), miss: Miss(.checkCharacter))
    var clutter = Lead(bars)
    clutter.candidate.score = 1
    let places = [agenda.add(clutter), agenda.add(symbol)]
    for place in places { agenda.schedule(place) }
    #expect([agenda.takeBest(), agenda.takeBest(), agenda.takeBest()] == [places[1], places[0], nil])
  }
}
