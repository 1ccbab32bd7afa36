import BarcodeModel
import Symbologies

/// Reads MicroPDF417. It has no start pattern, so it is found by its sides and the row addresses along them.
final class MicroPDF417Reader {
  /// A guess at which side is the left, and at how many columns there are.
  private struct Guess {
    let columns: Int
    let addresses: Column
    let sampler: RowSampler
    let misfit: Float
    let contrast: Float
  }

  /// The real module, as a multiple of the detector's.
  private static let modules: ClosedRange<Float> = 0.55...1.5
  private static let mostMisfit: Float = 0.19
  /// As a share of the contrast in the middle. A line with less lies outside the symbol.
  private static let leastContrast: Float = 0.5
  private static let mostGuesses: Int = 2
  private static let mostVariants: Int = 2
  /// Addresses are read on lines this many modules apart, so that no row is missed.
  private static let addressSpacing: Float = 0.5
  private static let mostAddressLines: Float = 300
  /// How far to look for more rows beyond the lines that found the sides, as a share of their extent.
  private static let overshoot: Float = 0.6

  private let matchers: PatternMatchers
  private let anyAddress: PatternChoice = PatternChoice(anyOf: .sideAddresses)

  init(matchers: PatternMatchers = PatternMatchers()) { self.matchers = matchers }

  func read(_ candidate: Candidate, in scene: Scene, _ treatment: Treatment) throws(Miss) -> Yield {
    var guesses: [Guess] = []
    for (across, down, module) in candidate.rowDirections {
      for sides in SideFinder.sides(
        around: candidate.box.centre, across: across, down: down, module: module, in: scene.pyramid)
      {
        guesses += self.guesses(between: sides, module: module, in: scene.pyramid)
      }
    }
    var miss = Miss(.noGuardPattern)
    for guess in guesses.sorted(by: { $0.misfit < $1.misfit }).prefix(Self.mostGuesses) {
      do {
        let barcode = try read(guess, evensLight: treatment.isEvened)
        return Yield(symbols: [try scene.verifier.verify(Read(barcode: barcode, evidence: .errorCorrection))])
      } catch {
        miss.keepFurthest(error)
      }
    }
    throw miss
  }

  /// Those under which both sides show row addresses.
  private func guesses(between sides: SideFinder.Sides, module: Float, in pyramid: Pyramid) -> [Guess] {
    let middle = sides.lines[sides.lines.count / 2]
    let length = middle.across.length
    let reversed = sides.lines.map { Span(left: $0.right, right: $0.left) }
    var guesses: [Guess] = []
    for (index, width) in MicroPDF417.widths.enumerated()
    where Self.modules.contains(length / Float(width) / module) {
      let sampler = RowSampler(in: pyramid, around: middle, modules: width, isInverted: sides.isInverted)
      let fitter = ColumnFitter(sampler: sampler, matchers: matchers)
      /// The column of addresses that begins this many modules from the left.
      func addresses(of lines: [Span], at start: Int) -> (column: Column, misfit: Float, contrast: Float) {
        let end = start + MicroPDF417.addressModules
        let spans = lines.map {
          $0.slid(left: Float(start) / Float(width), right: Float(end - width) / Float(width))
        }
        let column = Column(spans: spans, modules: MicroPDF417.addressModules)
        let profiles = sampler.profiles(ofLines: column)
        let misfit = FittedColumn.typical(
          profiles.map { fitter.match($0, anyAddress, optics: .usual).misfit })
        return (column, misfit, profiles[profiles.count / 2].contrast)
      }
      for lines in [sides.lines, reversed] {
        let left = addresses(of: lines, at: 0)
        guard left.misfit < Self.mostMisfit else { continue }
        let right = addresses(of: lines, at: width - MicroPDF417.addressModules - 1)
        guard right.misfit < 2 * Self.mostMisfit else { continue }
        let misfit = left.misfit + right.misfit
        guesses.append(
          Guess(
            columns: index + 1, addresses: left.column, sampler: sampler, misfit: misfit,
            contrast: left.contrast))
      }
    }
    return guesses
  }

