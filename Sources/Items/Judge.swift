/// Decides what a newcomer is: a new item, a known one in another place, or no item at all.
struct Judge {
  enum Verdict: Equatable {
    case new
    /// The item at this index.
    case same(as: Int)
    case phantom
    case undecided
  }

  /// A newcomer that has not been read for this many seconds is judged on what is known.
  private static let patience: Double = 0.25
  /// Bars in line with others of their value must be read apart this often, since glare cuts a symbol briefly.
  private static let readsApart: Int = 3
  /// Bars farther from each other than this share of their length are not pieces of one symbol.
  private static let widestCut: Float = 0.5
  /// Another value contests an item's bars if the item was read this many seconds before, or less.
  private static let contestTime: Double = 0.15

  let items: [Item]
  let view: View
  let time: Double

  /// `twins` are the indices of the other items that have the newcomer's value.
  func verdict(on newcomer: Item, doubt: Doubt, twins: [Int]) -> Verdict {
    let isLast = time - newcomer.lastRead.time >= Self.patience
    let mayWait = doubt.reads == 1 && !isLast
    if doubt.reads == 1, let rival = rival(of: newcomer, since: doubt.since) {
      if rival.lastRead.time > doubt.since { return .phantom }
      if mayWait { return .undecided }
    }

    let twins = twins.filter { items[$0].supplements.agree(with: newcomer.supplements) }
    let lost = twins.filter {
      items[$0].motion.course.time < doubt.since && !items[$0].isLookedAwayFrom(in: view)
    }
    let possible = lost.filter { !cannotBe(items[$0], newcomer, from: doubt.origin) }
    // Only a second read shows which way it moves.
    if mayWait, lost.contains(where: { items[$0].wayPast(doubt.origin, in: view, at: time) != nil }) {
      return .undecided
    }
    func distance(_ index: Int) -> Float { items[index].distance(to: newcomer.corners, at: time) }
    if let nearest = possible.min(by: { distance($0) < distance($1) }) { return .same(as: nearest) }

    let seen = twins.map { items[$0] }.filter { $0.doubt == nil && $0.motion.course.time >= doubt.since }
    if doubt.reads < Self.readsApart, seen.contains(where: { mayBeCut($0, from: newcomer) }) {
      return isLast ? .phantom : .undecided
    }
    // A glimpse can be mistaken, and the newcomer be that item after all.
    let isOnlyGlimpsed = seen.contains { $0.lastRead.time < doubt.since }
    return mayWait && isOnlyGlimpsed ? .undecided : .new
  }

  /// The item of another value that was just read on the newcomer's bars. Grids have error correction, and need
  /// no such care.
  private func rival(of newcomer: Item, since: Double) -> Item? {
    guard newcomer.value.format.isLinear else { return nil }
    return items.first { other in
      guard other.doubt == nil, other.value.format.isLinear, other.lastRead.time != since,
        other.lastRead.time >= since - Self.contestTime
      else { return false }
      let isOther = other.value != newcomer.value || !other.supplements.agree(with: newcomer.supplements)
      let isReadBeside = other.presence == .read && newcomer.presence == .read
      let place = other.motion.expectedCorners(at: time)
      return isOther && !isReadBeside && place.contains(newcomer.corners.centre)
    }
  }

  /// The next of a line of items comes from behind the last, and goes the same way.
  private func cannotBe(_ lost: Item, _ newcomer: Item, from origin: Quad) -> Bool {
    guard let way = lost.wayPast(origin, in: view, at: time) else { return false }
    let speed = newcomer.motion.apparentVelocity.dot(way)
    let leastSpeed = Motion.leastSpeed * lost.corners.across.length
    if speed < -leastSpeed { return false }
    if speed > leastSpeed, lost.motion.heading != nil { return true }
    return view.isNearEdge(origin.centre, towards: -way) && lost.exit(from: view, at: time) != nil
  }

  private func mayBeCut(_ item: Item, from newcomer: Item) -> Bool {
    guard item.value.format.isLinear, let alignment = item.corners.alignment(with: newcomer.corners) else {
      return false
    }
    return alignment.gap < Self.widestCut * item.corners.across.length
  }
}

extension Item {
  /// An item that has left the view is behind its last place by this share of its length, at least.
  private static let leastSetback: Float = 0.15
  /// One that is lost within the view must have got farther, as a share of its length, than a tremor takes it.
  private static let leastProgress: Float = 0.5

  /// The way that this item was going when it was lost, if it would have had to turn back to be at `outline`.
  func wayPast(_ outline: Quad, in view: View, at time: Double) -> Point? {
    let exit = exit(from: view, at: time)
    let course = motion.progress > Self.leastProgress ? motion.heading : nil
    guard presence == .missing, let way = exit ?? course else { return nil }
    let setback = (corners.centre - outline.centre).dot(way) / max(corners.across.length, 1)
    let leastSetback = exit == nil ? Self.reach : Self.leastSetback
    return setback > leastSetback ? way : nil
  }
}
