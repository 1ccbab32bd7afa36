import BarcodeScanner
import Items
import Pixels

extension FuzzTarget {
  /// The input is the `memory` of a `startCamera`. Its items are looked for in two blank frames.
  static let memory: FuzzTarget = FuzzTarget(name: "memory", seeds: memorySeeds) { input in
    guard var tracker = try? ItemTracker(memory: input) else { return false }
    let known = Set(tracker.items.map(\.id))
    let scanner = Scanner()
    var numbers = ItemNumbers()
    for frame in 1...2 {
      let lookouts = tracker.lookouts
      let found = blank.withView {
        scanner.scanFrame(
          $0, timestamp: frame * 33_333, for: BarcodeFilter(), lookouts: lookouts.map(withPortrait))
      }
      var observation = Observation(time: Double(frame) / 30, view: view)
      for (lookout, glimpse) in zip(lookouts, found.glimpses) {
        observation.glimpses[lookout.appearance] = glimpse
      }
      _ = tracker.observe(observation, forgetAfter: 1, numbers: &numbers)
    }
    try promise("no item comes from nowhere", Set(tracker.items.map(\.id)).isSubset(of: known))
    return true
  }
}

private let blank: Image = Image(size: PixelSize(width: 96, height: 64), format: .gray) { $0.fill(128) }
private var view: View { View(width: blank.size.width, height: blank.size.height) }

/// The smallest appearance that the scanner knows is larger than an input may be.
private func withPortrait(_ lookout: Lookout) -> Lookout {
  let bytes = (lookout.appearance.bytes + .ramp(4097)).prefix(4097)
  return Lookout(appearance: Appearance(bytes: Array(bytes)), course: lookout.course)
}

private func memorySeeds() -> [[UInt8]] {
  let corners = Quad([10, 20], [80, 20], [80, 30], [10, 30])
  let barcode = Barcode(format: .code128, bytes: [65], text: "A", corners: corners)
  let circumstances = Circumstances(appearance: Appearance(bytes: [1, 2, 3]))
  let sighting = Sighting(index: 0, barcode: barcode, circumstances: circumstances)
  var tracker = ItemTracker()
  var numbers = ItemNumbers()
  _ = tracker.observe(
    Observation(time: 0, view: view, sightings: [sighting]), forgetAfter: 1, numbers: &numbers)
  return [tracker.memory(of: [1])]
}