  private func read(_ guess: Guess, evensLight: Bool) throws(Miss) -> Barcode {
    var sampler = guess.sampler
    sampler.evensLight = evensLight
    let fitter = ColumnFitter(sampler: sampler, matchers: matchers)
    let aligner = RowAligner(sampler: sampler)
    guard let slanted = aligner.slanted(guess.addresses, about: .left, contrast: guess.contrast) else {
      throw Miss(.noGuardPattern)
    }
    // An address is too narrow to measure the module by, so the fit gives only the optics.
    let optics = fitter.fit(slanted, optics: .usual, isByRows: false) { _ in anyAddress }.optics

    let extent = Float(slanted.spans.count - 1)
    let margin = extent * Self.overshoot
    let step = max(
      Self.addressSpacing * slanted.module / slanted.pitch, (extent + 2 * margin) / Self.mostAddressLines)
    guard step < extent else { throw Miss(.noGuardPattern) }
    let dense = slanted.resampled(at: Array(stride(from: -margin, through: extent + margin, by: step)))
    let matches = sampler.profiles(ofLines: dense).map { profile -> PatternMatcher.Match? in
      // Blur carries a faint copy of the first and the last row beyond the symbol.
      profile.contrast > Self.leastContrast * guess.contrast
        ? fitter.match(profile, anyAddress, optics: optics) : nil
    }
    guard let numbering = RowNumbering(matches, row: { $0 }) else { throw Miss(.noGuardPattern) }

    var miss = Miss(.noGuardPattern)
    for variant in Self.variants(columns: guess.columns, showing: numbering.runs) {
      let rows = dense.resampled(at: numbering.lines(ofRows: variant.addresses))
      var addresses = fitter.fit(rows, optics: optics, isByRows: true) {
        PatternChoice(only: variant.addresses.lowerBound + $0, of: .sideAddresses)
      }
      guard addresses.misfit < Self.mostMisfit else { continue }
      addresses.column = rows
      do {
        return try read(variant, from: addresses, fitter)
      } catch {
        miss.keepFurthest(error)
      }
    }
    throw miss
  }

  /// Those whose addresses are most nearly the ones that were seen, if that is at least half of them.
  private static func variants(columns: Int, showing runs: [RowNumbering.Run]) -> [MicroPDF417.Variant] {
    let seen = Set(runs.map(\.row))
    func differences(_ variant: MicroPDF417.Variant) -> Int {
      seen.symmetricDifference(variant.addresses).count
    }
    let likely = MicroPDF417.variants.filter {
      $0.columns == columns && 2 * seen.intersection($0.addresses).count >= $0.addresses.count
    }
    return Array(likely.sorted { differences($0) < differences($1) }.prefix(mostVariants))
  }

  private func read(_ variant: MicroPDF417.Variant, from addresses: FittedColumn, _ fitter: ColumnFitter)
    throws(Miss) -> Barcode
  {
    var walk = ColumnWalk(from: addresses, towards: .right, fitter: fitter)
    var sheet = CodewordSheet(rows: variant.addresses.count, columns: variant.columns)
    for column in 0..<variant.columns {
      if column == variant.centreColumn {
        _ = walk.step { PatternChoice(only: variant.centreAddress(inRow: $0), of: .centreAddresses) }
      }
      let data = walk.step { PatternChoice(codewordInRow: variant.addresses.lowerBound + $0) }
      sheet.enter(data.matches, inColumn: column)
    }
    let payload = try Miss.translating { () throws(PDF417.Failure) in
      try MicroPDF417.decode(sheet.codewords, as: variant)
    }
    _ = walk.step { PatternChoice(only: variant.rightAddress(inRow: $0), of: .sideAddresses) }
    let lastBar = walk.last.column.neighbour(on: .right, modules: 1)
    return Barcode(payload, corners: Quad(leftmost: addresses.column, rightmost: lastBar))
  }
}
