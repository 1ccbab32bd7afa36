import BarcodeModel

/// The detectors and readers of one thread, with the working memory that they keep between pictures.
final class Workspace {
  /// Told of all that is found, tried and refused.
  var observer: ExplanationRecorder?
  var ablation: Ablation?

  private let tiles: TileMaps = TileMaps()
  private let texture: TextureDetector = TextureDetector()
  private let structure: StructureDetector = StructureDetector()
  private let bare: BareSymbolDetector = BareSymbolDetector()

  private let bars: BarReader = BarReader()
  private let grids: GridReader = GridReader()
  private lazy var rescanner: Rescanner = Rescanner(reader: grids)
  private let matchers: PatternMatchers = PatternMatchers()
  private lazy var pdf417: PDF417Reader = PDF417Reader(matchers: matchers)
  private lazy var microPDF417: MicroPDF417Reader = MicroPDF417Reader(matchers: matchers)

  func detect(_ pass: Pass, in pyramid: Pyramid, for request: ScanRequest, known: Findings) -> [Candidate] {
    guard ablation?.begin(pass) ?? true else { return [] }
    defer { ablation?.end() }
    var map: TileMap { tiles.map(of: pyramid, level: pass.level, without: known) }
    var found: [Candidate] =
      switch pass.detector {
      case .texture: texture.find(in: map, of: pyramid, for: request, areas: pass.areas, observer: observer)
      case .structure: structure.find(in: map, of: pyramid, formats: request.formats, region: request.region)
      case .bareSymbol: known.all.isEmpty ? bare.find(in: pyramid) : []
      }
    for index in found.indices { found[index].formats.formIntersection(request.formats) }
    return found.filter { !$0.formats.isEmpty && request.reaches($0.box) }
  }

  func make(_ attempt: Attempt, on lead: Lead, in pyramid: Pyramid, for request: ScanRequest) throws(Miss)
    -> Yield
  {
    guard ablation?.begin(attempt, on: lead.candidate) ?? true else { return Yield() }
    defer { ablation?.end() }
    let scene = Scene(
      pyramid: pyramid, verifier: Verifier(request, expected: lead.expected), observer: observer)
    observer?.began(attempt, on: lead.candidate, in: pyramid)
    let outcome = Result { () throws(Miss) in try make(attempt, on: lead.candidate, in: scene) }
    observer?.ended(outcome)
    ablation?.note(outcome)
    return try outcome.get()
  }

  /// What a search has found, as whole symbols: with the pieces of each joined, and with any 2D component.
  func barcodes(from findings: Findings, in pyramid: Pyramid, for request: ScanRequest) -> [Barcode] {
    let barcodes = Pieces(of: findings.all, in: pyramid).joined
    guard request.joinsComposites else { return barcodes }
    var components = request
    components.formats = FormatSet(only: .gs1Composite)
    let reader = CompositeReader { attempt, candidate throws(Miss) in
      try self.make(attempt, on: Lead(candidate), in: pyramid, for: components)
    }
    return barcodes.map { reader.completed($0, in: pyramid) }
  }

  private func make(_ attempt: Attempt, on candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    switch attempt {
    case .bars(let treatment): try bars.read(candidate, in: scene, treatment)
    case .grid: try grids.read(candidate, in: scene)
    case .outline: try grids.readOutline(of: candidate, in: scene)
    case .bentGrid(let seed): try grids.readBent(candidate, from: seed, in: scene)
    case .evenGrid: try grids.readEvenGrid(of: candidate, in: scene)
    case .pdf417: try pdf417.read(candidate, in: scene)
    case .microPDF417: try microPDF417.read(candidate, in: scene)
    case .maxiCode: try MaxiCodeReader.read(candidate, in: scene)
    case .measurePose: throw rescanner.measurePose(of: candidate, in: scene)
    case .restored(let pose): try rescanner.readRestored(candidate, in: pose, scene: scene)
    }
  }
}

/// What an attempt works on, and who judges its reads.
struct Scene {
  let pyramid: Pyramid
  let verifier: Verifier
  let observer: ExplanationRecorder?
}
