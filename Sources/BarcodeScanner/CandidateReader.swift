import BarcodeModel

/// A candidate with the attempts that are still to be made on it.
struct Job {
  enum Attempt {
    case bars(reach: Float, restoring: Bool)
    case grid(AreaReader.Treatment)
    case library(AreaReader.Treatment)
    /// Asks for PDF417 or stacked DataBar where bars were expected.
    case asStacked
    case maxiCode
    /// Measures the blur, and adds the attempts that suit it.
    case diagnose
    case restore(width: Point, AreaReader.Blur)
  }

  var candidate: Candidate
  /// The cheapest and likeliest first. What one attempt sees decides which others follow.
  var attempts: ArraySlice<Attempt>
  var made: Int = 0

  init(_ candidate: Candidate) {
    self.candidate = candidate
    attempts =
      switch candidate.kind {
      case .linear: [.bars(reach: 0.2, restoring: false)]
      case .stacked: [.library(.init(pitch: 3, sharpening: 0.75))]
      case .matrix: [.grid(.init())]
      case .mottled: [.diagnose, .maxiCode]
      }
  }
}

/// Makes one attempt at a time on a candidate, and plans the next from what it saw.
final class CandidateReader {
  /// Blur narrower than this many modules does not stop the plain attempts.
  private static let harmlessBlur: Float = 0.3
  /// Cameras and resampling blur every edge by about this many pixels.
  private static let ordinaryBlur: Float = 1.5
  /// A grid that scores this much is worth asking zxing-cpp about even if no lattice showed.
  private static let convincingScore: Float = 0.5

  private let linear: LinearReader = LinearReader()
  private let area: AreaReader = AreaReader()
  private let maxiCode: MaxiCodeReader = MaxiCodeReader()

  func advance(_ job: inout Job, in pyramid: Pyramid) -> Barcode? {
    guard let attempt = job.attempts.popFirst() else { return nil }
    job.made += 1
    let barcode = make(attempt, on: &job, in: pyramid)
    if barcode == nil, job.made == 1 { job.attempts += followUps(for: job.candidate) }
    return barcode
  }

  private func make(_ attempt: Job.Attempt, on job: inout Job, in pyramid: Pyramid) -> Barcode? {
    var candidate = job.candidate
    switch attempt {
    case .bars(let reach, let restoring):
      candidate.formats.formIntersection(.linear)
      return linear.read(candidate, in: pyramid, reach: reach, restoring: restoring)
    case .grid(let treatment): return area.sampleGrid(&job.candidate, in: pyramid, treatment)
    case .library(let treatment): return area.askLibrary(candidate, in: pyramid, treatment)
    case .asStacked:
      (candidate.kind, candidate.formats) = (.stacked, candidate.formats.intersection(.stacked))
      return area.askLibrary(candidate, in: pyramid, .init(pitch: 3, sharpening: 0.75))
    case .maxiCode: return candidate.formats.has(.maxiCode) ? maxiCode.read(candidate, in: pyramid) : nil
    case .restore(let width, let blur): return area.restore(candidate, in: pyramid, width: width, blur)
    case .diagnose:
      let width = area.measureBlur(candidate, in: pyramid)
      guard width.x > max(Self.ordinaryBlur, Self.harmlessBlur * candidate.module.min()) else { return nil }
      let blurs: [AreaReader.Blur] =
        width.x > 1.45 * width.y
        ? [.motion(0.9), .motion(0.75), .motion(1.05)] : [.defocus(0.8), .defocus(0.68), .defocus(0.92)]
      job.attempts += blurs.map { .restore(width: width, $0) }
      return nil
    }
  }

  private func followUps(for candidate: Candidate) -> [Job.Attempt] {
    switch candidate.kind {
    case .linear:
      let blurred: [Job.Attempt] = [
        .bars(reach: 0.2, restoring: true), .bars(reach: 0.8, restoring: false), .asStacked,
      ]
      return linear.sawBars ? blurred : []
    case .stacked:
      return [
        .library(.init(sharpening: 3, isDenoised: true)),
        .library(.init(pitch: 3, isDenoised: true, isEvened: true)),
        .library(.init(pitch: 3, sharpening: 0.75, isContrary: true)), .diagnose,
      ]
    case .matrix where area.sawGrid:
      return [
        .grid(.init(isDenoised: true, isEvened: true)), .library(.init(sharpening: 0.75)),
        .grid(.init(isContrary: true)),
        .library(.init(pitch: 5, sharpening: 3, isDenoised: true)),
        .library(.init(sharpening: 0.75, isContrary: true)), .diagnose,
      ]
    case .matrix where candidate.score > Self.convincingScore:
      return [
        .grid(.init(pitch: 5, sharpening: 3, isDenoised: true, isEvened: true)),
        .library(.init(sharpening: 1.5)), .diagnose,
      ]
    case .matrix: return [.diagnose]
    case .mottled: return []
    }
  }
}
