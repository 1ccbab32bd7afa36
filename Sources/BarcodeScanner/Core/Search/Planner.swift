import BarcodeModel

/// Chooses the next attempt on a candidate from what the earlier ones saw. Each family of symbols has a table
/// in its own folder, in which the cheapest and likeliest attempts come first.
enum Planner {
  /// What is known about a candidate.
  struct Clues {
    let candidate: Candidate
    let misses: [Miss]

    func saw(_ reason: Miss.Reason) -> Bool { misses.contains { $0.reason == reason } }

    var sawSymbol: Bool { misses.contains(where: \.showsSymbol) }

    var sawGrid: Bool { sawSymbol || saw(.noFixedPattern) }
  }

  /// A row of the table: the attempt that it gives for these clues, or nil if it does not apply.
  typealias Rule = @Sendable (Clues) -> Attempt?

  /// The first attempt in the table that applies and has not been made. Nil when there is none left.
  static func plan(_ candidate: Candidate, made: [Attempt], misses: [Miss]) -> Attempt? {
    let clues = Clues(candidate: candidate, misses: misses)
    // What was read in full and then turned down would only be turned down again.
    if misses.evidence == .unwanted { return nil }
    for rule in made.isEmpty ? table(for: candidate) + rows : rows + table(for: candidate) {
      if let attempt = rule(clues), !made.contains(attempt), candidate.formats.overlaps(attempt.formats) {
        return attempt
      }
    }
    return nil
  }

  private static func table(for candidate: Candidate) -> [Rule] {
    switch candidate.kind {
    case .linear: linear
    case .stacked: stacked
    case .matrix, .mottled: candidate.isCrowd ? [] : matrix
    }
  }

  static func always(_ attempt: Attempt) -> Rule { { _ in attempt } }

  static func when(_ applies: @escaping @Sendable (Clues) -> Bool, _ attempt: Attempt) -> Rule {
    { applies($0) ? attempt : nil }
  }
}

extension Attempt {
  /// The formats that it can lead to.
  fileprivate var formats: FormatSet {
    switch self {
    case .bars(.dataBarRows): .dataBars
    case .bars: .linear
    case .grid, .outline, .evenGrid, .bentGrid, .measurePose, .restored: .matrix
    case .pdf417: FormatSet(only: .pdf417)
    case .microPDF417: FormatSet(only: .microPDF417)
    case .maxiCode: FormatSet(only: .maxiCode)
    }
  }
}
