import Glibc

/// How print and lens have changed a stacked symbol's bars, in steps coarse enough to be cached.
struct Optics: Hashable {
  /// The shape of the point spread function.
  enum Spreading: CaseIterable {
    /// A bell.
    case defocus
    /// The even streak of steady motion.
    case smear
    /// A shake's second and fainter image, on one side or the other.
    case ghostBefore, ghostAfter

    /// Where the light goes, and how much of it. The places have a mean of 0 and a variance of 1.
    fileprivate var images: [(place: Float, share: Float)] {
      switch self {
      case .defocus: []
      case .smear: stride(from: Float(-5.5), through: 5.5, by: 1).map { ($0 / 3.45, 1 / 12) }
      case .ghostBefore: [(-1.22, 0.4), (0.82, 0.6)]
      case .ghostAfter: [(1.22, 0.4), (-0.82, 0.6)]
      }
    }
  }

  /// Halfway between sharp and unreadable.
  static let usual: Optics = Optics(blurStep: 4)
  /// Those from which all others are a few steps: the usual, a sharp one, and two long smears.
  static let starts: [Optics] = [
    usual, Optics(blurStep: 0), Optics(blurStep: 7, spreading: .smear),
    Optics(blurStep: 9, spreading: .smear),
  ]
  static let unsmearedStarts: Int = 2

  private static let blurSteps: ClosedRange<Int> = 0...10
  private static let spreadSteps: ClosedRange<Int> = -7...5
  /// In modules. Sampling alone blurs this much.
  private static let leastBlur: Float = 0.24
  private static let blurRatio: Float = 1.18
  private static let spreadPerStep: Float = 0.12
  /// Motion that blurs less than this step looks like any other blur.
  private static let leastMotionStep: Int = 4

  private var blurStep: Int
  private var spreadStep: Int = 0
  private(set) var spreading: Spreading = .defocus

  /// The blur's standard deviation, in modules.
  var blur: Float { Self.leastBlur * pow(Self.blurRatio, Float(blurStep)) }

  /// How much wider than it should be each bar is, in modules.
  var spread: Float { Float(spreadStep) * Self.spreadPerStep }

  /// Those that differ by one step.
  var neighbours: [Optics] {
    let steps = [(-1, 0), (1, 0), (0, -1), (0, 1)].map {
      Optics(blurStep: blurStep + $0, spreadStep: spreadStep + $1, spreading: spreading)
    }
    let shapes = Spreading.allCases.map { Optics(blurStep: blurStep, spreadStep: spreadStep, spreading: $0) }
    return (steps + shapes).filter { $0 != self && $0.isPossible }
  }

  private var isPossible: Bool {
    Self.blurSteps.contains(blurStep) && Self.spreadSteps.contains(spreadStep)
      && (spreading == .defocus || blurStep >= Self.leastMotionStep)
  }

  /// The share of a step that shows this many modules after it.
  func edge(at distance: Float) -> Float {
    func bell(_ distance: Float, _ deviation: Float) -> Float { (1 + erf(distance / deviation * 0.7071)) / 2 }
    guard spreading != .defocus else { return bell(distance, blur) }
    let motion = (blur * blur - Self.leastBlur * Self.leastBlur).squareRoot()
    return spreading.images.reduce(0) { $0 + $1.share * bell(distance + motion * $1.place, Self.leastBlur) }
  }
}
