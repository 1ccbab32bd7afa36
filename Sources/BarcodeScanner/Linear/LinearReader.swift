import BarcodeModel
import Pixels

/// Reads a linear symbol from a few profiles across it, restoring them if they are blurred.
final class LinearReader {
  /// A run of close edges in a profile.
  private struct Bars {
    var start: Float = 0
    var end: Float = 0
    var edges: Int = 0

    /// With some of the quiet zone on each side.
    func span(in width: Int) -> Range<Int> {
      let quiet = (end - start) / Float(max(edges, 1)) * 4
      return max(0, Int(start - quiet))..<min(width, Int(end + quiet))
    }
  }

  /// Bands of the strip, from the middle outwards.
  private static let bands: [Range<Int>] = [9..<11, 5..<8, 12..<15, 4..<16, 1..<4, 16..<19]
  /// Blur needs more rows against the noise.
  private static let wideBands: [Range<Int>] = [4..<16, 2..<8, 12..<18, 7..<13]
  /// The shortest symbol, a one-character Code 128, has 26 edges. Blur can hide a third of them.
  private static let fewestEdges: (sharp: Int, blurred: Int) = (24, 18)

  private static let leastSameness: Float = 0.7

  private let strip: Strip = Strip()
  private let finder: EdgeFinder = EdgeFinder()
  private let deblur: LineDeblur = LineDeblur()
  private let matcher: RetailMatcher = RetailMatcher()
  private let decoders: LineDecoders = LineDecoders()
  private let tracer: BarTracer = BarTracer()
  private var ballot: Ballot = Ballot()
  private var bars: Bars = Bars()

  /// What the last candidate looked like, which decides whether more effort might pay.
  var impression: (isBars: Bool, edges: Int) {
    (
      sawBars && (!ballot.isEmpty || strip.sameness(over: bars.span(in: strip.width)) > Self.leastSameness),
      bars.edges
    )
  }

  private var sawBars: Bool { bars.edges >= Self.fewestEdges.blurred }

  /// Tries the plain profiles and, if `restoring`, the ways to see through blur.
  /// `reach` is how far to look beyond each end of the box, as a share of its length.
  func read(_ candidate: Candidate, in pyramid: Pyramid, reach: Float, restoring: Bool) -> Barcode? {
    guard var barcode = readStrip(candidate, in: pyramid, reach: reach, restoring: restoring),
      candidate.formats.has(barcode.format)
    else { return nil }
    if barcode.addOn == nil, let place = addOnPlace(beside: barcode, like: candidate, in: pyramid),
      let both = readStrip(place, in: pyramid, reach: 0.1, restoring: false), both.hasSameValue(as: barcode)
    {
      barcode.addOn = both.addOn
    }
    return barcode
  }

  /// The symbol together with what follows it, if that is bars. An add-on is lower than its symbol
  /// and may lie beyond the strip, so the first reading can miss it.
  private func addOnPlace(beside barcode: Barcode, like candidate: Candidate, in pyramid: Pyramid)
    -> Candidate?
  {
    guard let modules = barcode.format.retailModules else { return nil }
    let corners = barcode.corners
    let module = corners.across / modules
    var place = candidate
    place.module = Point(repeating: module.length)
    place.box = Quad(
      centre: corners.centre + corners.across / 2 + module * 19, across: module * 6, down: corners.down * 0.3)
    strip.cut(place, from: pyramid, reach: 0)
    guard finder.find(in: strip.profile(of: Self.wideBands[0]), swing: 20).count >= 10 else { return nil }
    place.box = Quad(
      centre: corners.centre + corners.down * 0.1, across: corners.across + module * 110,
      down: corners.down * 0.5)
    return place
  }

  private func readStrip(_ candidate: Candidate, in pyramid: Pyramid, reach: Float, restoring: Bool)
    -> Barcode?
  {
    strip.cut(candidate, from: pyramid, reach: reach)
    (ballot, bars) = (Ballot(), Bars())
    for (index, band) in Self.bands.enumerated() {
      let edges = findEdges(in: strip.profile(of: band), swing: index % 2 == 0 ? 0.09 : 0.15)
      if let run = denseRun(of: edges), run.edges > bars.edges { bars = run }
      if sawBars || index == 0 || !ballot.isEmpty {
        vote(edges, band: band, seen: 0..<Float(strip.width), formats: candidate.formats, pyramid: pyramid)
      }
      if let barcode = finish(in: pyramid) { return barcode }
      if index >= 2, ballot.isEmpty, !sawBars || !restoring { break }
    }
    guard sawBars, restoring else { return nil }
    return matchRetail(candidate.formats, in: pyramid) ?? restore(candidate.formats, in: pyramid)
  }

