import BarcodeModel

/// The leads that have not read, and the order in which to work on them.
///
/// In video it lasts from frame to frame. A place that is detected again goes on where it left off, so
/// costly attempts are spread over frames, and clutter that never reads is left alone most of the time.
struct Agenda {
  typealias Place = Int

  private struct Entry {
    var lead: Lead
    var lastSeen: Int
    var isClosed: Bool = false
    /// How often every attempt on it has failed.
    var rounds: Int = 0
    /// The frame from which it may be worked on.
    var due: Int = 0
    /// How many of its misses are those of earlier frames.
    var oldMisses: Int = 0
    /// Whether the rest of this round's attempts have been refused it.
    var isCutShort: Bool = false
  }

  /// Frames after which a place that has not been detected again is forgotten.
  private static let memory: Int = 30
  /// Frames to leave clutter alone after each round of attempts, and the most that any lead is left.
  private static let rest: (perRound: Int, longest: Int) = (24, 96)
  /// Noise gives a likely symbol a new chance in every frame, so its rest grows by a frame only after
  /// this many rounds.
  private static let roundsPerFrameOfRest: Int = 4

  /// A lead whose priority has fallen below this share is filed again.
  private static let staleShare: Float = 0.8

  private var entries: [Entry] = []
  private var index: SpatialIndex = SpatialIndex()
  private var queue: PriorityQueue<Place> = PriorityQueue()
  private var frame: Int = 0
  var accounts: Accounts = Accounts()

  subscript(place: Place) -> Lead {
    get { entries[place].lead }
    set { entries[place].lead = newValue }
  }

  /// What this frame has tried in vain.
  var tried: [Lead] {
    entries.filter { !$0.isClosed && $0.lead.misses.count > $0.oldMisses }.map { entry in
      var lead = entry.lead
      lead.misses.removeFirst(entry.oldMisses)
      return lead
    }
  }

  /// Adds a lead that needs no check for being known.
  mutating func add(_ lead: Lead) -> Place {
    entries.append(Entry(lead: lead, lastSeen: frame))
    index.insert(entries.count - 1, at: lead.candidate.box.centre)
    return entries.count - 1
  }

  /// The place of a detected candidate, or nil if this frame has seen it already or it is resting.
  mutating func admit(_ candidate: Candidate) -> Place? {
    let nearby = index.items(near: candidate.box.centre)
    guard let known = nearby.first(where: { entries[$0].lead.candidate.repeats(candidate) }) else {
      return add(Lead(candidate))
    }
    guard entries[known].lastSeen != frame else { return nil }
    entries[known].lead.candidate = candidate
    entries[known].lastSeen = frame
    return entries[known].due <= frame ? known : nil
  }

  mutating func schedule(_ place: Place) { queue.insert(place, priority: priority(of: place)) }

  /// A lead's priority falls while its like fails, so it is checked again when its turn comes.
  mutating func takeBest() -> Place? {
    while let (place, filed) = queue.removeBest() {
      if !accounts.affords(entries[place].lead) {
        entries[place].isCutShort = true
      } else if priority(of: place) >= filed * Self.staleShare {
        return place
      } else {
        schedule(place)
      }
    }
    return nil
  }

  private func priority(of place: Place) -> Float {
    entries[place].lead.priority * accounts.standing(of: entries[place].lead)
  }

  mutating func close(_ place: Place) { entries[place].isClosed = true }

  /// Carries the leads over. Where the picture has changed, what failed before may work now.
  mutating func beginFrame(changes: ChangeDetector) {
    let waiting = Set(queue.elements)
    let previous = entries
    entries = []
    index = SpatialIndex()
    queue = PriorityQueue()
    frame += 1
    accounts.beginFrame(isIdle: changes.isIdle)
    for (place, var entry) in previous.enumerated() {
      let candidate = entry.lead.candidate
      guard !entry.isClosed, candidate.source.isDetector, frame - entry.lastSeen <= Self.memory else {
        continue
      }
      let isChanged = changes.hasChanged(within: candidate.box)
      if waiting.contains(place) { entry.lead.framesWaited += 1 }
      if entry.isCutShort || entry.lead.nextAttempt == nil { beginRound(&entry) }
      if isChanged { entry.due = min(entry.due, frame + Self.roundsPerFrameOfRest) }
      // Where nothing has moved, a lead stays good without being detected again.
      let isCurrent = !isChanged && entry.due <= frame
      entry.oldMisses = entry.lead.misses.count
      entries.append(entry)
      index.insert(entries.count - 1, at: candidate.box.centre)
      if isCurrent { schedule(entries.count - 1) }
    }
  }

  private func beginRound(_ entry: inout Entry) {
    entry.rounds += 1
    let rest =
      entry.lead.isPromising ? entry.rounds / Self.roundsPerFrameOfRest : entry.rounds * Self.rest.perRound
    entry.due = frame + min(rest, Self.rest.longest)
    entry.lead = Lead(entry.lead.candidate)
    entry.isCutShort = false
  }
}
