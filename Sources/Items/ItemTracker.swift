/// The one owner of identity: it turns the sightings of a stream's frames into items. It sees no pixels and
/// reads no clock.
package struct ItemTracker {
  /// When the scene's motion has been unknown for this many seconds, the places out of view are lost.
  private static let longestUnknownMotion: Double = 0.3
  /// Far more than a day of tickets at a gate. Beyond it, those that have been missing longest are forgotten.
  static let maxItems: Int = 100_000

  /// The indices of the items that have each value.
  typealias Twins = [Item.Value: [Int]]

  /// In the order in which they came.
  package internal(set) var items: [Item] = []
  var highestID: Int = 0
  /// The last frame's time and view.
  var last: (time: Double, view: View)?
  /// Whether the camera has been closed since that frame.
  var hasPaused: Bool = false
  private var clock: SearchClock = SearchClock()
  private var unknownMotion: Double = 0

  package init() {}

  /// What the scanner should look out for in the next frame, the most recently seen first.
  package var lookouts: [Lookout] {
    guard let last else { return [] }
    let inView = items.filter { item in
      guard item.appearance != nil else { return false }
      // Whatever looks like one that has left is the next of its kind.
      let hasLeft =
        item.motion.heading != nil && item.absence.missing > 0
        && item.exit(from: last.view, at: last.time) != nil
      return !hasLeft && last.view.shows(item.corners.centre)
        && item.motion.course.isInRange
    }
    let newestFirst = inView.sorted { $0.motion.course.time > $1.motion.course.time }
    return newestFirst.prefix(Lookout.maxCount).compactMap { item in
      item.appearance.map { Lookout(appearance: $0, course: item.motion.course) }
    }
  }

  /// Where each item was after the last frame.
  package var places: [ItemPlace] {
    guard let last else { return [] }
    return items.map { item in
      ItemPlace(trackingID: item.id, state: item.state(in: last.view, at: last.time), corners: item.corners)
    }
  }

  /// Notes that the scanner stops looking for a while. That time counts for nothing.
  package mutating func interrupt() { clock = SearchClock() }

  /// Takes a frame, and returns the id of each sighting's item. Nil is for a further piece of a symbol.
  /// An item has gone once it has been out of view for `forgetAfter` seconds.
  package mutating func observe(_ observation: Observation, forgetAfter: Double, numbers: inout ItemNumbers)
    -> [Int?]
  {
    let (searched, isUnbroken) = clock.look(at: observation.time)
    catchUp(with: observation)
    if isUnbroken {
      followScene(by: observation.sceneShift, over: searched)
    } else {
      // The scene may have gone anywhere while nobody looked.
      followScene(by: nil, over: .infinity)
    }
    let wasMissing = items.map { $0.presence == .missing }
    let wasCounted = items.map(\.isCounted)
    let needsTwins = !observation.sightings.isEmpty || items.contains { $0.doubt != nil }
    var twins = needsTwins ? groupByValue() : [:]
    var owners = match(observation, twins: twins)
    let read = Set(owners.compactMap(\.self))
    for index in items.indices where !read.contains(index) {
      look(for: index, in: observation, searched: searched, wasMissing: wasMissing[index])
    }
    admitNewcomers(of: observation, owners: &owners, twins: &twins)
    var removed = settleDoubts(in: observation, owners: &owners, twins: twins)
    for index in wasCounted.indices where wasCounted[index] && items[index].presence == .missing {
      if items[index].absence.hasGone(forgetAfter: forgetAfter) { removed.insert(index) }
    }
    let ids = number(owners, of: observation, numbers: &numbers)
    remove(removed)
    return ids
  }

  /// Ends every wait, for a stream that has ended.
  package mutating func finish() {
    guard let last else { return }
    var owners: [Int?] = []
    remove(
      settleDoubts(in: Observation(time: .infinity, view: last.view), owners: &owners, twins: groupByValue()))
  }

  private func groupByValue() -> Twins { Dictionary(grouping: items.indices) { items[$0].value } }

  /// Accounts for a closed camera, and for a new size of its frames.
  private mutating func catchUp(with observation: Observation) {
    defer {
      last = (observation.time, observation.view)
      hasPaused = false
    }
    guard let last, hasPaused || last.view.size != observation.view.size else { return }
    let scale = observation.view.size / pointwiseMax(last.view.size, .one)
    for index in items.indices {
      var course = items[index].motion.course
      course.corners = course.corners.map { $0 * scale }
      course.velocity *= scale
      // A memory may be from before the machine's last start, and so from a later time by its clock.
      course.time = min(course.time, observation.time.nextDown)
      items[index].motion = Motion(course)
      items[index].lastRead.time = min(items[index].lastRead.time, course.time)
      if hasPaused { items[index].absence.paused += max(0, observation.time - last.time) }
    }
  }

  private mutating func followScene(by shift: Point?, over seconds: Double) {
    unknownMotion = shift == nil ? unknownMotion + seconds : 0
    for index in items.indices {
      if let shift {
        items[index].motion.carry(by: shift)
        items[index].sceneShift? += shift
      } else if unknownMotion > Self.longestUnknownMotion {
        // What seemed to be the camera may have been a large item that is gone now.
        items[index].sceneShift = nil
        items[index].absence.missing += items[index].absence.lookedAway
        items[index].absence.lookedAway = 0
      }
    }
  }

  /// Gives known items their sightings, and returns the index of each sighting's item.
  private mutating func match(_ observation: Observation, twins: Twins) -> [Int?] {
    guard !observation.sightings.isEmpty else { return [] }
    let owners = Matching(of: observation, to: items, twins: twins).owners
    var survey = Survey()
    for (sighting, owner) in zip(observation.sightings, owners) {
      guard let owner else { continue }
      let outline = items[owner].whole(sighting.barcode.corners, in: observation.view)
      if items[owner].isLookedAwayFrom(in: observation.view) || items[owner].absence.lookedAway > 0 {
        survey.add(returned: outline, expected: items[owner].corners)
        items[owner].motion.carry(by: outline.centre - items[owner].corners.centre)
      } else if observation.sceneShift != nil {
        survey.add(followed: outline, from: items[owner].corners)
      }
      items[owner].take(sighting, at: observation.time, in: observation.view)
    }
    for index in items.indices where items[index].absence.lookedAway > 0 {
      let correction = survey.correction(at: items[index].corners.centre, in: observation.view)
      items[index].motion.carry(by: correction)
      items[index].sceneShift? += correction
    }
    return owners
  }

  /// Notes what has become of an item that was not read.
  private mutating func look(for index: Int, in observation: Observation, searched: Double, wasMissing: Bool)
  {
    var item = items[index]
    defer { items[index] = item }
    item.presence = .missing
    func isFree(_ place: Quad) -> Bool {
      !observation.sightings.contains { $0.barcode.corners.contains(place.centre) }
    }
    switch item.appearance.flatMap({ observation.glimpses[$0] }) {
    case .showing(let place) where isFree(place):
      item.motion.move(to: place, at: observation.time, in: observation.view)
      item.absence.paused = 0
      guard observation.view.admits(place) else { break }
      item.presence = .showing
      item.absence = Absence()
    case .covered where isFree(item.corners) && observation.view.admits(item.corners):
      item.absence.covered += searched
      if item.absence.mayBeCovered { item.presence = .covered }
    default: break
    }
    guard item.presence == .missing else { return }
    // It went at some time between the last frame that showed it and the first that does not.
    let unseen = wasMissing ? searched : searched / 2
    if item.isLookedAwayFrom(in: observation.view) {
      item.absence.lookedAway += unseen
    } else {
      item.absence.missing += unseen
      if item.absence.isTooLongToKnowAgain { item.appearance = nil }
    }
  }

  private mutating func admitNewcomers(of observation: Observation, owners: inout [Int?], twins: inout Twins)
  {
    for (position, sighting) in observation.sightings.enumerated() where owners[position] == nil {
      var newcomer = Item(first: sighting, at: observation.time)
      let isPiece = twins[newcomer.value, default: []].contains {
        items[$0].supplements.agree(with: newcomer.supplements)
          && Matching.isPiece(newcomer.corners, of: items[$0])
      }
      if isPiece { continue }
      let moving = twins[newcomer.value]?.last {
        items[$0].presence == .read && items[$0].motion.heading != nil
      }
      if let moving { newcomer.motion.expect(items[moving].motion.course.velocity) }
      owners[position] = items.count
      twins[newcomer.value, default: []].append(items.count)
      items.append(newcomer)
    }
  }

  /// Returns the indices of the newcomers that turned out not to be items of their own.
  private mutating func settleDoubts(in observation: Observation, owners: inout [Int?], twins: Twins) -> Set<
    Int
  > {
    var removed: Set<Int> = []
    for index in items.indices {
      guard let doubt = items[index].doubt else { continue }
      let others = twins[items[index].value, default: []].filter { $0 != index && !removed.contains($0) }
      let verdict = Judge(items: items, view: observation.view, time: observation.time)
        .verdict(on: items[index], doubt: doubt, twins: others)
      switch verdict {
      case .undecided: break
      case .new: items[index].doubt = nil
      case .phantom:
        removed.insert(index)
        owners = owners.map { $0 == index ? nil : $0 }
      case .same(let known):
        items[known].resume(as: items[index])
        removed.insert(index)
        owners = owners.map { $0 == index ? known : $0 }
      }
    }
    for index in items.indices where items[index].addOnWait?.isOver(at: observation.time) == true {
      items[index].addOnWait = nil
    }
    return removed
  }

  private mutating func number(_ owners: [Int?], of observation: Observation, numbers: inout ItemNumbers)
    -> [Int?]
  {
    let used = highestID
    return zip(observation.sightings, owners).map { sighting, owner in
      guard let owner else { return nil }
      if items[owner].id == 0 { items[owner].id = numbers.id(forSighting: sighting.index, above: used) }
      numbers.note(items[owner].id, forSighting: sighting.index)
      highestID = max(highestID, items[owner].id)
      return items[owner].id
    }
  }

  private mutating func remove(_ indices: Set<Int>) {
    var indices = indices
    if items.count > Self.maxItems {
      let longestUnseen = items.indices.sorted { items[$0].motion.course.time < items[$1].motion.course.time }
      indices.formUnion(longestUnseen.prefix(items.count - Self.maxItems))
    }
    if !indices.isEmpty { items = items.indices.filter { !indices.contains($0) }.map { items[$0] } }
  }
}
