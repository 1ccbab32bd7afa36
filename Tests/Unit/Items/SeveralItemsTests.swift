import Items
import TestSupport
import Testing

/// Several identical items are several.
struct SeveralItemsTests {
  private typealias Pack = Counter.Pack

  private var counter = Counter()

  @Test mutating func twoSideBySideCountAtOnceAndKeepTheirIDs() {
    var ids: Set<[Int?]> = []
    for frame in 0..<20 {
      let step = Float(frame)
      ids.insert(counter.show([Pack(centre: [150 + 9 * step, 100]), Pack(centre: [650 - 7 * step, 400])]))
      #expect(counter.count == 2)
    }
    #expect(ids == [[1, 2]])
  }

  @Test mutating func twoInLineCountOnceTheyHaveBeenReadApart() {
    counter.hold([Pack(centre: [400, 150]), Pack(centre: [400, 300])], for: 0.1)
    #expect(counter.count == 2)
  }

  @Test mutating func twoInLineCountThoughOneOutlineHeldBothAtFirst() {
    counter.hold([Pack(centre: [400, 235], size: [200, 270])], for: 0.2)
    counter.hold([Pack(centre: [400, 150]), Pack(centre: [400, 320])], for: 0.2)
    #expect(counter.count == 2)
  }

  /// Speed, spacing, direction, frame rate, jitter and misses are all drawn.
  @Test(arguments: 1...60) mutating func aBeltCountsEachItem(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    counter.frameTime = seed.isMultiple(of: 3) ? 0.1 : 1.0 / 30
    counter.forgetAfter = seed.isMultiple(of: 4) ? 60 : 1
    let speed = Float.random(in: 120...700, using: &random)
    let spacing = Float.random(in: 260...900, using: &random)
    let direction: Float = Bool.random(using: &random) ? 1 : -1
    let rows = (0..<8).map { _ in Float.random(in: 220...280, using: &random) }
    counter.play(for: Double((8 * spacing + 1000) / speed)) { time in
      rows.enumerated().compactMap { number, row in
        let along = speed * time - spacing * Float(number) - 500 + .random(in: -1...1, using: &random)
        let isRead = Int.random(in: 0..<10, using: &random) > 0
        return isRead ? Pack(centre: [400 + direction * along, row]) : nil
      }
    }
    #expect(counter.count == 8)
  }

  @Test mutating func aBeltCountsThroughANarrowWindow() {
    counter.window = BarcodeFilter.Window(left: 0.43, top: 0, right: 0.57, bottom: 1)
    counter.play(for: 6) { time in (0..<6).map { Pack(centre: [400 * time - 300 * Float($0), 250]) } }
    #expect(counter.count == 6)
  }

  @Test mutating func twoMagazinesThatDifferInTheirAddOnsAreTwo() {
    counter.hold([Pack(centre: [400, 250], addOn: "11")], for: 0.5)
    counter.hold(for: 0.3)
    counter.show([Pack(centre: [400, 250], margin: .bars)])
    counter.hold([Pack(centre: [400, 250], addOn: "12")], for: 0.5)
    #expect(counter.texts.map { $0.suffix(3) } == ["+11", "+12"])
  }

  private static let box: [Pack] = (0..<12).map {
    Pack(centre: [1000 + 270 * Float($0 / 2), 150 + 180 * Float($0 % 2)])
  }

  /// The scanner's measure of the camera's motion may be off by some percent.
  @Test(arguments: [0, 0.05, -0.05]) mutating func aBoxThatIsSweptThereAndBackHasTwelve(error: Float) {
    var origin = Point.zero
    counter.pan(over: Self.box, from: &origin, by: [13, 0], frames: 200, error: error)
    #expect(counter.count == 12)
    counter.pan(over: Self.box, from: &origin, by: .zero, frames: 90)
    counter.pan(over: Self.box, from: &origin, by: [-17, 0], frames: 153, error: error)
    #expect(counter.count == 12)
  }

  @Test mutating func whatSeemedToBeTheCameraMayHaveBeenALargeItem() {
    let carton = [Pack(centre: [400, 250])]
    var origin = Point.zero
    counter.pan(over: carton, from: &origin, by: [30, 0], frames: 20)
    counter.hold(for: 1.2)
    counter.pan(over: carton, from: &origin, by: [-30, 0], frames: 20)
    #expect(counter.count == 2)
  }

  @Test func clientsAgreeOnIDsAndNoneGetsOneTwice() {
    var numbers = ItemNumbers()
    var trackers = [ItemTracker(), ItemTracker()]
    func ids(at time: Double, forgetAfter: [Double], packs: [Pack]) -> [[Int?]] {
      let sightings = packs.enumerated().map { Sighting(index: $0, barcode: $1.barcode) }
      let observation = Observation(time: time, view: View(width: 800, height: 500), sightings: sightings)
      numbers.beginFrame()
      return [0, 1].map { trackers[$0].observe(observation, forgetAfter: forgetAfter[$0], numbers: &numbers) }
    }
    let pack = Pack(centre: [400, 250])
    #expect(ids(at: 0, forgetAfter: [9, 0], packs: [pack]) == [[1], [1]])
    _ = ids(at: 0.1, forgetAfter: [9, 0], packs: [])
    #expect(ids(at: 0.2, forgetAfter: [9, 0], packs: [pack]) == [[1], [2]])
  }
}
