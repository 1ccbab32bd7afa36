import BarcodeModel
import Pixels

/// Proposes the places where pooling could read what single frames do not.
///
/// Frames add to each other only where they differ: by noise in the dark, or by movement, glare or flicker.
final class PoolSeeder {
  struct Seed {
    let box: Quad
    var isTiny: Bool = false
    /// Higher goes first.
    let promise: Float
    /// Whether a decoder has seen a symbol here.
    var isSure: Bool = false
  }

  /// No readable symbol's box is smaller than this many pixels, and one that fills more than this share
  /// of the view is a crowd or the furniture.
  private static let boxLimits: (side: Float, share: Float) = (28, 0.15)
  /// A view is dim if nearly all of it is darker than this.
  private static let dimLevel: UInt8 = 64
  /// Frames between looks at a dim view, and the level to which it is brightened.
  private static let dimLook: (interval: Int, level: Int) = (4, 128)
  /// Noise in the dark is texture too, and scores less than this.
  private static let leastDimScore: Float = 0.25
  /// A patch of the view that changes throughout, as a flickering screen does, ranks as a fair candidate.
  private static let changePromise: Float = 1.2

  private let brightened: Pyramid
  private let workspace: Workspace = Workspace()
  private let storage: (picture: Scratch<UInt8>, spare: Scratch<UInt8>) = (Scratch(), Scratch())

  init(meter: WorkMeter) { brightened = Pyramid(meter: meter) }

  /// The most promising first.
  func seeds(
    among unread: [Lead], in pyramid: Pyramid, changes: ChangeDetector, frame: Int,
    for request: ScanRequest
  ) -> [Seed] {
    let brightest = pyramid.levels[min(ChangeDetector.level, pyramid.levels.count - 1)].range().upperBound
    let isDim = brightest < Self.dimLevel
    var seeds = changes.restlessArea.map { [Seed(box: $0, promise: Self.changePromise)] } ?? []
    for lead in unread where lead.candidate.source.isDetector {
      let differs = changes.isRestless(lead.candidate.box) || (changes.isCameraMoving && !lead.isLongShot)
      let isDimGrid = isDim && lead.candidate.isCompact
      guard lead.isLikelySymbol || differs || isDimGrid else { continue }
      seeds.append(
        Seed(
          box: lead.candidate.box, isTiny: lead.candidate.isTiny, promise: lead.promise,
          isSure: lead.isLikelySymbol))
    }
    if isDim, frame.isMultiple(of: Self.dimLook.interval), pyramid.levels.count > 1 {
      seeds += dimSeeds(in: pyramid, brightest: brightest, for: request)
    }
    let mostArea = Self.boxLimits.share * Float(pyramid.size.area)
    return seeds.filter {
      min($0.box.across.length, $0.box.down.length) > Self.boxLimits.side && $0.box.area < mostArea
        && request.reaches($0.box)
    }.sorted { $0.promise > $1.promise }
  }

  /// The detectors take very faint texture for flat, so they are shown a brightened copy at half size.
  private func dimSeeds(in pyramid: Pyramid, brightest: UInt8, for request: ScanRequest) -> [Seed] {
    let half = pyramid.levels[1]
    let picture = storage.picture.view(half.size)
    let gain = UInt16(min(Self.dimLook.level / max(Int(brightest), 1), 4))
    for y in 0..<half.height {
      let source = half.row(y)
      let target = picture.row(y)
      for x in 0..<half.width { target[x] = UInt8(truncatingIfNeeded: min(UInt16(source[x]) &* gain, 255)) }
    }
    picture.soften(reach: 1, spare: storage.spare.view(half.size))
    pyramid.meter.charge(half.size.area)
    brightened.build(from: picture)
    var everywhere = request
    everywhere.region = nil
    return brightened.levels.indices.prefix(2).flatMap { level in
      workspace.detect(
        Pass(detector: .texture, level: level), in: brightened, for: everywhere, known: Findings())
    }.filter { $0.score > Self.leastDimScore }.map { candidate in
      // What stands out in the quieter copy ranks above what the noisy frame showed.
      Seed(box: candidate.box.map { $0 * 2 }, promise: 1 + candidate.score)
    }
  }
}
