/// A process's footprint after each scene.
///
/// Working memory grows to what the hardest scene so far has needed, and single samples jump. So the first
/// half of a run sets the peak, and the median of its last quarter is held against that.
struct Trend {
  let name: String
  var samples: [Footprint] = []

  var summary: String {
    "\(name): at most \(earlyPeak(\.memoryKiB)) KiB and \(earlyPeak(\.descriptors)) descriptors in the first "
      + "half; a median of \(lateMedian(\.memoryKiB)) and \(lateMedian(\.descriptors)) in the last quarter"
  }

  func failures(allowingKiB allowance: Int) -> [String] {
    var failures: [String] = []
    let handles: [KeyPath<Footprint, Int>] = [\.descriptors, \.sharedMappings, \.threads]
    if handles.contains(where: { growth($0) > 0 }) {
      failures.append("descriptors, mappings or threads grew in \(name)")
    }
    if growth(\.memoryKiB) > allowance {
      failures.append("memory grew by \(growth(\.memoryKiB)) KiB in \(name), and \(allowance) are allowed")
    }
    return failures
  }

  private func growth(_ measure: KeyPath<Footprint, Int>) -> Int { lateMedian(measure) - earlyPeak(measure) }

  private func earlyPeak(_ measure: KeyPath<Footprint, Int>) -> Int {
    samples.prefix(samples.count / 2).map { $0[keyPath: measure] }.max() ?? 0
  }

  private func lateMedian(_ measure: KeyPath<Footprint, Int>) -> Int {
    let values = samples.suffix(samples.count / 4).map { $0[keyPath: measure] }.sorted()
    return values.isEmpty ? 0 : values[values.count / 2]
  }
}
