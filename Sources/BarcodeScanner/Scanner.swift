@_exported import BarcodeModel
import Pixels

/// Finds and reads the symbols in grey pictures and video frames. Use each from one thread at a time.
///
/// Results are spelled as ``BarcodeFilter/scannedFormats`` describes; a filter turns them into what
/// one client asked for.
package final class Scanner {
  /// What one frame of a stream shows.
  package struct FrameResult {
    /// Each was read in this very frame, or in a pool of frames that this one matches.
    package var barcodes: [Barcode]
    /// One for each barcode.
    package var circumstances: [Circumstances]
    /// One for each lookout. It is nil where the place shows something else, or a symbol that was read.
    package var glimpses: [Glimpse?]
    /// How far the whole scene has moved since the last frame, if that is known.
    package var sceneShift: Point?
    /// Places that very likely hold a symbol and have stayed unread for several frames.
    package var hints: [ScanHint]
  }

  /// The scene's motion only places items, and none is placed for longer than this many microseconds after a read.
  private static let motionWantedTime: Int = 60_000_000

  private let pyramid: Pyramid = Pyramid()
  private let workspace: Workspace = Workspace()
  let changes: ChangeDetector = ChangeDetector()
  private var tracker: Tracker = Tracker()
  private var sceneMotion: SceneMotion = SceneMotion()
  private var lastRead: Int?
  private var frame: Int = 0
  private var agenda: Agenda = Agenda()
  private let pools: Pools
  private let hintKeeper: HintKeeper = HintKeeper()

  package init(ablation: Ablation? = nil) {
    pools = Pools(meter: pyramid.meter)
    workspace.ablation = ablation
  }

  /// The work done so far, in the units of ``WorkMeter``.
  var work: Int { pyramid.meter.total }

  /// The symbols in a still picture, from the top down.
  package func scanPicture(_ luma: PixelView, for filter: BarcodeFilter) -> [Barcode] {
    pyramid.build(from: luma)
    let request = ScanRequest(filter, in: luma.size)
    let budget = Budget.picture(pixels: luma.size.area)
    var search = Search(in: pyramid, for: request, budget: budget, agenda: Agenda(), workspace: workspace)
    search.run(Pass.all(levels: pyramid.levels.indices))
    return workspace.barcodes(from: search.findings, in: pyramid, for: request).sorted {
      ($0.corners.centre.y, $0.corners.centre.x) < ($1.corners.centre.y, $1.corners.centre.x)
    }
  }

  /// The symbols that only a picture's colours show. It is for a picture whose brightness has shown none.
  package func scanColours(of image: Image?, for filter: BarcodeFilter) -> [Barcode] {
    guard let contrast = image.flatMap(ColourContrast.init) else { return [] }
    let found = contrast.weakestChannel.withView { scanPicture($0, for: filter) }
    return found.isEmpty ? contrast.principalComponent.withView { scanPicture($0, for: filter) } : found
  }

  /// Scans a still picture, and also tells all that was found, tried and refused in it.
  package func explainPicture(_ luma: PixelView, for filter: BarcodeFilter) -> (
    barcodes: [Barcode], explanation: Explanation
  ) {
    let recorder = ExplanationRecorder()
    workspace.observer = recorder
    defer { workspace.observer = nil }
    let barcodes = scanPicture(luma, for: filter)
    return (barcodes, recorder.explanation)
  }

  /// Scans the next frame of a stream. `timestamp` is in microseconds.
  package func scanFrame(
    _ luma: PixelView, timestamp: Int, for filter: BarcodeFilter, lookouts: [Lookout] = []
  ) -> FrameResult {
    pyramid.build(from: luma)
    let request = ScanRequest(filter, in: luma.size)
    tracker.beginFrame(timestamp: timestamp)
    changes.compare(pyramid, following: tracker.lastRead)
    agenda.beginFrame(changes: changes)

    var search = Search(in: pyramid, for: request, budget: .frame, agenda: agenda, workspace: workspace)
    search.follow(tracker.leads(for: request))
    search.adopt(
      pools.advance(in: pyramid, isIdle: changes.isIdle, for: request, known: search.findings.barcodes))
    let isUrgent = frame == 0 || search.findings.all.count < tracker.lastRead.count
    let passes = Pass.all(levels: pyramid.levels.indices)
    search.run(passes.filter { isUrgent || Cadence.isDue($0, inFrame: frame, after: changes) })
    frame += 1
    agenda = search.agenda

    let tried = agenda.tried
    tracker.endFrame(read: search.findings.all, unread: tried)
    let barcodes = workspace.barcodes(from: search.findings, in: pyramid, for: request)
    pools.seed(among: tried, in: pyramid, changes: changes, for: request, known: barcodes)
    let hints = hintKeeper.hints(
      after: tried + pools.unread, read: barcodes, in: pyramid, changes: changes, for: request)
    if !barcodes.isEmpty { lastRead = timestamp }
    let isMotionWanted = lastRead.map { timestamp &- $0 < Self.motionWantedTime } ?? false
    if !isMotionWanted { sceneMotion = SceneMotion() }
    let sceneShift = isMotionWanted ? sceneMotion.measure(in: pyramid) : nil
    let watch = Watch(pyramid: pyramid, read: barcodes, sceneShift: sceneShift ?? .zero, timestamp: timestamp)
    return FrameResult(
      barcodes: barcodes, circumstances: watch.circumstances, glimpses: lookouts.map(watch.glimpse),
      sceneShift: sceneShift, hints: hints)
  }
}
