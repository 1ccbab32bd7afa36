/// Where the format information lies in a symbol of one size, and all that it can say.
struct QRFormatInformation: Sendable {
  /// One meaning of the format information.
  struct Format {
    var version: QRVersion
    /// An index into the version's levels.
    var level: Int
    /// Numbered as in model 2.
    var mask: Int
    /// The bits of each copy, set where dark.
    var patterns: [Int]
  }

  struct Match {
    var format: Format
    /// From -1 to 1: the confidence of the modules that agree, less the others', as a share of all.
    var agreement: Float
    /// Whether some copy has at most one module that is wrong or unknown.
    var isCertain: Bool = false
  }

  /// A copy that agrees alone counts for less than two that agree together, since chance does it more often.
  private static let loneCopyWeight: Float = 0.7
  /// Admits one of two copies with three wrong modules, which is what its code corrects.
  private static let leastAgreement: Float = 0.41
  /// How far behind the best a format may be and still be tried.
  private static let greatestLag: Float = 0.15
  /// Each try costs time, and has its own chance of a false acceptance.
  private static let mostMatches: Int = 3

  /// Admits one wrong module of rMQR's 18, or a few unsure ones, where the size is not known beforehand.
  private static let leastHeadAgreement: Float = 0.85

  private static let rectangularFormats: [Format] = (1...QRTables.rectangular.count).flatMap {
    formats(of: .rectangular($0))
  }
  private static let cache: Cache<QRVersion, QRFormatInformation> = Cache()

  /// The grid indices of each copy's modules, least significant bit first.
  let copies: [[Int]]
  let formats: [Format]

  static func of(_ version: QRVersion) -> QRFormatInformation {
    cache.value(for: version) {
      let copies = places(in: version).map { copy in copy.map { $0.y * version.columns + $0.x } }
      return QRFormatInformation(copies: copies, formats: formats(of: version))
    }
  }

  /// The formats worth trying, likeliest first.
  func matches(in grid: SoftGrid) -> [Match] {
    let samples = copies.map { Sample(values: $0.map(grid.bounded)) }
    let magnitude = samples.reduce(0) { $0 + $1.magnitude }
    var matches: [Match] = []
    for format in formats {
      var together: Float = 0
      var alone: Float = 0
      for copy in samples.indices {
        let correlation = samples[copy].correlation(with: format.patterns[copy])
        together += correlation
        alone = max(alone, correlation / samples[copy].magnitude)
      }
      let agreement = max(together / magnitude, alone * Self.loneCopyWeight)
      if agreement >= Self.leastAgreement { matches.append(Match(format: format, agreement: agreement)) }
    }
    matches.sort { $0.agreement > $1.agreement }
    guard let best = matches.first?.agreement else { return [] }
    return matches.prefix(Self.mostMatches).filter { $0.agreement >= best - Self.greatestLag }.map { match in
      let isCertain = zip(samples, match.format.patterns).contains { $0.flaws(against: $1) <= 1 }
      return Match(format: match.format, agreement: match.agreement, isCertain: isCertain)
    }
  }

  /// The rMQR version that the copy beside the finder names, in a grid that may end after that copy.
  static func rectangularVersion(head: SoftGrid) -> QRVersion? {
    let sample = Sample(values: besideFinder.map { head.bounded(at: $0.y * head.columns + $0.x) })
    let format = rectangularFormats.first {
      sample.correlation(with: $0.patterns[0]) >= leastHeadAgreement * sample.magnitude
    }
    return format?.version
  }

  /// One copy as it was sampled.
  private struct Sample {
    let values: [Float]
    /// Never 0, so that it can divide.
    let magnitude: Float
    private var dark: Int = 0
    private var unknown: Int = 0

    init(values: [Float]) {
      self.values = values
      magnitude = values.reduce(.leastNormalMagnitude) { $0 + abs($1) }
      for (bit, value) in values.enumerated() {
        if value > 0 { dark |= 1 << bit }
        if value == 0 { unknown |= 1 << bit }
      }
    }

    func correlation(with pattern: Int) -> Float {
      var sum: Float = 0
      for bit in values.indices { sum += values[bit] * Float((pattern &>> bit & 1) * 2 - 1) }
      return sum
    }

    func flaws(against pattern: Int) -> Int { ((dark ^ pattern) | unknown).nonzeroBitCount }
  }
}

extension QRFormatInformation {
  private typealias Place = (x: Int, y: Int)

  /// rMQR's first copy, which lies alike at every size.
  private static let besideFinder: [Place] = (0..<18).map { (8 + $0 / 5, 1 + $0 % 5) }

  private static func places(in version: QRVersion) -> [[Place]] {
    let (columns, rows) = (version.columns, version.rows)
    switch version {
    case .model1, .model2:
      let besideTiming = [0, 1, 2, 3, 4, 5, 7]
      let down: [Place] = (besideTiming + [8]).map { (8, $0) }
      let leftwards: [Place] = besideTiming.reversed().map { ($0, 8) }
      let topRight: [Place] = (1...8).map { (columns - $0, 8) }
      let bottomLeft: [Place] = (rows - 7..<rows).map { (8, $0) }
      return [down + leftwards, topRight + bottomLeft]
    case .micro:
      let down: [Place] = (1...8).map { (8, $0) }
      let leftwards: [Place] = (1...7).reversed().map { ($0, 8) }
      return [down + leftwards]
    case .rectangular:
      let besideSubFinder: [Place] = (0..<15).map { (columns - 8 + $0 / 5, rows - 6 + $0 % 5) }
      let aboveSubFinder: [Place] = (columns - 5...columns - 3).map { ($0, rows - 6) }
      return [besideFinder, besideSubFinder + aboveSubFinder]
    }
  }

  private static func formats(of version: QRVersion) -> [Format] {
    switch version {
    case .model1(let number), .model2(let number):
      // Some encoders forget to mask the format information.
      let model2 = squareFormats(.model2(number), xor: 0x5412) + squareFormats(.model2(number), xor: 0)
      return number <= QRTables.model1.count ? model2 + squareFormats(.model1(number), xor: 0x2825) : model2
    case .micro(let number):
      let firstSymbolNumber = [0, 1, 3, 5][number - 1]
      return version.levels.indices.flatMap { level in
        [1, 4, 6, 7].enumerated().map { maskBits, mask in
          let pattern = BCH.format.encode((firstSymbolNumber + level) << 2 | maskBits) ^ 0x4445
          return Format(version: version, level: level, mask: mask, patterns: [pattern])
        }
      }
    case .rectangular(let number):
      return version.levels.indices.map { level in
        let word = BCH.version.encode(level << 5 | (number - 1))
        return Format(version: version, level: level, mask: 4, patterns: [word ^ 0x1fab2, word ^ 0x20a7b])
      }
    }
  }

  private static func squareFormats(_ version: QRVersion, xor: Int) -> [Format] {
    (0..<32).map { data in
      let pattern = BCH.format.encode(data) ^ xor
      // The two level bits count M, L, H, Q.
      return Format(version: version, level: (data >> 3) ^ 1, mask: data & 7, patterns: [pattern, pattern])
    }
  }
}
