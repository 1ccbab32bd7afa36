import BarcodeModel

/// Decides which places are pooled, when their means are searched, and when they are given up.
final class Pools {
  private struct Entry {
    var pool: Pool
    /// The frames in the mean at which it is next searched.
    var nextSearch: Int = Pools.searchInterval
    var searches: Int = 0
    /// Searches in a row that saw nothing like a symbol.
    var fruitless: Int = 0
    var reframings: Int = 0
    /// Frames in a row that read here by themselves.
    var directReads: Int = 0
  }

  private static let mostPools: Int = 2
  private static let searchInterval: Int = 3
  /// A pool is given up after this many searches, or this many in a row that saw nothing.
  private static let mostSearches: (all: Int, fruitless: Int) = (10, 3)
  /// Frames that are this alike add little to each other, so one search that sees nothing is enough.
  private static let sameFrames: Float = 0.995
  /// Its evidence is dropped after this many frames in a row that do not match it.
  private static let mostMismatches: Int = 3
  private static let mostReframings: Int = 2
  /// A box that is only promising may be this many times the focus in area, and still be the same thing.
  private static let mostGrowth: Float = 3
  /// A symbol that reads by itself in this many frames in a row needs its pool no more.
  private static let mostDirectReads: Int = 4
  /// Frames for which a place that was pooled in vain is left alone.
  private static let rest: Int = 120
  /// The work that pools may spend in vain: at a stretch, and for each frame in the long run. Once it is
  /// spent only sure symbols are pooled, until they have spent as much again.
  private static let allowance: (most: Int, perFrame: Int, perIdleFrame: Int) = (100_000_000, 200_000, 30_000)
  /// What is read stands on a label this much larger, whose print and edges move with it.
  private static let labelScale: Float = 1.5

  private let tools: Pool.Tools = Pool.Tools()
  private let reader: PoolReader
  private let seeder: PoolSeeder
  private var entries: [Entry] = []
  private var resting: [(box: Quad, until: Int)] = []
  private var credit: Int = Pools.allowance.most
  private var frame: Int = 0

  /// What this frame's search of a mean could not read, in the frame's coordinates.
  private(set) var unread: [Lead] = []

  init(meter: WorkMeter) {
    reader = PoolReader(meter: meter)
    seeder = PoolSeeder(meter: meter)
  }

  /// Takes in a frame, and gives the pooled symbols that it shows, apart from those in `known`.
  func advance(in pyramid: Pyramid, isIdle: Bool, for request: ScanRequest, known: [Barcode]) -> [Findings
    .Finding]
  {
    frame += 1
    unread = []
    credit = min(
      credit + (isIdle ? Self.allowance.perIdleFrame : Self.allowance.perFrame), Self.allowance.most)
    resting.removeAll { $0.until < frame }
    var confirmed: [Findings.Finding] = []
    var maySearch = true
    entries = entries.compactMap { entry in
      var entry = entry
      let pool = entry.pool
      let direct = known.first { $0.corners.coincides(with: pool.box) }
      if let direct, pool.finding?.barcode.hasSameValue(as: direct) != true { return nil }
      entry.directReads = direct == nil ? 0 : entry.directReads + 1
      guard entry.directReads < Self.mostDirectReads, request.reaches(pool.box) else { return nil }

      let before = pyramid.meter.total
      defer { if pool.confirmed == nil { credit -= pyramid.meter.total - before } }
      pool.follow(in: pyramid, tools: tools)
      guard pool.mismatches < Self.mostMismatches else { return nil }
      if maySearch, pool.finding == nil, pool.mismatches == 0, pool.mean.count >= entry.nextSearch {
        maySearch = false
        guard search(&entry, in: pyramid, for: request) else {
          resting.append((pool.box, frame + Self.rest))
          return nil
        }
      }
      if direct == nil, let found = pool.confirmed, request.formats.has(found.barcode.format) {
        confirmed.append(found)
      }
      return entry
    }
    return confirmed
  }

  /// Starts pools on the most promising places that this frame left unread.
  func seed(
    among tried: [Lead], in pyramid: Pyramid, changes: ChangeDetector, for request: ScanRequest,
    known: [Barcode]
  ) {
    guard entries.count < Self.mostPools, credit > -Self.allowance.most else { return }
    let before = pyramid.meter.total
    defer { credit -= pyramid.meter.total - before }
    guard credit > 0 || tried.contains(where: \.isLikelySymbol) else { return }
    let labels = known.map { $0.corners.scaled(by: Self.labelScale) }
    for seed in seeder.seeds(among: tried, in: pyramid, changes: changes, frame: frame - 1, for: request) {
      let box = seed.box
      guard entries.count < Self.mostPools, seed.isSure || credit > 0,
        !labels.contains(where: { seed.isSure ? $0.contains(box.centre) : $0.intersects(box) }),
        !entries.contains(where: { $0.pool.box.coincides(with: box) }),
        !resting.contains(where: { $0.box.resembles(box) }),
        let pool = Pool(around: box, isTiny: seed.isTiny, in: pyramid, tools: tools)
      else { continue }
      entries.append(Entry(pool: pool))
    }
  }

  /// Returns whether the pool is worth keeping.
  private func search(_ entry: inout Entry, in pyramid: Pyramid, for request: ScanRequest) -> Bool {
    let pool = entry.pool
    let reading = reader.read(pool, for: request)
    entry.searches += 1
    entry.nextSearch = pool.mean.count + Self.searchInterval
    if let found = reading.finding {
      pool.settle(on: found, in: pyramid, tools: tools)
      return true
    }
    unread = reading.unread
    for index in unread.indices { unread[index].candidate = unread[index].candidate.placed(by: pool.axes) }
    // A mean's stretched noise is texture too, and as large as the patch.
    let mostArea = Self.mostGrowth * pool.focus.area
    let best = reading.unread
      .filter { $0.misses.evidence >= .faint && $0.candidate.box.intersects(pool.focus) }
      .filter { $0.isLikelySymbol || $0.candidate.box.area < mostArea }
      .max {
        $0.promise * $0.candidate.box.area.squareRoot() < $1.promise * $1.candidate.box.area.squareRoot()
      }
    if best == nil, pool.likeness > Self.sameFrames { return false }
    entry.fruitless = best == nil ? entry.fruitless + 1 : 0
    // Glare cuts bars in two, so the mean shows their extent better than the one frame that seeded it.
    if let candidate = best?.candidate, candidate.source == .texture, candidate.isPlainBars {
      let placed = candidate.placed(by: pool.axes)
      if pool.holds(candidate.box) {
        if candidate.box.area > pool.focus.area / 2 { pool.focus = candidate.box }
      } else if entry.reframings < Self.mostReframings, best?.isPromising == true,
        let wider = Pool(around: placed.box, isTiny: placed.isTiny, in: pyramid, tools: tools)
      {
        entry = Entry(pool: wider, reframings: entry.reframings + 1)
      }
    }
    return entry.searches < Self.mostSearches.all && entry.fruitless < Self.mostSearches.fruitless
  }
}
