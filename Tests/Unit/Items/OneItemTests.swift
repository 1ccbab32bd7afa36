import Items
import TestSupport
import Testing

/// One symbol is one item, whatever happens to it.
struct OneItemTests {
  private typealias Pack = Counter.Pack

  private var counter = Counter()
  private let pack = Pack(centre: [400, 250])

  @Test mutating func aFirstSightingDoesNotWait() {
    counter.show([pack])
    #expect(counter.count == 1)
  }

  @Test(arguments: [(0.9, 1), (1.1, 2)]) mutating func itHasGoneAfterForgetAfter(absence: Double, count: Int)
  {
    counter.hold([pack], for: 0.3)
    counter.hold(for: absence)
    counter.show([pack])
    #expect(counter.count == count)
  }

  @Test(arguments: [false, true]) mutating func blurredOrCoveredIsNotGone(isCovered: Bool) {
    counter.hold([pack], for: 0.3)
    counter.hold(glimpses: [pack.appearance: isCovered ? .covered : .showing(pack.corners)], for: 8)
    #expect(counter.tracker.places.map(\.state) == [.hidden])
    counter.show([pack])
    #expect(counter.count == 1)
  }

  @Test mutating func whatCoversItForLongHasTakenItsPlace() {
    counter.show([pack])
    counter.hold(glimpses: [pack.appearance: .covered], for: 12)
    #expect(counter.tracker.items.isEmpty)
  }

  @Test mutating func anotherCodeInItsPlaceOutweighsAGlimpse() {
    counter.hold([pack], for: 0.3)
    let other = Pack(centre: pack.centre, text: "5000000000005", look: 1)
    counter.hold([other], glimpses: [pack.appearance: .showing(pack.corners)], for: 2)
    counter.hold([pack], for: 0.3)
    #expect(counter.texts == [pack.text, other.text, pack.text])
  }

  @Test mutating func aSymbolThatWasWholeStaysOneInTwoPieces() {
    counter.hold([pack], for: 0.2)
    let pieces = [215, 285].map { Pack(centre: [400, $0], size: [200, 30]) }
    counter.hold(pieces, for: 2)
    #expect(counter.count == 1)
    #expect(counter.show(pieces).compactMap(\.self) == counter.counted)
  }

  @Test mutating func aPieceThatIsAskewIsNoItem() {
    counter.hold([pack], for: 0.2)
    counter.show([Pack(centre: [400, 280], size: [200, 30]), Pack(centre: [415, 215], size: [170, 30])])
    counter.hold([pack], for: 1)
    #expect(counter.count == 1)
  }

  @Test mutating func aSliverInLineWithItIsNoItem() {
    counter.show([pack])
    counter.show([pack, Pack(centre: [400, 330], size: [200, 10])])
    counter.hold([pack], for: 1)
    #expect(counter.count == 1 && counter.tracker.items.count == 1)
  }

  @Test mutating func oneFrameWithAnotherValueOnItsBarsIsNoItem() {
    counter.hold([pack], for: 0.2)
    counter.show([Pack(centre: pack.centre, text: "5012345678917")])
    counter.hold([pack], for: 1)
    #expect(counter.texts == [pack.text])
  }

  @Test mutating func aValueThatReplacesItCountsThoughReadOnlyOnce() {
    counter.hold([pack], for: 0.2)
    counter.show([Pack(centre: pack.centre, text: "5012345678917")])
    counter.hold(for: 0.5)
    #expect(counter.texts == [pack.text, "5012345678917"])
  }

  @Test mutating func itMayLeaveAndComeBackByTheSameEdge() {
    counter.play(for: 1) { [Pack(centre: [400 + 500 * $0, 250])] }
    #expect(counter.tracker.places.map(\.state) == [.outside])
    counter.play(for: 1) { [Pack(centre: [900 - 700 * $0, 250])] }
    #expect(counter.count == 1)
  }

  /// It trembles, jumps and goes unread at random, anywhere in the view.
  @Test(arguments: 1...40) mutating func aShakenCodeIsOne(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    var place = Point(400, 250)
    for _ in 0..<300 {
      if Int.random(in: 0..<40, using: &random) == 0 {
        place = Point(.random(in: 80...720, using: &random), .random(in: 80...420, using: &random))
      }
      let tremor = Point(.random(in: -6...6, using: &random), .random(in: -6...6, using: &random))
      let isRead = Int.random(in: 0..<3, using: &random) > 0
      counter.show(isRead ? [Pack(centre: place + tremor, format: .qr, size: [90, 90])] : [])
    }
    #expect(counter.count == 1)
  }

  @Test(arguments: [[1.25], [0.03, 1.25], [0.03, 0.03, 9, 0.03]])
  mutating func aStallIsNoAbsence(gaps: [Double]) {
    counter.show([pack])
    for gap in gaps {
      counter.frameTime = gap
      counter.show()
    }
    counter.show([pack])
    #expect(counter.count == 1)
  }

  @Test mutating func aSlowCamerasGapsAreAbsence() {
    counter.frameTime = 1
    for packs in [[pack], [], [], [pack]] { counter.show(packs) }
    #expect(counter.count == 2)
  }

  @Test mutating func itWaitsForAnAddOnThatTheMarginShows() {
    counter.hold([Pack(centre: pack.centre, margin: .bars)], for: 0.2)
    counter.show([Pack(centre: pack.centre, addOn: "12")])
    #expect(counter.texts == [pack.text + "+12"])
  }

  @Test mutating func aCompositeIsOneItemWhetherOrNotItsRowsRead() {
    let linear = Pack(centre: pack.centre, isLinked: true)
    counter.hold([linear], for: 0.2)
    counter.show([Pack(centre: pack.centre, component: "10A")])
    counter.hold([linear], for: 2)
    #expect(counter.texts == ["010" + pack.text + "10A"])
  }

  @Test mutating func aCompositeWithAnotherBatchIsAnotherItem() {
    counter.hold([Pack(centre: pack.centre, component: "10A")], for: 0.2)
    counter.hold([Pack(centre: pack.centre, component: "10B")], for: 0.2)
    #expect(counter.count == 2)
  }

  @Test mutating func itWaitsForAnAddOnThatIsStillComingIntoView() {
    counter.play(for: 2) { time in
      let x = 700 - 80 * time
      let addOn = x < 580 ? "12345" : nil
      let margin: AddOnMargin = x < 670 ? .bars : .unclear
      return [Pack(centre: [x, 250], addOn: addOn, margin: margin)]
    }
    #expect(counter.texts == [pack.text + "+12345"])
  }

  @Test(arguments: [AddOnMargin.bars, .unclear], [false, true])
  mutating func anAddOnThatNeverReadsLosesNoItem(margin: AddOnMargin, stays: Bool) {
    let doubtful = Pack(centre: [690, 250], margin: margin)
    counter.forgetAfter = 0
    counter.show([doubtful])
    counter.hold(stays ? [doubtful] : [], for: 0.5)
    #expect(counter.texts == [pack.text])
  }
}