  private func matchRetail(_ formats: FormatSet, in pyramid: Pyramid) -> Barcode? {
    var isPromising = false
    for (index, band) in (Self.wideBands + Self.bands.suffix(2)).enumerated() where index < 3 || isPromising {
      let profile = strip.profile(of: band)
      var read: LineRead?
      let byEdges = denseRun(of: findEdges(in: profile, swing: 0.1), darkInk: true)
      let byPaper = runBetweenQuietZones(in: profile).flatMap { run in
        byEdges.map { abs($0.start - run.start) + abs($0.end - run.end) < (run.end - run.start) / 80 } == true
          ? nil : run
      }
      for case let run? in [byEdges, byPaper] where read == nil {
        read = matcher.read(profile, start: run.start, end: run.end, edges: run.edges, formats: formats)
        isPromising = isPromising || matcher.cameClose
      }
      guard let read else { continue }
      // It has weighed every digit against all others, which counts for as much as two decoders.
      ballot.add([read, read], height: Strip.height(of: band))
      if let barcode = finish(in: pyramid) { return barcode }
    }
    return nil
  }

  /// Blur turns a row of narrow bars into a grey stretch with no edges, which is still no quiet zone.
  /// So this goes outwards from the middle until the profile stays as light as paper.
  private func runBetweenQuietZones(in profile: UnsafeBufferPointer<Float>) -> Bars? {
    let middle = profile[profile.count * 3 / 10..<profile.count * 7 / 10]
    let (ink, quiet) = (middle.min() ?? 0, max(3, Int(bars.end - bars.start) / 15))
    let light = ink + ((middle.max() ?? 0) - ink) * 0.8
    func end(_ step: Int) -> Float? {
      var (index, lastDark) = (profile.count / 2, profile.count / 2)
      while abs(index - lastDark) < quiet {
        index += step
        guard profile.indices.contains(index) else { return nil }
        if profile[index] < light { lastDark = index }
      }
      let paper = profile[(index + lastDark) / 2]
      while lastDark != profile.count / 2, profile[lastDark] > paper - (paper - ink) * 0.3 {
        lastDark -= step
      }
      return Float(lastDark) + 0.5 + Float(step) / 2
    }
    guard let start = end(-1), let end = end(1) else { return nil }
    return Bars(start: start, end: end, edges: min(bars.edges, 60))
  }

  private func restore(_ formats: FormatSet, in pyramid: Pyramid) -> Barcode? {
    let span = bars.span(in: strip.width)
    guard span.count > 32 else { return nil }
    for guess in LineDeblur.guesses {
      for band in Self.wideBands.prefix(3) {
        let (restored, step) = deblur.restore(
          UnsafeBufferPointer(rebasing: strip.profile(of: band)[span]), guess: guess)
        guard restored.count > 32 else { return nil }
        let edges = finder.find(in: restored, swing: 0.25, level: 0.5)
        for index in 0..<edges.count {
          edges.positions[index] = Float(span.lowerBound) + (edges.positions[index] - 0.5) * step + 0.5
        }
        vote(
          edges, band: band, seen: Float(span.lowerBound)..<Float(span.upperBound), formats: formats,
          pyramid: pyramid)
        if let barcode = finish(in: pyramid) { return barcode }
        if ballot.isEmpty { break }
      }
    }
    return nil
  }

  /// `swing` is a share of the contrast in the profile's middle.
  private func findEdges(in profile: UnsafeBufferPointer<Float>, swing: Float) -> EdgeFinder.Edges {
    let middle = profile[profile.count / 3..<profile.count * 2 / 3]
    return finder.find(in: profile, swing: max(2.5, ((middle.max() ?? 0) - (middle.min() ?? 0)) * swing))
  }

