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

  /// Says whether the line, `offset` pixels from the middle one, showed any segment.
  @discardableResult
  mutating func add(_ edges: Edges, offset: Float) -> Bool {
    guard isWanted, edges.count >= Self.fewestEdges else { return false }
    let found = edges.widths(inLineOf: Float(middle.count)).withUnsafeBufferPointer {
      assembler.add(line: $0, height: offset / middle.step.length)
    }
    segments += found
    return found > 0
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
