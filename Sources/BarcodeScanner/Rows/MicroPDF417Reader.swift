import BarcodeModel
import Symbologies

/// Reads MicroPDF417. It has no start pattern, so it is found by its sides and the row addresses along them.
final class MicroPDF417Reader {
  /// A guess at which side is the left, and at the layout.
  private struct Guess {
    /// The sizes that have this layout.
    let variants: [MicroPDF417.Variant]
    /// The side that is read first, and its column.
    let side: Side
    let addresses: Column
    let sampler: RowSampler
    var misfit: Float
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

  /// The sizes that have one width in modules, and so one layout.
  private typealias Family = (key: Int, value: [MicroPDF417.Variant])

  private static let plain: [Family] = families(of: MicroPDF417.variants)
  private static let withCompositeA: [Family] = families(
    of: MicroPDF417.variants + MicroPDF417.compositeAVariants)

  private static func families(of variants: [MicroPDF417.Variant]) -> [Family] {
    Dictionary(grouping: variants, by: \.layout.modules).sorted { $0.key < $1.key }
  }

  private let matchers: PatternMatchers
  private let anyAddress: PatternChoice = PatternChoice(anyOf: .sideAddresses)

  init(matchers: PatternMatchers = PatternMatchers()) { self.matchers = matchers }

  func read(_ candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    let families = candidate.formats.has(.gs1Composite) ? Self.withCompositeA : Self.plain
    var guesses: [Guess] = []
    for (across, down, module) in candidate.rowDirections {
      for sides in SideFinder.sides(
        around: candidate.box.centre, across: across, down: down, module: module, in: scene.pyramid)
      {
        guesses += self.guesses(among: families, between: sides, module: module, in: scene.pyramid)
      }
    }
    var miss = Miss(.noGuardPattern)
    for guess in guesses.sorted(by: { $0.misfit < $1.misfit }).prefix(Self.mostGuesses) {
      do {
        return Yield(symbols: [try scene.verifier.verify(corrected: read(guess))])
      } catch {
        miss.keepFurthest(error)
      }
    }
    throw miss
  }

  /// Those under which addresses show where the layout has them.
  private func guesses(
    among families: [Family], between sides: SideFinder.Sides, module: Float, in pyramid: Pyramid
  ) -> [Guess] {
    let middle = sides.lines[sides.lines.count / 2]
    let reversed = sides.lines.map { Span(left: $0.right, right: $0.left) }
    var guesses: [Guess] = []
    for (width, variants) in families {
      let layout = variants[0].layout
      guard Self.modules.contains(middle.across.length / Float(width) / module) else { continue }
      let sampler = RowSampler(in: pyramid, around: middle, modules: width, isInverted: sides.isInverted)
      let fitter = ColumnFitter(sampler: sampler, matchers: matchers)
      func guess(on side: Side, of lines: [Span]) -> Guess {
        // The right addresses are followed by one more bar.
        let start = side == .left ? 0 : width - MicroPDF417.addressModules - 1
        let move =
          Displacement(Float(start), Float(start + MicroPDF417.addressModules - width), 0) / Float(width)
        let column = Column(spans: lines.map { $0.displaced(by: move) }, modules: MicroPDF417.addressModules)
        let profiles = sampler.profiles(ofLines: column)
        let misfit = FittedColumn.typical(
          profiles.map { fitter.match($0, anyAddress, optics: .usual).misfit })
        return Guess(
          variants: variants, side: side, addresses: column, sampler: sampler, misfit: misfit,
          contrast: profiles[profiles.count / 2].contrast)
      }
      for lines in [sides.lines, reversed] {
        // Blur leaves little of the last bar, so the left side is the surer one where it has addresses.
        let right = guess(on: .right, of: lines)
        guard right.misfit < 2 * Self.mostMisfit else { continue }
        var first = layout.hasLeftAddresses ? guess(on: .left, of: lines) : right
        guard first.misfit < Self.mostMisfit else { continue }
        first.misfit += right.misfit
        guesses.append(first)
      }
    }
    return guesses
  }

  private func read(_ guess: Guess) throws(Miss) -> Barcode {
    let sampler = guess.sampler
    let fitter = ColumnFitter(sampler: sampler, matchers: matchers)
    let aligner = RowAligner(sampler: sampler)
    guard let slanted = aligner.slanted(guess.addresses, about: guess.side, contrast: guess.contrast) else {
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
    for (variant, numbers) in Self.variants(of: guess, showing: numbering.runs) {
      let rows = dense.resampled(at: numbering.lines(ofRows: numbers))
      var addresses = fitter.fit(rows, optics: optics, isByRows: true) {
        PatternChoice(only: numbers.lowerBound + $0, of: .sideAddresses)
      }
      guard addresses.misfit < Self.mostMisfit else { continue }
      addresses.column = rows
      do {
        return try read(variant, from: addresses, on: guess.side, fitter)
      } catch {
        miss.keepFurthest(error)
      }
    }
    throw miss
  }

  /// Those whose addresses are most nearly the ones that were seen, if that is at least half of them.
  private static func variants(of guess: Guess, showing runs: [RowNumbering.Run]) -> [(
    variant: MicroPDF417.Variant, addresses: Range<Int>
  )] {
    let seen = Set(runs.map(\.row))
    let all = guess.variants.map { variant in
      let first = variant.address(inRow: 0, turns: guess.side == .left ? 0 : 2)
      return (variant: variant, addresses: first..<first + variant.addresses.count)
    }
    let likely = all.filter { 2 * seen.intersection($0.addresses).count >= $0.addresses.count }
    let ranked = likely.sorted {
      seen.symmetricDifference($0.addresses).count < seen.symmetricDifference($1.addresses).count
    }
    return Array(ranked.prefix(mostVariants))
  }

  private func read(
    _ variant: MicroPDF417.Variant, from addresses: FittedColumn, on side: Side, _ fitter: ColumnFitter
  )
    throws(Miss) -> Barcode
  {
    var walk = ColumnWalk(from: addresses, towards: side.opposite, fitter: fitter)
    var sheet = CodewordSheet(rows: variant.addresses.count, columns: variant.layout.columns)
    let parts = side == .left ? variant.layout.parts : variant.layout.parts.reversed()
    for part in parts.dropFirst() {
      let fitted = walk.step { row in
        switch part {
        case .sideAddresses(let turns):
          PatternChoice(only: variant.address(inRow: row, turns: turns), of: .sideAddresses)
        case .centreAddresses:
          PatternChoice(only: variant.address(inRow: row, turns: 1), of: .centreAddresses)
        case .data: PatternChoice(codewordInRow: variant.addresses.lowerBound + row)
        }
      }
      if case .data(let column) = part { sheet.enter(fitted.matches, inColumn: column) }
    }
    let payload = try Miss.translating { () throws(PDF417.Failure) in
      try MicroPDF417.decode(sheet.codewords, as: variant)
    }
    let left = side == .left ? addresses : walk.last
    let right = side == .left ? walk.last : addresses
    let lastBar = right.column.neighbour(on: .right, modules: 1)
    return Barcode(payload, corners: Quad(leftmost: left.column, rightmost: lastBar))
  }
}
