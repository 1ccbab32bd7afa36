import BarcodeModel
import Pixels

/// Proposes the picture itself, less any plain border, as an upright symbol. A generated file may be too
/// small for tiles, or have no paper for a symbol to stand out from.
final class BareSymbolDetector {
  /// A border's line varies by less than this many grey levels.
  private static let plainRange: UInt8 = 24
  /// Symbols are about half ink, and pages are not. A few lines across the smallest symbols vary widely.
  private static let leastBalance: Float = 0.2
  /// The fewest edges on a line: across any symbol, and down one that has rows.
  private static let fewestEdges: (across: Float, down: Float) = (3, 1.5)
  private static let mostRunRatio: Float = 5
  private static let score: Float = 0.6

  private let counter: EdgeCounter = EdgeCounter()

  func find(in pyramid: Pyramid) -> [Candidate] {
    guard let box = Self.content(of: pyramid.levels[0]) else { return [] }
    return [box, Quad(box.topRight, box.bottomRight, box.bottomLeft, box.topLeft)].enumerated().flatMap {
      turn, box -> [Candidate] in
      let across = counter.count(
        edgesAlong: box.across, box.down * 0.8, at: box.centre, level: 0, pyramid: pyramid)
      guard across.edges >= Self.fewestEdges.across, across.balance > Self.leastBalance else { return [] }
      let down = counter.count(
        edgesAlong: box.down, box.across * 0.8, at: box.centre, level: 0, pyramid: pyramid)
      func candidate(_ kind: Candidate.Kind, module: Point, _ formats: FormatSet) -> Candidate {
        Candidate(kind: kind, source: .picture, box: box, module: module, score: Self.score, formats: formats)
      }
      // In a generated file the shortest run is exactly one module, and about half the mean.
      let shortest = Float(min(across.shortestRun, down.shortestRun))
      // A scene, unlike a symbol, has runs of every length.
      guard shortest * Self.mostRunRatio > across.module else { return [] }
      let module = shortest > across.module / 2 ? shortest : across.module
      if down.edges < Self.fewestEdges.down {
        return [candidate(.linear, module: Point(repeating: module), [.linear, .pdf417Family])]
      }
      if down.module > 1.7 * across.module {
        return [candidate(.stacked, module: Point(module, down.module), .stacked)]
      }
      guard turn == 0 else { return [] }
      return [candidate(.matrix, module: Point(repeating: module), [.matrix, .pdf417Family])]
    }
  }

  /// What is left inside the lines that are as plain as the top left corner, if that is paper.
  private static func content(of luma: PixelView) -> Quad? {
    let corner = luma.row(0)[0]
    func isPaper(_ level: UInt8) -> Bool {
      corner > 127 && max(level, corner) - min(level, corner) < plainRange
    }
    func hasInk(inRow y: Int) -> Bool { !(0..<luma.width).allSatisfy { isPaper(luma.row(y)[$0]) } }
    guard let top = (0..<luma.height).first(where: hasInk), let bottom = (0..<luma.height).last(where: hasInk)
    else { return nil }
    var left = luma.width
    var right = 0
    for y in top...bottom {
      left = (0..<left).first { !isPaper(luma.row(y)[$0]) } ?? left
      right = (right..<luma.width).last { !isPaper(luma.row(y)[$0]) } ?? right
    }
    return Axes().quad(from: Point(Float(left), Float(top)), to: Point(Float(right + 1), Float(bottom + 1)))
  }
}
