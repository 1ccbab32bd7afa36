import Glibc

/// The brightness of every retail digit under one blur and one ink gain.
final class DigitTemplates: Sendable {
  /// Two samples a module, over a digit and half a module on either side.
  typealias Samples = SIMD16<Float>

  static let firstSample: Float = -0.25
  static let lastSample: Float = 7.25

  /// Both in modules.
  private static let blurs: [Float] = [0.4, 0.6, 0.8, 1]
  private static let gains: [Float] = [-0.6, -0.3, 0, 0.3, 0.6]

  static let all: [DigitTemplates] = blurs.flatMap { blur in
    gains.map { DigitTemplates(blur: blur, gain: $0) }
  }
  static let usual: DigitTemplates = DigitTemplates(blur: 0.6, gain: 0)

  let blur: Float
  let gain: Float
  /// Number sets A and B in the left half's colours, then the same in the right half's.
  private let templates: [Samples]

  private init(blur: Float, gain: Float) {
    self.blur = blur
    self.gain = gain
    templates = [false, true].flatMap { startsWithBar in
      (0..<Retail.leftDigits.count).map {
        Self.draw($0, startsWithBar: startsWithBar, blur: blur, gain: gain)
      }
    }
  }

  /// Whether it is one step away in blur, in gain or in both.
  func isNeighbour(of other: DigitTemplates) -> Bool {
    let distance = max(abs(blur - other.blur) / 0.2, abs(gain - other.gain) / 0.3)
    return distance.rounded() == 1
  }

  func bestMatch(for samples: Samples, startsWithBar: Bool) -> (value: Int, correlation: Float) {
    let seen = Self.normalised(samples)
    let count = Retail.leftDigits.count
    var best: (value: Int, correlation: Float) = (0, -1)
    for value in 0..<count {
      let products = seen * templates[(startsWithBar ? count : 0) + value]
      let correlation = Self.sum(products)
      if correlation > best.correlation { best = (value, correlation) }
    }
    return best
  }

  /// The brightness of a digit between its neighbours, whose nearest modules are known.
  private static func draw(_ value: Int, startsWithBar: Bool, blur: Float, gain: Float) -> Samples {
    var samples = Samples.zero
    func addStep(at position: Float, height: Float) {
      let edge = position + (height > 0 ? gain : -gain) / 2
      for sample in 0..<16 {
        samples[sample] +=
          height * erf((firstSample + Float(sample) / 2 - edge) / (blur * Float(2).squareRoot()))
      }
    }
    var height: Float = startsWithBar ? -1 : 1
    var position: Float = 0
    // Half of all neighbours have an edge one module away.
    addStep(at: -1, height: -height / 2)
    for element in 0..<4 {
      addStep(at: position, height: height)
      position += Retail.leftDigits.width(of: element, in: value, wide: 2)
      height = -height
    }
    addStep(at: position, height: height)
    addStep(at: position + 1, height: -height / 2)
    return normalised(samples)
  }

  private static func normalised(_ samples: Samples) -> Samples {
    let centred = samples - sum(samples) / 16
    return centred / max(sum(centred * centred).squareRoot(), 1e-6)
  }

  /// By halves, which unlike `sum()` stays in vector registers.
  @inline(__always)
  private static func sum(_ samples: Samples) -> Float {
    let eight = samples.lowHalf + samples.highHalf
    let four = eight.lowHalf + eight.highHalf
    return (four[0] + four[2]) + (four[1] + four[3])
  }
}
