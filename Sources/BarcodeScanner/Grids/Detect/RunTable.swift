/// The runs of ink in each row of a binary image, and the connected components that they make.
final class RunTable {
  struct Run {
    let start: Int32
    let end: Int32
    let row: Int32
    /// An earlier run of the same component, or this one's own number.
    fileprivate var parent: Int32
    /// The next run of its component, once they have been joined; -1 after the last.
    fileprivate var next: Int32 = -1
  }

  private static let workPerRun: Int = 25

  private(set) var runs: [Run] = []
  private var rowStarts: [Int] = []

  var height: Int { rowStarts.count - 1 }

  func runs(inRow y: Int) -> Range<Int> { rowStarts[y]..<rowStarts[y + 1] }

  func measure(_ layer: BinaryImage.Layer, meter: WorkMeter) {
    var runs = self.runs
    self.runs = []
    runs.removeAll(keepingCapacity: true)
    rowStarts.removeAll(keepingCapacity: true)
    for y in 0..<layer.height {
      rowStarts.append(runs.count)
      var start: Int32 = -1
      var carry: UInt64 = 0
      for (index, word) in layer.words(inRow: y).enumerated() {
        var changes = word ^ (word << 1 | carry)
        carry = word >> 63
        while changes != 0 {
          let x = Int32(truncatingIfNeeded: index << 6 | changes.trailingZeroBitCount)
          changes &= changes &- 1
          if start >= 0 {
            runs.append(
              Run(
                start: start, end: x, row: Int32(truncatingIfNeeded: y),
                parent: Int32(truncatingIfNeeded: runs.count)))
          }
          start = start < 0 ? x : -1
        }
      }
    }
    rowStarts.append(runs.count)
    meter.charge(runs.count * Self.workPerRun)
    self.runs = runs
  }

  /// Links the runs of each 8-connected component. Call it once for each measurement.
  func connect() {
    let rowStarts = rowStarts
    runs.withUnsafeMutableBufferPointer { runs in
      Self.join(runs, rowStarts: rowStarts)
      // A run's parent comes before it, so one pass forwards finds every root and one backwards lists them.
      for index in runs.indices { runs[index].parent = runs[Int(runs[index].parent)].parent }
      for index in runs.indices.reversed() where Int(runs[index].parent) != index {
        let root = Int(runs[index].parent)
        runs[index].next = runs[root].next
        runs[root].next = Int32(truncatingIfNeeded: index)
      }
    }
  }

  /// What `body` makes of the runs of each connected component that has at least `fewestRuns`, from the top down.
  func compactMapComponents<Result>(fewestRuns: Int, _ body: ([Run]) -> Result?) -> [Result] {
    var results: [Result] = []
    var component: [Run] = []
    for root in runs.indices where Int(runs[root].parent) == root && runs[root].next >= 0 {
      component.removeAll(keepingCapacity: true)
      var index = root
      while index >= 0 {
        component.append(runs[index])
        index = Int(runs[index].next)
      }
      if component.count >= fewestRuns, let result = body(component) { results.append(result) }
    }
    return results
  }

  /// Union-find, over the runs that touch in neighbouring rows.
  private static func join(_ runs: UnsafeMutableBufferPointer<Run>, rowStarts: [Int]) {
    func root(of run: Int) -> Int {
      var index = run
      while Int(runs[index].parent) != index {
        runs[index].parent = runs[Int(runs[index].parent)].parent
        index = Int(runs[index].parent)
      }
      return index
    }
    for y in rowStarts.indices.dropFirst().dropLast() {
      var above = rowStarts[y - 1]
      var here = rowStarts[y]
      let aboveEnd = here
      let hereEnd = rowStarts[y + 1]
      while above < aboveEnd, here < hereEnd {
        if runs[above].start <= runs[here].end, runs[here].start <= runs[above].end {
          let first = root(of: above)
          let second = root(of: here)
          runs[max(first, second)].parent = Int32(truncatingIfNeeded: min(first, second))
        }
        if runs[above].end < runs[here].end { above += 1 } else { here += 1 }
      }
    }
  }
}
