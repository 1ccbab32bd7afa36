/// The ink along one pattern: two samples to a module, and one more beyond each end.
///
/// Its mean is 0 and its length 1, so that light and contrast do not matter.
struct InkProfile {
  /// In modules. Further than this, an edge's slope no longer says where it is.
  private static let greatestMove: Float = 0.5
  /// In modules, with the spread of its ink.
  private static let widestBar: Int = 7
  /// About a tenth of the usual way from paper to ink. Less is noise.
  private static let leastDepth: Float = 0.03

  let values: [Float]
  /// The standard deviation that the samples had.
  let contrast: Float

  init(_ samples: consuming [Float]) {
    let count = Float(samples.count)
    let mean = samples.reduce(0, +) / count
    let length = samples.reduce(0) { $0 + ($1 - mean) * ($1 - mean) }.squareRoot()
    let scale = length > 1e-3 ? 1 / length : 0
    for index in samples.indices { samples[index] = (samples[index] - mean) * scale }
    values = samples
    contrast = length / count.squareRoot()
  }

  /// With shadows and glare taken out: each sample as a share of the way from paper to ink. Those are a
  /// morphological opening and closing that are wider than any bar.
  var evened: InkProfile {
    let ink = Self.closing(of: values)
    let paper = Self.closing(of: values.map(-)).map(-)
    return InkProfile(
      values.indices.map { (values[$0] - paper[$0]) / max(ink[$0] - paper[$0], Self.leastDepth) })
  }

  private static func closing(of levels: [Float]) -> [Float] {
    func near(_ index: Int) -> Range<Int> {
      (index - widestBar..<index + widestBar + 1).clamped(to: levels.indices)
    }
    let dilated = levels.indices.map { levels[near($0)].max() ?? 0 }
    return levels.indices.map { dilated[near($0)].min() ?? 0 }
  }

  static func sampleCount(modules: Int) -> Int { 2 * modules + 2 }

  /// In modules from the pattern's first edge.
  static func position(ofSample index: Int) -> Float { Float(index) / 2 - 0.25 }

  /// 0 for the same shape, and 1 for shapes that have nothing in common.
  func misfit(to other: InkProfile) -> Float {
    var correlation: Float = 0
    for index in values.indices { correlation += values[index] * other.values[index] }
    return 1 - correlation
  }

  /// How many modules further on the pattern lies than `drawing` has it: one Gauss–Newton step.
  func displacement(from drawing: InkProfile) -> Displacement {
    let correlation = 1 - misfit(to: drawing)
    let last = values.count - 1
    var pull = SIMD3<Float>.zero
    var stiffness = SIMD3<Float>(repeating: 1e-6)
    for index in values.indices {
      // The neighbours are a module apart. The step between them understates a sharp edge's slope.
      let slope = drawing.values[min(index + 1, last)] - drawing.values[max(index - 1, 0)]
      let place = Float(2 * index - last) / Float(last - 1)
      // Legendre polynomials, which are near enough orthogonal to be fitted one by one.
      let effect = slope * SIMD3(1, place, 1.5 * place * place - 0.5)
      pull += effect * (correlation * drawing.values[index] - values[index])
      stiffness += effect * effect
    }
    let limit = SIMD3<Float>(repeating: Self.greatestMove)
    let step = (pull / stiffness).clamped(lowerBound: -limit, upperBound: limit)
    return Displacement(step.x - step.y, step.x + step.y, -1.5 * step.z)
  }
}
