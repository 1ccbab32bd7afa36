import Items
import TestSupport
import Testing

/// What a client was told outlives the camera and the daemon.
struct MemoryTests {
  private typealias Pack = Counter.Pack

  private var counter = Counter()
  private let pack = Pack(centre: [400, 250])

  @Test mutating func whatStoodThroughAPauseKeepsItsIDAndNewItemsGetOthers() throws {
    counter.hold([pack], for: 0.2)
    try counter.pause(for: 30)
    counter.hold(glimpses: [pack.appearance: .covered], for: 2)
    #expect(counter.show([Pack(centre: [150, 100], text: "other"), pack]) == [2, 1])
  }

  @Test mutating func aSecondScanSoonAfterAPauseCounts() throws {
    counter.hold([pack], for: 0.2)
    try counter.pause(for: 3)
    counter.hold(for: 0.4)
    counter.show([pack])
    #expect(counter.counted == [1, 2])
  }

  @Test mutating func aPauseThatIsShorterThanForgetAfterForgetsNothing() throws {
    counter.forgetAfter = 60
    counter.show([pack])
    try counter.pause(for: 3)
    counter.hold(for: 2)
    counter.show([pack])
    #expect(counter.count == 1)
  }

  @Test mutating func aBeltGoesOnAcrossAnotherDaemon() throws {
    func belt(_ time: Float) -> [Pack] { (0..<6).map { Pack(centre: [300 * time - 350 * Float($0), 250]) } }
    counter.play(for: 3, belt)
    try counter.pause(for: 0.3)
    counter.play(for: 6) { belt($0 + 3.3) }
    #expect(counter.count == 6)
  }

  @Test mutating func aMemoryFromBeforeARebootServes() throws {
    counter.show([pack])
    try counter.pause(for: -90)
    counter.hold([Pack(centre: [150, 100])], for: 0.5)
    #expect(counter.count == 1)
  }

  @Test mutating func damagedMemoriesAreRefusedOrHarmless() {
    counter.play(for: 1) {
      [Pack(centre: [200 + 300 * $0, 250]), Pack(centre: [400, 400], text: "b", addOn: "12")]
    }
    let memory = counter.tracker.memory(of: Set(counter.counted))
    var random = SeededGenerator(seed: 1)
    var accepted = 0
    for _ in 0..<3000 {
      var damaged = memory
      for _ in 0..<2 {
        damaged[.random(in: damaged.indices, using: &random)] = .random(in: 0...255, using: &random)
      }
      guard let tracker = try? ItemTracker(memory: damaged) else { continue }
      accepted += 1
      var other = Counter()
      other.tracker = tracker
      let known = tracker.items.map(\.id)
      let id = other.show([Pack(centre: [400, 100], text: "new")])[0]
      #expect(id.map(known.contains) == false)
    }
    #expect((100..<2900).contains(accepted))
    #expect(throws: ItemTracker.BadMemory.self) { try ItemTracker(memory: Array(memory.dropLast())) }
  }
}
