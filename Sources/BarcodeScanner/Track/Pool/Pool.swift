import BarcodeModel
import Pixels

/// A place that is followed from frame to frame, and the mean of what the frames showed there.
///
/// Once a symbol is read in it, it takes in no more frames, so it stays the picture that gave the value.
final class Pool {
  /// The working memory that all pools share.
  final class Tools {
    fileprivate let registration: Registration = Registration()
    fileprivate let matcher: SymbolMatcher = SymbolMatcher()
    fileprivate let patch: Scratch<UInt8> = Scratch()
  }

  /// A larger patch gets coarser pixels.
  private static let mostPixels: Float = 260_000
  /// A box may hold only part of its symbol. The patch reaches this share of its length farther each way,
  /// and this many pixels at least.
  private static let margin: (along: Float, across: Float) = (0.5, 0.15)
  private static let leastMargin: Float = 40
  /// A frame that is less like the pool than this shows something else.
  private static let leastLikeness: Float = 0.3
  /// The patch may grow or shrink by this factor in area while it is followed.
  private static let mostZoom: Float = 2
  /// A symbol must be in view with this much around it, or its quiet zones are not known.
  private static let quietScale: Float = 1.12

  let mean: FrameMean
  /// The frame's pixels to one of the patch's, at first.
  let step: Float
  /// From the patch to the latest frame that matched.
  private(set) var axes: Axes
  /// Where in the patch the symbol is thought to be.
  var focus: Quad
  /// What was read, in the patch's coordinates.
  private(set) var finding: Findings.Finding?
  /// Frames in a row that did not match.
  private(set) var mismatches: Int = 0
  /// How like the pool the latest frame that matched was, up to 1.
  private(set) var likeness: Float = 0
  /// How far the patch's middle moved in the last frame.
  private var velocity: Point = .zero

  /// The focus in the latest frame.
  var box: Quad { focus.map { axes[$0] } }

  /// Nil if the box is not in view.
  init?(around box: Quad, isTiny: Bool, in pyramid: Pyramid, tools: Tools) {
    let length = max(box.across.length, box.down.length)
    func grown(_ side: Point) -> Point {
      let share = side == box.across || side.length == length ? Self.margin.along : Self.margin.across
      return side + side.unit * 2 * max(share * length, Self.leastMargin)
    }
    let reach = Quad(centre: box.centre, across: grown(box.across), down: grown(box.down))
    let (columns, rows) = pyramid.levels[0].span(of: reach)
    let extent = Point(Float(columns.count), Float(rows.count))
    step = max(isTiny ? 0.5 : 1, (extent.x * extent.y / Self.mostPixels).squareRoot())
    guard extent.min() > Self.leastMargin * step else { return nil }
    let corner = Point(Float(columns.lowerBound), Float(rows.lowerBound))
    axes = Axes(origin: corner, u: Point(step, 0), v: Point(0, step))
    focus = box.map(axes.locate)
    mean = FrameMean(size: PixelSize(width: Int(extent.x / step), height: Int(extent.y / step)))
    mean.add(cut(from: pyramid, tools: tools), weight: Self.leastLikeness, focus: focus, meter: pyramid.meter)
  }

  /// Finds the place in the next frame. It pools that frame, or checks it against what has been read.
  func follow(in pyramid: Pyramid, tools: Tools) {
    var predicted = axes
    predicted.origin += velocity * Float(mismatches + 1)
    let fit = tools.registration.fit(mean.picture, within: focus, to: pyramid, from: predicted)
    guard let fit, fit.likeness > Self.leastLikeness,
      (1 / Self.mostZoom...Self.mostZoom).contains(fit.axes.u.cross(fit.axes.v) / (step * step))
    else {
      mismatches += 1
      return
    }
    velocity = (fit.axes[focus.centre] - axes[focus.centre]) / Float(mismatches + 1)
    axes = fit.axes
    likeness = fit.likeness
    if finding == nil {
      // A frame that shake has smeared is less like the others, and counts for less.
      let weight = fit.likeness * fit.likeness
      mean.add(cut(from: pyramid, tools: tools), weight: weight, focus: focus, meter: pyramid.meter)
      mismatches = 0
    } else {
      confirm(in: pyramid, tools: tools)
    }
  }

  /// Takes a symbol that was read in the mean, and checks the latest frame against it.
  func settle(on found: Findings.Finding, in pyramid: Pyramid, tools: Tools) {
    finding = found
    focus = found.barcode.corners.scaled(by: Self.quietScale)
    confirm(in: pyramid, tools: tools)
  }

  /// Whether all of a quad, and a quiet zone around it, lies in the patch.
  func holds(_ quad: Quad) -> Bool {
    let (low, high) = quad.scaled(by: Self.quietScale).bounds
    return low.min() >= 0 && high.x <= Float(mean.size.width) && high.y <= Float(mean.size.height)
  }

  /// What was read, as it lies in the latest frame. Nil unless that frame itself shows it.
  var confirmed: Findings.Finding? {
    guard let finding, mismatches == 0 else { return nil }
    var barcode = finding.barcode
    barcode.corners = barcode.corners.map { axes[$0] }
    // An add-on lies outside the corners, where the frame was not checked.
    barcode.addOn = nil
    var outline = finding.outline
    outline?.corners = barcode.corners
    let candidate = finding.candidate.placed(by: axes)
    return Findings.Finding(
      barcode: barcode, outline: outline, candidate: candidate, attempt: finding.attempt)
  }

  private func confirm(in pyramid: Pyramid, tools: Tools) {
    guard let symbol = finding?.barcode else { return }
    let isShown =
      box.points.allSatisfy(pyramid.contains)
      && tools.matcher.matches(
        cut(from: pyramid, tools: tools), mean.picture, on: symbol, meter: pyramid.meter)
    mismatches = isShown ? 0 : mismatches + 1
  }

  private func cut(from pyramid: Pyramid, tools: Tools) -> PixelView {
    let patch = tools.patch.view(mean.size)
    pyramid.cut(patch, along: axes)
    return patch
  }
}

extension Candidate {
  /// In pixels.
  private static let tiny: (length: Float, module: Float) = (180, 2.6)

  /// Whether to pool it at twice the size. Frames fall differently on the pixels, and together hold more detail
  /// than one. Bars are never read in enlarged pixels.
  var isTiny: Bool { kind != .linear && extent.max() < Self.tiny.length && module.x < Self.tiny.module }
}
