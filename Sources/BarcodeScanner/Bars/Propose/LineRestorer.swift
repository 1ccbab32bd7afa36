import CKernels
import Glibc

/// Guesses at the edges of bars that defocus, a smear or a double image has run together, with a learned network.
///
/// It can make up a plausible symbol. So its edges only propose a value, which is verified against the picture.
struct LineRestorer {
  /// The samples to a module that the network was made for.
  private static let pitch: Float = 4
  /// Blur hides narrow bars, so a detector overrates the module by about this much.
  private static let inflation: Float = 1.25
  /// The most samples, which bounds the work on one line.
  private static let longestLine: Int = 4000
  /// In deviations from the mean, as in training.
  private static let levels: ClosedRange<Float> = -5...5
  /// The lane of each cell that holds the logarithm of the true pitch over ``pitch``.
  private static let pitchLane: Int = Network.stride
  /// The least change that makes an edge which it is sure of, and a doubtful one.
  private static let swing: (sure: Float, doubtful: Float) = (0.35, 0.08)
  /// It looks this far beyond the bars that it knows of: a share of their length, and modules for a quiet zone.
  private static let reach: (share: Float, modules: Float) = (0.3, 12)
  /// A first guess at the blur that hid the edges, in modules.
  private static let blur: Float = 0.7

  /// In the samples of the lines: the length of the row of bars that the last one showed, if it could carry data.
  private(set) var runLength: Float?

  private let network: Network = Network(cnetwork_bar_restorer())
  private let sampler: LineSampler
  private let pyramid: Pyramid
  private let formats: FormatSet
  /// In the samples of the lines. Both start from the detector's, and each line corrects them for the next, since
  /// a smear wipes out whole stretches of narrow bars.
  private var module: Float
  private var bars: ClosedRange<Float>

  init(for candidate: Candidate, along middle: ScanLine, sampler: LineSampler, pyramid: Pyramid) {
    self.sampler = sampler
    self.pyramid = pyramid
    formats = candidate.formats
    module = candidate.module.x / Self.inflation / middle.step.length
    let box = middle.middleSpan(of: candidate.extent.x)
    bars = Float(box.lowerBound)...Float(box.upperBound)
  }

  /// The symbols that a line across the candidate may cross.
  mutating func proposals(on line: ScanLine, of grammars: [any LinearGrammar]) -> [LinearSymbol] {
    let reach = Self.reach.share * (bars.upperBound - bars.lowerBound) + Self.reach.modules * module
    let start = bars.lowerBound - reach
    let stride = module / Self.pitch
    func sample(at position: Float) -> Int { Int((position - start) / stride) }
    let light = restore(
      line.resampled(from: start, stride: stride, count: sample(at: bars.upperBound + reach)),
      bars: sample(at: bars.lowerBound)..<sample(at: bars.upperBound))
    func edges(swing: Float) -> Edges {
      var edges = light.withUnsafeBufferPointer { Edges(in: $0, swing: swing) }
      edges.positions = edges.positions.map { start + $0 * stride }
      return edges
    }
    let sure = edges(swing: Self.swing.sure)
    let doubtful = edges(swing: Self.swing.doubtful)
    let run = doubtful.run(around: Float(line.count) / 2)
    runLength = nil
    if let first = run.first, let last = run.last {
      runLength = last - first
      bars = min(first, bars.lowerBound)...max(last, bars.upperBound)
    }
    let proposals = parse(sure, with: grammars)
    return (proposals.isEmpty ? parse(doubtful, with: grammars) : proposals).map(Self.guessed)
  }

  /// Under the widest blurs no module shows, and the length of the commonest symbol is the better guess.
  mutating func assumeEAN13() {
    guard let runLength, let modules = BarcodeFormat.ean13.retailModules else {
      return
    }
    module = runLength / modules
  }

  private func parse(_ edges: Edges, with grammars: [any LinearGrammar]) -> [LinearSymbol] {
    let proposals = LinearParser.proposals(in: edges, of: grammars)
    guard formats.overlaps(.dataBars) else { return proposals }
    return proposals + LinearParser.bothWays(in: edges, parse: DataBar.proposals)
  }

  /// For each sample, from 0 for a bar to 1 for a space.
  private mutating func restore(_ line: ScanLine, bars: Range<Int>) -> [Float] {
    guard line.count < Self.longestLine else { return [] }
    let profile = sampler.profile(along: line, in: pyramid)
    let bars = bars.clamped(to: profile.visible)
    guard bars.count > Network.widthStep else { return [] }
    let count = Float(bars.count)
    let mean = profile.levels[bars].reduce(0, +) / count
    let variance = profile.levels[bars].reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / count
    let scale = 1 / (variance.squareRoot() + 0.5)
    let width = (line.count + Network.widthStep - 1) / Network.widthStep * Network.widthStep
    let input = Plane<Float>(columns: width, rows: 1) { x, _ in
      ((profile.levels[min(x, line.count - 1)] - mean) * scale).clamped(to: Self.levels)
    }
    let cells = network(input, meter: pyramid.meter).values
    let logPitch = bars.reduce(0) { $0 + cells[$1 / Network.stride][Self.pitchLane] } / count
    module *= exp(logPitch.clamped(to: -1...1))
    return profile.levels.indices.map { 1 / (1 + exp(-cells[$0 / Network.stride][$0 % Network.stride])) }
  }

  /// Guessed edges are no second reading of a value, and are too rough to show a drift.
  private static func guessed(_ proposal: LinearSymbol) -> LinearSymbol {
    var symbol = proposal
    symbol.isFromPlainEdges = false
    symbol.blur = blur
    for index in symbol.glyphs.indices { symbol.glyphs[index].drift = 0 }
    return symbol
  }
}
