import BarcodeModel

/// Makes one attempt at a time on a candidate, and plans the next from what it saw.
final class CandidateReader {
  /// Blur narrower than this many modules does not stop the plain attempts.
  private static let harmlessBlur: Float = 0.3
  /// Cameras and resampling blur every edge by about this many pixels.
  private static let ordinaryBlur: Float = 1.5
  /// A grid that scores this much is worth asking zxing-cpp about even if no lattice showed.
  private static let convincingScore: Float = 0.5

  /// Sensor noise in a dim corner scores about a half as bars, and the rows of a real symbol 0.8 or more.
  private static let leastBarScore: Float = 0.65

  private let linear: LinearReader = LinearReader()
  private let area: AreaReader = AreaReader()
  private let blurred: BlurredAreaReader = BlurredAreaReader()
  private let maxiCode: MaxiCodeReader = MaxiCodeReader()

  func advance(_ job: inout Job, in pyramid: Pyramid) -> Barcode? {
    guard let attempt = job.attempts.popFirst() else { return nil }
    job.made += 1
    var barcode = make(attempt, on: &job, in: pyramid)
    if let read = barcode, attempt.usesLibrary, FormatSet.stacked.has(read.format),
      job.unconfirmed?.hasSameValue(as: read) != true
    {
      var (second, again) = (job.candidate, attempt.treatment)
      (second.kind, second.formats, again.pitch) = (.stacked, FormatSet(only: read.format), again.pitch * 1.2)
      job.unconfirmed = read
      if area.askLibrary(second, in: pyramid, again)?.hasSameValue(as: read) != true { barcode = nil }
    }
    if barcode == nil, job.made == 1 { job.attempts += followUps(for: job.candidate) }
    return barcode
  }

  private func make(_ attempt: Job.Attempt, on job: inout Job, in pyramid: Pyramid) -> Barcode? {
    var candidate = job.candidate
    switch attempt {
    case .bars(let reach, let restoring):
      candidate.formats.formIntersection(.linear)
      return linear.read(candidate, in: pyramid, reach: reach, restoring: restoring)
    case .part(let offset):
      let box = candidate.box
      candidate.box = Quad(centre: box.centre + box.down * offset, across: box.across, down: box.down * 0.3)
      candidate.formats.formIntersection(.linear)
      return linear.read(candidate, in: pyramid, reach: 0.2, restoring: false)
    case .grid(let treatment):
      defer { job.showedGrid = area.sawGrid }
      return area.sampleGrid(&job.candidate, in: pyramid, treatment)
    case .library(let treatment):
      candidate.formats.formIntersection(
        candidate.kind != .stacked ? .matrix : job.made == 1 ? .stacked : FormatSet(only: .pdf417))
      return area.askLibrary(candidate, in: pyramid, treatment)
    case .asStacked:
      (candidate.kind, candidate.formats) = (.stacked, candidate.formats.intersection(.stacked))
      // A symbol of many rows would have been located as stacked, so a patch of few lines does.
      candidate.module.y = max(candidate.module.y, candidate.box.down.length / 10)
      return area.askLibrary(
        candidate, in: pyramid,
        candidate.module.x < 3 ? .init(pitch: 5, sharpening: 3) : .init(pitch: 3, sharpening: 0.75))
    case .maxiCode:  // MaxiCode is 30 hexagons across, and a box that lies askew around it is wider still.
      let modules = candidate.box.across.length / candidate.module.x
      return candidate.formats.has(.maxiCode) && (20...100).contains(modules) && candidate.isCompact
        ? maxiCode.read(candidate, in: pyramid) : nil
    case .restore(let width, let blur): return blurred.restore(candidate, in: pyramid, width: width, blur)
    case .diagnose:
      guard candidate.isCompact else { return nil }
      let width = blurred.measureBlur(candidate, in: pyramid)
      if width.x < Self.ordinaryBlur, width.x > 0, candidate.isFineAndSquare {
        job.attempts.append(.restore(width: width, .defocus(0.8)))
      }
      guard width.x > max(Self.ordinaryBlur, Self.harmlessBlur * candidate.module.min()) else { return nil }
      let blurs: [BlurredAreaReader.Blur] =
        width.x > 1.45 * width.y
        ? [.motion(0.95), .motion(0.8), .motion(1.1)] : [.defocus(0.95), .defocus(0.8)]
      job.attempts += blurs.map { .restore(width: width, $0) }
      return nil
    }
  }

  private func followUps(for candidate: Candidate) -> [Job.Attempt] {
    switch candidate.kind {
    case .linear:
      let (isBars, edges) = linear.impression
      let harder: [Job.Attempt] =
        isBars ? [.bars(reach: 0.2, restoring: true), .bars(reach: 0.8, restoring: false)] : []
      guard isBars || candidate.score > Self.leastBarScore else { return [] }
      // A row of stacked DataBar has 25 edges, and differs from the next.
      let isTall = candidate.box.down.length > 12 * candidate.module.x
      let isVeryTall =
        candidate.box.down.length > max(30 * candidate.module.x, 0.3 * candidate.box.across.length)
      // PDF417 is 69 modules wide or more, though the box may lack its plain ends. Stacked DataBar is
      // narrower, but its tall rows are clean bars.
      let mayBeStacked = candidate.box.across.length > 50 * candidate.module.x || candidate.score > 0.9
      return harder + (isVeryTall ? [.part(offset: 0.33), .part(offset: -0.33)] : [])
        + (isTall && mayBeStacked && !isBars && edges >= 22 ? [.asStacked] : [])
    case .stacked:
      return [
        .library(.init(sharpening: 3, isDenoised: true)),
        .library(.init(pitch: 3, isDenoised: true, isEvened: true)),
        .library(.init(pitch: 3, sharpening: 0.75, isContrary: true)),
      ]
    case .matrix where area.sawGrid, .mottled where area.sawGrid:
      return [
        .grid(.init(isDenoised: true, isEvened: true)), .library(.init(sharpening: 0.75)),
        .grid(.init(isContrary: true)),
        .library(.init(pitch: 5, sharpening: 3, isDenoised: true)),
        .library(.init(sharpening: 0.75, isContrary: true)), .diagnose, .maxiCode,
      ]
    case .matrix where candidate.box.across.length > 2 * candidate.box.down.length:
      return candidate.streak.length > 0.25 && candidate.score > 0.4 ? [.asStacked] : []
    case .matrix where candidate.isFineAndSquare, .mottled where candidate.isFineAndSquare:
      return [
        .grid(.init(pitch: 5, sharpening: 4)), .library(.init(pitch: 5, sharpening: 3)), .diagnose, .maxiCode,
      ]
    case .matrix where candidate.score > Self.convincingScore:
      return [
        .grid(.init(pitch: 5, sharpening: 3, isDenoised: true, isEvened: true)),
        .library(.init(sharpening: 1.5)), .diagnose, .maxiCode,
      ]
    case .matrix, .mottled: return [.diagnose, .maxiCode]
    }
  }
}
