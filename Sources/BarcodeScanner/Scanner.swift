@_exported import BarcodeModel
import Pixels

/// Finds and reads the symbols in grey pictures and video frames. Use each from one thread at a time.
///
/// Results are spelled as ``BarcodeFilter/scannedFormats`` describes; a filter turns them into what
/// one client asked for.
package final class Scanner {
  /// In a stream, the failed attempts that one frame may spend: first looks, and costlier retries.
  private static let frameBudget: (looks: Int, retries: Int) = (8, 1)
  /// Only the smallest symbols need the full-size level, so a stream searches it every so many frames.
  private static let searchIntervals: (active: Int, still: Int) = (4, 12)
  private static let sweepInterval: Int = 60
  /// A level up to this many pixels is cheap enough for zxing-cpp to search whole.
  private static let sweepPixels: Int = 600_000

  /// A symbol that fills less of its candidate than this may have had company.
  private static let soleShare: Float = 0.35
  private static let mostSearches: Int = 12
  /// Print is crowded too, and scores less than this.
  private static let crowdScore: Float = 0.45

  /// A picture larger than this is no video frame but a photo, for which someone will wait.
  private static let photoPixels: Int = 2_200_000

  private let pyramid: Pyramid = Pyramid()
  private let locator: Locator = Locator()
  private let reader: CandidateReader = CandidateReader()
  private let changes: ChangeDetector = ChangeDetector()
  private let splitter: Splitter = Splitter()
  private let sweep: Sweep = Sweep()
  private var findings: Findings = Findings()
  private var tracker: Tracker = Tracker()
  private var schedule: Schedule = Schedule()
  private var frameCount: Int = 0
  /// Places that showed a grid and did not read.
  private var suspects: [Quad] = []
  /// How each of the first findings was read.
  private var origins: [Job] = []

  package init() {}

  /// The symbols in a still picture, from the top down.
  package func scanPicture(_ luma: PixelView, for formats: Set<BarcodeFormat>) -> [Barcode] {
    let formats = FormatSet(of: formats)
    begin(luma)
    // Symbols that lie close together make one candidate. Once some are read, the others stand apart.
    var tried: [SIMD2<Int>: [Candidate]] = [:]
    var areas: [Quad]?
    for _ in 0..<Self.mostSearches {
      let before = origins.count
      let divided = searchAllLevels(for: formats, areas: areas, tried: &tried)
      let shared = zip(findings.barcodes, origins).dropFirst(before).filter {
        $0.corners.area < Self.soleShare * $1.candidate.box.area
      }
      if shared.isEmpty { break }
      areas = (areas ?? []) + divided + shared.map(\.1.candidate.box)
    }
    let isSmall = luma.size.area <= Self.sweepPixels
    if findings.barcodes.isEmpty {
      sweep.searchTiny(pyramid, formats: formats.intersection(.matrix), findings: &findings)
    }
    let isInDoubt = findings.barcodes.isEmpty || suspects.contains { !findings.covers($0) }
    let finest =
      isSmall || (isInDoubt && findings.barcodes.isEmpty && luma.size.area > Self.photoPixels)
      ? 0 : isInDoubt ? 1 : 2
    for level in pyramid.levels.indices.dropFirst(finest).prefix(4) {
      let swept: FormatSet =
        isSmall && level == 0 && findings.barcodes.isEmpty
        ? [.matrix, FormatSet(only: .pdf417)] : FormatSet(only: .qr)
      sweep.search(pyramid, level: level, formats: formats.intersection(swept), findings: &findings)
    }
    return findings.barcodes.sorted {
      ($0.corners.centre.y, $0.corners.centre.x) < ($1.corners.centre.y, $1.corners.centre.x)
    }
  }

  /// The symbols in one frame of a stream, oldest first. Each was read in this very frame.
  /// `timestamp` is in microseconds.
  package func scanFrame(_ luma: PixelView, number: Int, timestamp: Int, for formats: Set<BarcodeFormat>)
    -> [Barcode]
  {
    let formats = FormatSet(of: formats)
    begin(luma)
    frameCount += 1
    var hasLostOne = false
    for var job in tracker.jobs(at: timestamp, formats: formats) where !findings.covers(job.candidate.box) {
      if !advance(&job), !advance(&job) { hasLostOne = true }
    }

    let isSmall = luma.size.area <= Self.sweepPixels
    // A still view is searched only now and then, and never at all sizes in one frame.
    let isActive = changes.hasChanged(pyramid, apartFrom: findings.barcodes) || hasLostOne
    let beat = frameCount % (isActive ? Self.searchIntervals.active : Self.searchIntervals.still)
    let searchesFine = beat == 1 || hasLostOne || (isSmall && isActive)
    let searchesCoarse = isActive || beat % 4 == 3
    let candidates = pyramid.levels.indices.filter { $0 == 0 ? searchesFine : searchesCoarse }.flatMap {
      locate($0, formats)
    }.flatMap { $0.isCrowd ? splitter.split($0, in: pyramid) : [$0] }
    var (looks, retries) = Self.frameBudget
    for (place, var job) in schedule.jobs(for: candidates, frame: frameCount)
    where !findings.covers(job.candidate.box) {
      let isRetry = job.made > 0
      guard (isRetry ? retries : looks) > 0 else { continue }
      let didRead = advance(&job)
      schedule.record(job, at: place, didRead: didRead, frame: frameCount)
      if !didRead { (looks, retries) = isRetry ? (looks, retries - 1) : (looks - 1, retries) }
    }
    if frameCount % Self.sweepInterval == 2,
      let level = pyramid.levels.firstIndex(where: { $0.size.area <= Self.sweepPixels })
    {
      sweep.search(
        pyramid, level: level, formats: formats.intersection(FormatSet(of: [.qr, .microQR])),
        findings: &findings)
    }
    return tracker.identify(findings.barcodes, origins: origins, frame: number, timestamp: timestamp)
  }

  /// Every candidate gets its cheapest attempt first, since one read disposes of all that overlap it.
  /// - Returns: The crowds that were cut into pieces.
  private func searchAllLevels(for formats: FormatSet, areas: [Quad]?, tried: inout [SIMD2<Int>: [Candidate]])
    -> [Quad]
  {
    var unread: [Job] = []
    var divided: [Quad] = []
    for level in pyramid.levels.indices {
      var pending = locate(level, formats, areas: areas).sorted { $0.score < $1.score }
      while let candidate = pending.popLast() {
        let cell = Findings.cell(of: candidate.box.centre)
        let earlier = tried[cell] ?? []
        if findings.covers(candidate.box) || earlier.contains(where: { $0.box == candidate.box }) { continue }
        tried[cell] = earlier + [candidate]
        var job = Job(candidate)
        let didRead = !candidate.isCrowd && advance(&job)
        let isExplained =
          didRead && findings.barcodes.last?.corners.area ?? 0 > Self.soleShare * candidate.box.area
        if !isExplained, candidate.mayBeCrowd,
          didRead || job.showedGrid || candidate.isCrowd || candidate.score > Self.crowdScore
        {
          let pieces = splitter.split(candidate, in: pyramid)
          pending += pieces
          if !pieces.isEmpty { divided.append(candidate.box) }
        }
        if didRead || candidate.isCrowd { continue }
        if job.showedGrid, candidate.isCompact { suspects.append(candidate.box) }
        if !job.attempts.isEmpty, !earlier.contains(where: candidate.repeats) { unread.append(job) }
      }
    }
    while !unread.isEmpty {
      unread = unread.compactMap { job in
        var job = job
        return findings.covers(job.candidate.box) || advance(&job) || job.attempts.isEmpty ? nil : job
      }
    }
    return divided
  }

  private func begin(_ luma: PixelView) {
    pyramid.build(from: luma)
    (findings, origins, suspects) = (Findings(), [], [])
  }

  private func locate(_ level: Int, _ formats: FormatSet, areas: [Quad]? = nil) -> [Candidate] {
    locator.find(
      in: pyramid, level: level, formats: formats, known: findings.barcodes.map(\.corners), areas: areas)
  }

  /// Makes a job's next attempt, and says whether that read a new symbol.
  private func advance(_ job: inout Job) -> Bool {
    let attempts = job.attempts.prefix(1)
    guard let barcode = reader.advance(&job, in: pyramid), findings.add(barcode) else { return false }
    var origin = job
    origin.attempts = attempts
    origins.append(origin)
    return true
  }
}
