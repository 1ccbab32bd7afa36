import BarcodeModel
import Symbologies

/// Which way a Micro QR or an rMQR runs from its one finder, and in what perspective.
struct LoneFinder {
  /// The first dark module of a timing pattern is at least this much darker than its neighbours, as a share
  /// of the finder's own contrast. Blur leaves less, which does for rMQR: its format information is checked next.
  private static let leastTiming: (microQR: Float, rMQR: Float) = (0.35, 0.12)

  /// The finder's outline, begun at one of its corners.
  private struct View {
    let finder: Homography
    /// How plainly a timing pattern leaves it along the first row, and along the first column.
    let timing: Point
  }

  private let views: [View]
  private let isInverted: Bool

  /// `axes` take modules about the finder's centre to the picture.
  init(axes: Axes, probe: Probe, meter: WorkMeter) {
    let contrast = probe[axes[2, 0]] - probe[axes.origin]
    isInverted = contrast < 0
    let flat = Quad(centre: axes.origin, across: axes.u * RingFitter.side, down: axes.v * RingFitter.side)
    // In a small or noisy finder, the perspective that is measured can be worse than none.
    let measured = RingFitter(axes: axes, probe: probe, meter: meter).corners()
    views = [flat, measured].compactMap { $0 }.flatMap(\.orientations).map { corners in
      let finder = Homography(onto: corners)
      func level(_ x: Float, _ y: Float) -> Float { probe[finder[(Point(x, y) + 0.5) / RingFitter.side]] }
      let across = level(7, 0) + level(9, 0) - 2 * level(8, 0)
      let down = level(0, 7) + level(0, 9) - 2 * level(0, 8)
      return View(finder: finder, timing: Point(across, down) / (2 * contrast))
    }
  }

  /// The smallest Micro QR on this finder. Nil unless two timing patterns leave it.
  var smallestMicroQR: SymbolOutline? {
    guard let view = views.max(by: { $0.timing.sum() < $1.timing.sum() }),
      view.timing.sum() / 2 > Self.leastTiming.microQR
    else { return nil }
    let side = SymbolShape.microQRSides[0]
    return outline(SymbolShape(family: .qr, columns: side, rows: side), in: view)
  }

  /// The ways in which an rMQR's finder and format information may lie, likeliest first.
  var rectangularHeads: [SymbolOutline] {
    let head = SymbolShape(
      family: .qr, columns: QRCode.rectangularHead.columns, rows: QRCode.rectangularHead.rows)
    let timed = views.filter { $0.timing.x > Self.leastTiming.rMQR }
    return timed.sorted { $0.timing.x > $1.timing.x }.map { outline(head, in: $0) }
  }

  private func outline(_ shape: SymbolShape, in view: View) -> SymbolOutline {
    let corners = view.finder.quad(from: .zero, to: shape.size / RingFitter.side)
    return SymbolOutline(shape: shape, corners: corners, isInverted: isInverted)
  }
}

extension Quad {
  /// The same outline from each of its corners, clockwise and then anticlockwise.
  fileprivate var orientations: [Quad] {
    let next = Quad(topRight, bottomRight, bottomLeft, topLeft)
    let turns = [self, next, turnedHalf, next.turnedHalf]
    return turns + turns.map { Quad($0.topLeft, $0.bottomLeft, $0.bottomRight, $0.topRight) }
  }
}
