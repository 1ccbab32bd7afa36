import Items

/// A tracker in front of which a test moves outlines, on a clock of its own.
struct Counter {
  struct Pack {
    var centre: Point
    var text = "5012345678900"
    var format = BarcodeFormat.ean13
    var size = Point(200, 100)
    var addOn: String?
    var isLinked = false
    var component: String?
    var margin = AddOnMargin.blank
    /// Tells packs apart for the glimpses, as their pixels would.
    var look: UInt8 = 0

    var corners: Quad {
      let half = size / 2
      return Quad(centre - half, centre + half * [1, -1], centre + half, centre + half * [-1, 1])
    }

    var appearance: Appearance { Appearance(bytes: [look]) }

    var barcode: Barcode {
      var barcode = Barcode(format: format, bytes: Array(text.utf8), text: text, corners: corners)
      barcode.addOn = addOn
      barcode.isLinked = isLinked
      barcode.component = component.map { Barcode.Component(bytes: Array($0.utf8), corners: corners) }
      return BarcodeFilter(formats: [format, .gs1Composite]).admit(barcode, width: 1, height: 1) ?? barcode
    }
  }

  static let size = Point(800, 500)

  var tracker = ItemTracker()
  var window: BarcodeFilter.Window?
  var forgetAfter = 1.0
  var time = 100.0
  var frameTime = 1.0 / 30
  /// The ids in the order in which they were counted, and the last barcode that each was read as.
  private(set) var counted: [Int] = []
  private(set) var values: [Int: Barcode] = [:]
  private var numbers = ItemNumbers()

  var count: Int { counted.count }
  var texts: [String] {
    counted.compactMap { values[$0] }.map { $0.text + ($0.addOn.map { "+" + $0 } ?? "") }
  }

  /// One frame, which reads those of the packs that lie wholly in view.
  @discardableResult
  mutating func show(_ packs: [Pack] = [], glimpses: [Appearance: Glimpse] = [:], shift: Point? = nil)
    -> [Int?]
  {
    time += frameTime
    let view = View(width: Int(Self.size.x), height: Int(Self.size.y), window: window)
    var filter = BarcodeFilter(formats: BarcodeFormat.standard.union([.gs1Composite]))
    filter.window = window
    let read = packs.filter { pack in
      pack.corners.points.allSatisfy { all($0 .>= .zero) && all($0 .<= Self.size) }
        && filter.admit(pack.barcode, width: Int(Self.size.x), height: Int(Self.size.y)) != nil
    }
    let sightings = read.enumerated().map { index, pack in
      let circumstances = Circumstances(appearance: pack.appearance, margin: pack.margin)
      return Sighting(index: index, barcode: pack.barcode, circumstances: circumstances)
    }
    numbers.beginFrame()
    let observation = Observation(
      time: time, view: view, sightings: sightings, glimpses: glimpses, sceneShift: shift)
    let ids = tracker.observe(observation, forgetAfter: forgetAfter, numbers: &numbers)
    for (id, pack) in zip(ids, read) {
      if let id, !counted.contains(id) { values[id] = pack.barcode }
    }
    counted += tracker.items.filter { $0.isCounted && !counted.contains($0.id) }.map(\.id)
    return ids
  }

  mutating func hold(_ packs: [Pack] = [], glimpses: [Appearance: Glimpse] = [:], for seconds: Double) {
    for _ in 0..<frames(in: seconds) { show(packs, glimpses: glimpses) }
  }

  /// Shows what `scene` gives for each moment, in seconds from now.
  mutating func play(for seconds: Double, _ scene: (Float) -> [Pack]) {
    for frame in 0..<frames(in: seconds) { show(scene(Float(Double(frame) * frameTime))) }
  }

  /// Moves the camera over a scene by these steps, from where it sees the scene's `origin` at its top left.
  mutating func pan(
    over scene: [Pack], from origin: inout Point, by step: Point, frames: Int, error: Float = 0
  ) {
    for _ in 0..<frames {
      origin += step
      var seen = scene
      for index in seen.indices { seen[index].centre -= origin }
      show(seen, shift: -step * (1 + error))
    }
  }

  /// Closes the camera for a while, and goes on from the client's memory.
  mutating func pause(for seconds: Double) throws {
    tracker = try ItemTracker(memory: tracker.memory(of: Set(counted)))
    numbers = ItemNumbers()
    time += seconds
  }

  private func frames(in seconds: Double) -> Int { Int((seconds / frameTime).rounded()) }
}
