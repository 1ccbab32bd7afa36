/// A binary heap. Of equal priorities the earliest comes first, so the order is always the same.
struct PriorityQueue<Element> {
  private struct Node {
    let element: Element
    let priority: Float
    let arrival: Int

    func precedes(_ other: Node) -> Bool {
      priority == other.priority ? arrival < other.arrival : priority > other.priority
    }
  }

  private var heap: [Node] = []
  private var arrivals: Int = 0

  var elements: [Element] { heap.map(\.element) }

  mutating func insert(_ element: Element, priority: Float) {
    arrivals += 1
    heap.append(Node(element: element, priority: priority, arrival: arrivals))
    var child = heap.count - 1
    while child > 0, heap[child].precedes(heap[(child - 1) / 2]) {
      heap.swapAt(child, (child - 1) / 2)
      child = (child - 1) / 2
    }
  }

  mutating func removeBest() -> (element: Element, priority: Float)? {
    guard !heap.isEmpty else { return nil }
    heap.swapAt(0, heap.count - 1)
    let best = heap.removeLast()
    var parent = 0
    while 2 * parent + 1 < heap.count {
      var child = 2 * parent + 1
      if child + 1 < heap.count, heap[child + 1].precedes(heap[child]) { child += 1 }
      guard heap[child].precedes(heap[parent]) else { break }
      heap.swapAt(child, parent)
      parent = child
    }
    return (best.element, best.priority)
  }
}
