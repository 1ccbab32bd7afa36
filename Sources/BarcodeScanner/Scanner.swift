@_exported import BarcodeModel
import Pixels

/// Finds and reads the symbols in grey pictures and video frames. Use each from one thread at a time.
///
/// Results are spelled as ``BarcodeFilter/scannedFormats`` describes; a filter turns them into what
/// one client asked for.
package final class Scanner {
  /// In a stream, the failed attempts that one frame may spend: first looks, and costlier retries.
  private static let frameBudget: (looks: Int, retries: Int) = (8, 1)
  /// Only the smallest symbols need the full-size level, so a stream searches it every few frames.
  private static let fullSearchInterval: Int = 4
  private static let sweepInterval: Int = 30
  /// A level up to this many pixels is cheap enough for zxing-cpp to search whole.
  private static let sweepPixels: Int = 600_000

  private let pyramid: Pyramid = Pyramid()
  private let locator: Locator = Locator()
  private let reader: CandidateReader = CandidateReader()
  private let sweep: Sweep = Sweep()
  private var findings: Findings = Findings()
  private var tracker: Tracker = Tracker()
  private var schedule: Schedule = Schedule()
  private var frameCount: Int = 0

  package init() {}

  /// The symbols in a still picture, from the top down.
  package func scanPicture(_ luma: PixelView, for formats: Set<BarcodeFormat>) -> [Barcode] {
    let formats = FormatSet(of: formats)
    begin(luma)
    // Every candidate gets its cheapest attempt first, since one read disposes of all that overlap it.
    var unread: [Job] = []
    for level in pyramid.levels.indices {
      for candidate in locate(level, formats).sorted(by: { $0.score > $1.score })
      where !findings.covers(candidate.box) {
        var job = Job(candidate)
        if !advance(&job), !job.attempts.isEmpty { unread.append(job) }
      }
    }
    while !unread.isEmpty {
      unread = unread.compactMap { job in
        var job = job
        return findings.covers(job.candidate.box) || advance(&job) || job.attempts.isEmpty ? nil : job
      }
    }
    let isSmall = luma.size.area <= Self.sweepPixels
    for level in pyramid.levels.indices.dropFirst(isSmall ? 0 : 1).prefix(4) {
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
    let searchesAll = isSmall || hasLostOne || frameCount % Self.fullSearchInterval == 1
    let candidates = pyramid.levels.indices.dropFirst(searchesAll ? 0 : 1).flatMap { locate($0, formats) }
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

  /// How each of the first findings was read.
  private var origins: [Job] = []

  private func begin(_ luma: PixelView) {
    pyramid.build(from: luma)
    (findings, origins) = (Findings(), [])
  }

  private func locate(_ level: Int, _ formats: FormatSet) -> [Candidate] {
    var candidates: [Candidate] = []
    locator.find(
      in: pyramid, level: level, formats: formats, known: findings.barcodes.map(\.corners), into: &candidates)
    for index in candidates.indices { candidates[index].formats.formIntersection(formats) }
    return candidates.filter { !$0.formats.isEmpty }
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
