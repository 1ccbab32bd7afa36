import BarcodeModel
import Symbologies

/// Gathers the segments of GS1 DataBar that the lines across one candidate show.
struct DataBarLines {
  struct Found {
    let read: Read
    let span: ClosedRange<Float>
    /// In pixels from the middle line.
    let heights: ClosedRange<Float>
  }

  /// One segment can come by chance.
  private static let fewestSegments: Int = 3
  /// A row of stacked DataBar has 25 edges.
  private static let fewestEdges: Int = 22

  private let middle: ScanLine
  private let isWanted: Bool
  private var assembler: DataBarAssembler = DataBarAssembler()
  private var segments: Int = 0

  init(middle: ScanLine, formats: FormatSet) {
    self.middle = middle
    isWanted = formats.overlaps(.dataBars)
  }

  var showsSegments: Bool { segments >= Self.fewestSegments }

  /// Takes a line that lies `offset` pixels from the middle one.
  mutating func add(_ edges: Edges, offset: Float) {
    guard isWanted, edges.count >= Self.fewestEdges else { return }
    segments += edges.widths(inLineOf: Float(middle.count)).withUnsafeBufferPointer {
      assembler.add(line: $0, height: offset / middle.step.length)
    }
  }

  func symbols(tracer: BarTracer, in pyramid: Pyramid) -> [Found] {
    guard segments > 0 else { return [] }
    return assembler.symbols().map { symbol in
      let top = min(symbol.top, symbol.bottom) * middle.step.length
      let bottom = max(symbol.top, symbol.bottom) * middle.step.length
      // The first and the last row are traced outwards from the outermost lines that read.
      let upper = tracer.corners(from: symbol.start, to: symbol.end, on: middle.shifted(by: top), in: pyramid)
      let lower = tracer.corners(
        from: symbol.start, to: symbol.end, on: middle.shifted(by: bottom), in: pyramid)
      let (first, last) = upper.down.dot(middle.down) > 0 ? (upper, lower) : (lower, upper)
      let corners = Quad(first.topLeft, first.topRight, last.bottomRight, last.bottomLeft)
      var barcode = Barcode(symbol.payload, corners: corners)
      barcode.isLinked = symbol.isLinked
      let read = Read(barcode: barcode, evidence: .dataBar(support: symbol.support, rivals: symbol.rivals))
      return Found(
        read: read, span: min(symbol.start, symbol.end)...max(symbol.start, symbol.end), heights: top...bottom
      )
    }
  }
}

extension DataBarLines {
  /// In modules. The lowest row is five high, and needs two lines.
  private static let lineSpacing: Float = 1.25
  private static let mostLines: Float = 96
  /// These lines are tried first, and if none shows a segment the rest are spared. Shares of the box's height.
  private static let probes: [Float] = [-0.3, -0.14, 0.03, 0.2]
  /// How far to go above and below the box, in modules: past a separator and well into the next row.
  private static let overshoot: Float = 14

  /// Scans the rows of a stacked symbol.
  init(across candidate: Candidate, from middle: ScanLine, _ sampler: LineSampler, in pyramid: Pyramid) {
    self.init(middle: middle, formats: candidate.formats)
    let height = candidate.extent.y + 2 * Self.overshoot * candidate.module.x
    let count = Int(min(height / (Self.lineSpacing * candidate.module.x), Self.mostLines))
    let spacing = height / Float(count)
    func scan(_ index: Int) {
      let offset = (Float(index) + 0.5) * spacing - height / 2
      let profile = sampler.profile(along: middle.shifted(by: offset, thickness: spacing), in: pyramid)
      add(Edges(in: profile, share: BarReader.swings[index % BarReader.swings.count]), offset: offset)
    }
    let probes = Set(Self.probes.map { count / 2 + Int($0 * candidate.extent.y / spacing) })
    for index in probes.sorted() { scan(index) }
    for index in 0..<count where segments > 0 && !probes.contains(index) { scan(index) }
  }
}
