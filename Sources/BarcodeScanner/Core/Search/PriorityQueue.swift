/// Of equal priorities the earliest comes first, so the order is always the same.
struct PriorityQueue<Element> {
  /// The best is last. There are a few thousand at most, which an insertion moves in a microsecond or two.
  private var sorted: [(element: Element, priority: Float)] = []

  var elements: [Element] { sorted.map(\.element) }

  mutating func insert(_ element: Element, priority: Float) {
    var range = sorted.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = sorted[middle].priority < priority ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    sorted.insert((element, priority), at: range.lowerBound)
  }

  mutating func removeBest() -> (element: Element, priority: Float)? { sorted.popLast() }
}
