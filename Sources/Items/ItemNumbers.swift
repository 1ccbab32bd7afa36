/// Gives out one camera's item ids, so that its clients agree on them wherever they agree on the items.
package struct ItemNumbers {
  private var last: Int = 0
  /// The ids that this frame's sightings have been given so far.
  private var given: [Int: Int] = [:]

  package init() {}

  package mutating func beginFrame() { given = [:] }

  mutating func note(_ id: Int, forSighting index: Int) {
    given[index] = max(id, given[index] ?? id)
    last = max(last, id)
  }

  /// An id for a new item of a client that has used those up to `highest`.
  mutating func id(forSighting index: Int, above highest: Int) -> Int {
    if let shared = given[index], shared > highest { return shared }
    last = max(last, highest) + 1
    return last
  }
}
