import FuzzTargets
import TestSupport
import Testing

/// Keeps the targets working between runs of `make fuzz`.
struct FuzzTargetTests {
  @Test(arguments: FuzzTarget.all)
  func everySeedIsAccepted(target: FuzzTarget) throws {
    let seeds = try target.seeds()
    try #require(!seeds.isEmpty)
    for seed in seeds { #expect(try target.check(seed), "\(seed.hex)") }
  }

  @Test(arguments: FuzzTarget.all)
  func damagedSeedsBreakNoPromise(target: FuzzTarget) throws {
    var random = SeededGenerator(seed: 1)
    let seeds = try target.seeds()
    var accepted: Set<Bool> = []
    for round in 0..<300 {
      var input = seeds[round % seeds.count]
      for byte in random.bytes(2) { input[Int.random(in: input.indices, using: &random)] = byte }
      if round % 3 == 0 { input.removeLast(Int.random(in: input.indices, using: &random)) }
      #expect(throws: Never.self, "\(input.hex)") { accepted.insert(try target.check(input)) }
    }
    #expect(accepted == [true, false])
  }
}
