/// Counts work, so that a result depends on the picture alone and never on the machine's load.
///
/// A unit is about a nanosecond on a desktop core. Each stage charges for what it is about to process.
final class WorkMeter {
  private(set) var total: Int = 0

  func charge(_ units: Int) { total += units }
}

/// The work that one search may spend in vain. Attempts that read a symbol are free, so a sheet of a
/// thousand labels is read whole, while clutter of any size costs no more than this.
struct Budget {
  /// Someone waits for a picture, and a sixth of a second is not felt.
  static let picture: Budget = Budget(remaining: 160_000_000, longShots: 0)
  /// A second of video gets as much as a picture. Its long shots are paced by the agenda instead.
  static let frame: Budget = Budget(remaining: picture.remaining / 25, longShots: nil)

  /// A photo has more clutter the larger it is. So each pixel beyond those of a 1080p frame adds to its budget.
  private static let usualPixels: Int = 1920 * 1080
  private static let perFurtherPixel: (work: Int, longShots: Int) = (40, 6)
  /// No picture gets more than one of this many pixels.
  private static let mostPixels: Int = 16_000_000

  static func picture(pixels: Int) -> Budget {
    let further = pixels.clamped(to: usualPixels...mostPixels) - usualPixels
    return Budget(
      remaining: picture.remaining + further * perFurtherPixel.work,
      longShots: further * perFurtherPixel.longShots, reserve: picture.remaining / 2)
  }

  /// Where symbols read, their unread neighbours are worth more work: this much for each.
  private static let rewardPerRead: Int = 2_000_000
  /// Of that, so much may go on long shots. Beside a single symbol they are nearly always print.
  private static let longShotsPerRead: Int = 1_500_000
  /// About what one attempt with a network costs. A symbol that needed one pays for a few more, since the whole
  /// picture is then likely to be blurred.
  private static let restoring: (cost: Int, reward: Int) = (4_000_000, 12_000_000)

  private(set) var remaining: Int
  /// What long shots may still cost once a symbol has been read. Nil is no limit of their own.
  private(set) var longShots: Int?

  /// What is kept back from clutter, for symbols that have been located and have not read.
  private(set) var reserve: Int = 0

  var isSpent: Bool { remaining <= 0 }

  func allows(longShot attempt: Attempt) -> Bool {
    longShots.map { $0 > (attempt.usesNetwork ? Self.restoring.cost : 0) } ?? true
  }

  mutating func spend(_ units: Int) { remaining -= units }

  mutating func drawOnReserve() { remaining = reserve }

  mutating func noteLongShot(costing units: Int) { longShots? -= units }

  mutating func reward(reads: Int, by attempt: Attempt) {
    remaining += reads * Self.rewardPerRead
    longShots? += reads * (attempt.usesNetwork ? Self.restoring.reward : Self.longShotsPerRead)
  }
}
