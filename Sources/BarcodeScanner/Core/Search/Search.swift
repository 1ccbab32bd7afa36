import BarcodeModel

/// The search of one picture or frame: it runs detectors, and spends its budget on the best leads.
struct Search {
  /// The share of what is left that one detector's candidates may use for their first attempts. The
  /// rest is kept for the other detectors, however much clutter this one finds.
  private static let firstLookShare: Float = 0.3
  /// Look-alikes of what has failed so often wait for their turn instead.
  private static let leastStanding: Float = 0.7
  /// A symbol that fills less of its candidate than this may have had company.
  private static let soleShare: Float = 0.35

  private let pyramid: Pyramid
  private let request: ScanRequest
  private let workspace: Workspace
  private var budget: Budget

  private(set) var findings: Findings = Findings()
  private(set) var agenda: Agenda
  /// Boxes in which something was read and more may lie.
  private var sharedAreas: [Quad] = []

  /// `agenda` holds what earlier frames left, and is empty for a picture.
  init(in pyramid: Pyramid, for request: ScanRequest, budget: Budget, agenda: Agenda, workspace: Workspace) {
    self.pyramid = pyramid
    self.request = request
    self.budget = budget
    self.agenda = agenda
    self.workspace = workspace
  }

  /// Makes the first attempt on each lead, whatever is left of the budget.
  mutating func follow(_ leads: [Lead]) {
    for lead in leads { advance(agenda.add(lead)) }
  }

  /// Takes symbols that another search has read, so that this one spends nothing on them.
  mutating func adopt(_ others: [Findings.Finding]) {
    for finding in others { _ = findings.add(finding) }
  }

  /// Runs the passes, and then works through the leads until none is left or the budget is spent. Its reserve
  /// then goes to those that failed only in error correction.
  mutating func run(_ passes: [Pass]) {
    let textures = passes.flatMap { run($0) }.filter { $0.source == .texture }
    // On a sheet, the symbols that no fixed pattern has given away are still a part of its texture.
    let centres = findings.barcodes.map(\.corners.centre)
    sharedAreas += textures.map(\.box).filter { centres.count(where: $0.contains) > 1 }
    while !budget.isSpent {
      if !sharedAreas.isEmpty {
        searchSharedAreas()
      } else if let best = agenda.takeBest() {
        retry(best)
      } else {
        return
      }
    }
    budget.drawOnReserve()
    while !budget.isSpent, let best = agenda.takeBest() {
      if agenda[best].misses.contains(where: { $0.reason == .errorCorrection }) { advance(best) }
    }
  }

  /// Every candidate gets its cheapest attempt at once, since one read disposes of all that overlap it.
  private mutating func run(_ pass: Pass) -> [Candidate] {
    let candidates = workspace.detect(pass, in: pyramid, for: request, known: findings)
    let reserve = Int(Float(budget.remaining) * (1 - Self.firstLookShare))
    for candidate in candidates.sorted(by: { $0.score > $1.score }) where !findings.covers(candidate) {
      guard let place = agenda.admit(candidate) else { continue }
      let isFresh =
        agenda[place].made.isEmpty && agenda.accounts.standing(of: agenda[place]) > Self.leastStanding
      if isFresh, budget.remaining > max(reserve, 0) {
        advance(place)
      } else {
        agenda.schedule(place)
      }
    }
    return candidates
  }

  /// Symbols that lie close together make one candidate. Once some are read, the others stand apart.
  private mutating func searchSharedAreas() {
    let areas = sharedAreas
    sharedAreas = []
    for level in pyramid.levels.indices {
      let before = pyramid.meter.total
      _ = run(Pass(detector: .texture, level: level, areas: areas))
      budget.spend(min(pyramid.meter.total - before, pyramid.levels[level].size.area))
    }
  }

  private mutating func retry(_ place: Agenda.Place) {
    let lead = agenda[place]
    guard let attempt = lead.nextAttempt else { return }
    // Where another symbol has read as it is, what only a network could read is seldom one.
    let isLongShot = lead.isLongShot || (attempt.usesNetwork && !lead.isLikelySymbol)
    guard isLongShot, !findings.all.isEmpty else { return advance(place) }
    guard budget.allows(longShot: attempt) else { return }
    let before = pyramid.meter.total
    advance(place)
    budget.noteLongShot(costing: pyramid.meter.total - before)
  }

  /// Makes a lead's next attempt, and puts it back on the agenda if that failed.
  private mutating func advance(_ place: Agenda.Place) {
    let lead = agenda[place]
    guard !findings.covers(lead.candidate), let attempt = lead.nextAttempt else { return }
    let before = pyramid.meter.total
    var newSymbols: [VerifiedSymbol] = []
    do {
      let yield = try workspace.make(attempt, on: lead, in: pyramid, for: request)
      newSymbols = yield.symbols.filter {
        findings.add(
          .init(barcode: $0.barcode, outline: $0.outline, candidate: lead.candidate, attempt: attempt))
      }
      agenda[place].record(attempt, miss: nil)
      if yield.symbols.isEmpty { agenda.schedule(place) }
      for candidate in yield.candidates {
        if let further = agenda.admit(candidate) { agenda.schedule(further) }
      }
    } catch {
      agenda[place].record(attempt, miss: error)
      agenda.schedule(place)
    }
    if newSymbols.isEmpty {
      budget.spend(pyramid.meter.total - before)
      agenda.accounts.charge(pyramid.meter.total - before, to: lead.candidate)
    } else {
      noteSuccess(of: attempt, at: place, symbols: newSymbols)
    }
  }

  private mutating func noteSuccess(of attempt: Attempt, at place: Agenda.Place, symbols: [VerifiedSymbol]) {
    let candidate = agenda[place].candidate
    agenda.close(place)
    agenda.accounts.clear(candidate)
    guard candidate.source != .track else { return }
    budget.reward(reads: symbols.count, by: attempt)
    let explained = symbols.reduce(0) { $0 + $1.barcode.corners.area }
    if candidate.source == .texture, explained < Self.soleShare * candidate.box.area {
      sharedAreas.append(candidate.box)
    }
  }
}