  /// The close edges around the strip's middle, unless they are too few or too even to carry data.
  private func denseRun(of edges: EdgeFinder.Edges, darkInk: Bool = false) -> Bars? {
    guard edges.count >= Self.fewestEdges.blurred else { return nil }
    let at = edges.positions
    let middle = (1..<edges.count).first { at[$0] > Float(strip.width) / 2 } ?? edges.count / 2
    let (from, to) = (max(0, middle - 8), min(edges.count - 1, middle + 8))
    let gap = (at[to] - at[from]) / Float(to - from) * 3.4
    var (first, last) = (middle, middle)
    while first > 0, at[first] - at[first - 1] < gap { first -= 1 }
    while last < edges.count - 1, at[last + 1] - at[last] < gap { last += 1 }
    if darkInk, edges.startsFalling != (first % 2 == 0) { first += 1 }
    if darkInk, edges.startsFalling == (last % 2 == 0) { last -= 1 }
    let run = EdgeFinder.Edges(positions: at + first, count: last - first + 1, startsFalling: true)
    guard run.count >= Self.fewestEdges.blurred, finder.module(of: run) != nil else { return nil }
    return Bars(start: at[first], end: at[last], edges: run.count)
  }

  private func vote(
    _ edges: EdgeFinder.Edges, band: Range<Int>, seen: Range<Float>, formats: FormatSet, pyramid: Pyramid
  ) {
    guard edges.count >= Self.fewestEdges.sharp, let module = finder.module(of: edges) else { return }
    let (at, height) = (edges.positions, Strip.height(of: band))
    /// The distance from a sample to the picture's border, if that is within five modules.
    func border(from sample: Float, _ direction: Float) -> Float? {
      func isBeyond(_ distance: Float) -> Bool {
        !pyramid.contains(strip.point(at: sample + direction * distance, height: height))
      }
      return isBeyond(5 * module)
        ? stride(from: module / 8, to: 6 * module, by: module / 4).first(where: isBeyond) : nil
    }
    let (start, end, quiet) = (at[0], at[edges.count - 1], 15 * module)
    let flush = (start: border(from: start, -1), end: border(from: end, 1))
    // Dark bars first, then light ones. An outermost edge that is no bar's outer side bounds a space,
    // unless that bar runs to the border, as in a picture with no margin.
    for isDarkInk in [true, false] {
      let opensBar = edges.startsFalling == isDarkInk
      let closesBar = opensBar == (edges.count % 2 == 0)
      (at[-1], at[-2]) = (start - (opensBar ? quiet : flush.start ?? 0), start - 2 * quiet)
      (at[edges.count], at[edges.count + 1]) = (end + (closesBar ? quiet : flush.end ?? 0), end + 2 * quiet)
      let first = opensBar ? -1 : flush.start == nil ? 0 : -2
      let last = edges.count + (closesBar ? 0 : flush.end == nil ? -1 : 1)
      let line = UnsafeBufferPointer(start: at + first, count: last - first + 1)
      // Cut off, a symbol can pass for a whole, shorter one. So no read may touch the end of what was
      // seen, and at the picture's border only those formats may that are well checked.
      let reads = decoders.read(line, module: module, formats: formats).filter { read in
        let (low, high, format) = (min(read.start, read.end), max(read.start, read.end), read.barcode.format)
        let needed: Float = module * (format == .itf ? 5 : format == .upcE ? 4 : 2)
        return [
          (border(from: low, -1), low - seen.lowerBound), (border(from: high, 1), seen.upperBound - high),
        ].allSatisfy { border, room in
          border.map { $0 > needed || (format != .itf && format != .upcE) } ?? (room > needed)
        }
      }
      if !reads.isEmpty { return ballot.add(reads, height: height) }
    }
  }

  private func finish(in pyramid: Pyramid) -> Barcode? {
    guard let winner = ballot.winner else { return nil }
    let read = winner.read
    // Blur can run a longer symbol's bars together into UPC-E's 34 edges, but other rows still show more.
    if read.barcode.format == .upcE, bars.edges > 46,
      bars.end - bars.start < 1.25 * abs(read.end - read.start)
    {
      return nil
    }
    var barcode = read.barcode
    barcode.corners = tracer.corners(
      start: strip.point(at: read.start, height: winner.height),
      end: strip.point(at: read.end, height: winner.height),
      bars: (strip.barDirection(at: read.start), strip.barDirection(at: read.end)), in: pyramid)
    return barcode
  }
}
