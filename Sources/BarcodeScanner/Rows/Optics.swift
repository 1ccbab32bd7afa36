import Glibc

/// How print and lens have changed a stacked symbol's bars, in steps coarse enough to be cached.
struct Optics: Hashable {
  /// Halfway between sharp and unreadable.
  static let usual: Optics = Optics(blurStep: 4, spreadStep: 0, isSmeared: false)

  static let sharp: Optics = Optics(blurStep: 0, spreadStep: 0, isSmeared: false)

  private static let blurSteps: ClosedRange<Int> = 0...9
  private static let spreadSteps: ClosedRange<Int> = -5...5
  /// In modules. Sampling alone blurs this much.
  private static let leastBlur: Float = 0.24
  private static let blurRatio: Float = 1.18
  private static let spreadPerStep: Float = 0.12
  /// Motion that blurs less than this step looks like any other blur.
  private static let leastSmearStep: Int = 4
  private static let smearPoints: Int = 12

  private var blurStep: Int
  private var spreadStep: Int
  /// Whether the blur is the even streak of motion, rather than a bell.
  private(set) var isSmeared: Bool

  /// The blur's standard deviation, in modules.
  var blur: Float { Self.leastBlur * pow(Self.blurRatio, Float(blurStep)) }

  /// How much wider than it should be each bar is, in modules.
  var spread: Float { Float(spreadStep) * Self.spreadPerStep }

  /// Those that differ by one step.
  var neighbours: [Optics] {
    var all = [Optics](repeating: self, count: 5)
    all[0].blurStep -= 1
    all[1].blurStep += 1
    all[2].spreadStep -= 1
    all[3].spreadStep += 1
    all[4].isSmeared.toggle()
    return all.filter(\.isPossible)
  }

  private var isPossible: Bool {
    Self.blurSteps.contains(blurStep) && Self.spreadSteps.contains(spreadStep)
      && (!isSmeared || blurStep >= Self.leastSmearStep)
  }

  /// The share of a step that shows this many modules after it.
  func edge(at distance: Float) -> Float {
    func bell(_ distance: Float, _ deviation: Float) -> Float { (1 + erf(distance / deviation * 0.7071)) / 2 }
    guard isSmeared else { return bell(distance, blur) }
    let streak = (12 * (blur * blur - Self.leastBlur * Self.leastBlur)).squareRoot()
    let points = Float(Self.smearPoints)
    return (0..<Self.smearPoints).reduce(0) { sum, point in
      sum + bell(distance + streak * ((Float(point) + 0.5) / points - 0.5), Self.leastBlur) / points
    }
  }
}
