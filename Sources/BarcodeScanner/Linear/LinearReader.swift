import BarcodeModel
import Pixels

/// Reads a linear symbol from a few profiles across it, restoring them if they are blurred.
final class LinearReader {
  /// Bands of the strip, from the middle outwards.
  private static let bands: [Range<Int>] = [9..<11, 5..<8, 12..<15, 4..<16, 1..<4, 16..<19]
  /// The shortest symbol, a one-character Code 128, has 26 edges.
  private static let fewestEdges: Int = 24
  /// A cut-off ITF can look like a whole, shorter one, so it must show this many modules of quiet zone.
  private static let itfQuietZone: Float = 5

  private let strip: Strip = Strip()
  private let finder: EdgeFinder = EdgeFinder()
  private let deblur: Deblur = Deblur()
  private let decoders: LineDecoders = LineDecoders()
  private let tracer: BarTracer = BarTracer()
  private var ballot: Ballot = Ballot()

  /// Tries the plain profiles, and then the given guesses at the blur.
  func read(
    _ candidate: Candidate, in pyramid: Pyramid, guesses: ArraySlice<Deblur.Guess>, reach: Float = 0.2
  ) -> Barcode? {
    strip.cut(candidate, from: pyramid, reach: reach)
    ballot = Ballot()
    var bars: (span: Range<Int>, edges: Int) = (0..<0, 0)
    for (index, band) in Self.bands.enumerated() {
      let profile = strip.profile(of: band)
      let middle = profile[profile.count / 3..<profile.count * 2 / 3]
      let (low, high) = (middle.min() ?? 0, middle.max() ?? 0)
      let edges = finder.find(in: profile, swing: max(3, (high - low) * (index % 2 == 0 ? 0.09 : 0.15)))
      if edges.count > bars.edges, edges.count >= 14, finder.module(of: edges) != nil {
        bars = (Self.denseSpan(of: edges, width: profile.count), edges.count)
      }
      vote(edges, band: band, candidate: candidate, pyramid: pyramid) { $0 }
      if let barcode = finish(in: pyramid) { return barcode }
      if index == 2, bars.edges == 0 { return nil }
    }
    guard bars.span.count > 32 else { return nil }
    for guess in guesses {
      for band in [3..<17, 3..<9, 11..<17] {
        let profile = UnsafeBufferPointer(rebasing: strip.profile(of: band)[bars.span])
        let (restored, step) = deblur.restore(profile, guess: guess)
        guard restored.count > 32 else { return nil }
        let edges = finder.find(in: restored, swing: 0.25, level: 0.5)
        vote(edges, band: band, candidate: candidate, pyramid: pyramid) {
          Float(bars.span.lowerBound) + ($0 - 0.5) * step + 0.5
        }
        if let barcode = finish(in: pyramid) { return barcode }
        if ballot.isEmpty { break }
      }
    }
    return nil
  }

  /// The run of close edges around the strip's middle, with some of the quiet zone on each side.
  private static func denseSpan(of edges: EdgeFinder.Edges, width: Int) -> Range<Int> {
    let at = edges.positions
    let middle = (1..<edges.count).first { at[$0] > Float(width) / 2 } ?? edges.count / 2
    let (from, to) = (max(0, middle - 6), min(edges.count - 1, middle + 6))
    let run = (at[to] - at[from]) / Float(to - from)
    var (first, last) = (middle, middle)
    while first > 0, at[first] - at[first - 1] < run * 3.2 { first -= 1 }
    while last < edges.count - 1, at[last + 1] - at[last] < run * 3.2 { last += 1 }
    return max(0, Int(at[first] - run * 2.5))..<min(width, Int(at[last] + run * 2.5))
  }

  private func vote(
    _ edges: EdgeFinder.Edges, band: Range<Int>, candidate: Candidate, pyramid: Pyramid,
    place: (Float) -> Float
  ) {
    guard edges.count >= Self.fewestEdges else { return }
    let at = edges.positions
    for index in 0..<edges.count { at[index] = place(at[index]) }
    guard let module = finder.module(of: edges) else { return }
    let height = Float(band.lowerBound + band.upperBound) / Float(2 * Strip.rows)
    let (start, end, quiet) = (at[0], at[edges.count - 1], 15 * module)
    // Dark bars first, then light ones. An edge at either end that closes no bar only bounds a space.
    for isDarkInk in [true, false] {
      let opensWithBar = edges.startsFalling == isDarkInk
      let closesWithBar = opensWithBar == (edges.count % 2 == 0)
      // A bar may also run to the very end of what is seen, as in a picture with no margin.
      let isFlush = (
        start: !opensWithBar && !pyramid.contains(strip.point(at: start - 4.5 * module, height: height)),
        end: !closesWithBar && !pyramid.contains(strip.point(at: end + 4.5 * module, height: height))
      )
      (at[-1], at[-2]) = (
        start - (opensWithBar ? quiet : flushWidth(from: start, -module, height, pyramid)), start - 2 * quiet
      )
      (at[edges.count], at[edges.count + 1]) = (
        end + (closesWithBar ? quiet : flushWidth(from: end, module, height, pyramid)), end + 2 * quiet
      )
      let first = opensWithBar ? -1 : isFlush.start ? -2 : 0
      let last = edges.count + (closesWithBar ? 0 : isFlush.end ? 1 : -1)
      let line = UnsafeBufferPointer(start: at + first, count: last - first + 1)
      let reads = decoders.read(line, module: module, formats: candidate.formats).filter { read in
        let outwards = (read.end > read.start ? module : -module) * Self.itfQuietZone
        return read.barcode.format != .itf
          || [read.start - outwards, read.end + outwards].allSatisfy {
            pyramid.contains(strip.point(at: $0, height: height))
          }
      }
      if !reads.isEmpty { return ballot.add(reads, height: height) }
    }
  }

  /// The distance from an edge to the picture's border, up to five modules.
  private func flushWidth(from edge: Float, _ module: Float, _ height: Float, _ pyramid: Pyramid) -> Float {
    let quarters = (1...20).first {
      !pyramid.contains(strip.point(at: edge + module * Float($0) / 4, height: height))
    }
    return abs(module) * (Float(quarters ?? 20) - 0.5) / 4
  }

  private func finish(in pyramid: Pyramid) -> Barcode? {
    guard let winner = ballot.winner else { return nil }
    let read = winner.read
    var barcode = read.barcode
    barcode.corners = tracer.corners(
      start: strip.point(at: read.start, height: winner.height),
      end: strip.point(at: read.end, height: winner.height),
      bars: (strip.barDirection(at: read.start), strip.barDirection(at: read.end)), in: pyramid)
    return barcode
  }
}
