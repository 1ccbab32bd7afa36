import BarcodeModel

/// Reads the 2D component of a GS1 composite, in the one place where ISO/IEC 24723 puts it: just above a linear
/// symbol that has been read.
struct CompositeReader {
  /// The height of the separator between both parts.
  private static let separator: (retail: Float, other: Float) = (6, 1)
  /// A box finds components from about half its own height to a little more. The tallest has 44 rows.
  private static let boxHeights: [Float] = [8, 16, 32, 64, 110]
  /// How far the bars' top may be out, in modules. The next label's component lies farther off.
  private static let tolerance: Float = 7
  private static let widestComponent: Float = 99

  /// Makes one attempt on a candidate.
  let make: (Attempt, Candidate) throws(Miss) -> Yield

  /// The symbol with its component, if it has one.
  func completed(_ linear: Barcode, in pyramid: Pyramid) -> Barcode {
    // EAN and UPC have no linkage flag.
    guard linear.isLinked || linear.format.isRetail else { return linear }
    var completed = linear
    let upright = linear.corners
    let module = EdgeCounter().count(
      edgesAlong: upright.across, upright.down / 2, at: upright.centre, level: 0, pyramid: pyramid
    ).module
    // Bars do not show whether they are seen in a mirror.
    let mirrored = Quad(upright.bottomLeft, upright.bottomRight, upright.topRight, upright.topLeft)
    let attempts: [Attempt] = linear.format == .code128 ? [.microPDF417, .pdf417] : [.microPDF417]
    let gap = linear.format.isRetail ? Self.separator.retail : Self.separator.other
    for height in Self.boxHeights {
      for (bars, attempt) in [upright, mirrored].flatMap({ bars in attempts.map { (bars, $0) } }) {
        let candidate = Self.candidate(
          above: bars, of: linear.format, gap: gap, height: height, module: module)
        do {
          let found = try make(attempt, candidate).symbols.map(\.barcode)
          guard
            let rows = found.first(where: { Self.isSeated($0.corners, on: bars, gap: gap, module: module) })
          else { continue }
          completed.component = Barcode.Component(
            bytes: rows.bytes, corners: Self.outline(of: rows.corners, on: bars))
          return completed
        } catch {
          if error.evidence == .data { completed.isLinked = true }
        }
      }
    }
    return completed
  }

  private static func candidate(
    above bars: Quad, of format: BarcodeFormat, gap: Float, height: Float, module: Float
  ) -> Candidate {
    let top = bars.topRight - bars.topLeft
    let across = top.unit * min(top.length, widestComponent * module)
    // That of an Expanded symbol is aligned on the left.
    let middle = bars.topLeft + (format == .dataBarExpanded ? across : top) / 2
    let down = bars.down.unit * module
    let box = Quad(centre: middle - down * (gap + height / 2), across: across, down: down * height)
    return Candidate(
      kind: .stacked, source: .remainder, box: box, module: Point(repeating: module), score: 1,
      formats: FormatSet(only: .gs1Composite))
  }

  /// Whether the rows read the same way as the bars, and end just above them.
  private static func isSeated(_ rows: Quad, on bars: Quad, gap: Float, module: Float) -> Bool {
    guard rows.across.dot(bars.across) > 0, rows.down.dot(bars.down) > 0 else { return false }
    let axes = Axes(origin: bars.topLeft, u: bars.topRight - bars.topLeft, v: bars.down.unit * module)
    let foot = axes.locate((rows.bottomLeft + rows.bottomRight) / 2)
    return (0...1).contains(foot.x) && abs(foot.y + gap) < tolerance
  }

  private static func outline(of rows: Quad, on bars: Quad) -> Quad {
    let across = bars.across.unit
    let left = (rows.bottomLeft - bars.topLeft).dot(across)
    let right = (rows.bottomRight - bars.topRight).dot(across)
    return Quad(
      rows.topLeft - across * max(left, 0), rows.topRight - across * min(right, 0),
      bars.bottomRight + across * max(right, 0), bars.bottomLeft + across * min(left, 0))
  }
}
