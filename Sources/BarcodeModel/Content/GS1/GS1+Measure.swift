extension BarcodeContent.GS1 {
  /// A weight, length, area or volume.
  public struct Measure: Equatable, Sendable {
    /// What is measured. The raw value is the name on the wire.
    public enum Quantity: String, Sendable {
      case netWeight, grossWeight, length, width, height, area, netVolume, grossVolume, weightPerArea
    }

    /// Such as `3103`, whose last digit counts the decimals.
    public let ai: String
    public let quantity: Quantity
    public let value: Double
    /// Such as `kg`, `lb`, `m2` or `gal`. Quarts and gallons are the US ones, and `ozt` is the troy ounce.
    public let unit: String
    /// Whether this measures the shipping unit and not the item.
    public let isLogistic: Bool
  }
}

extension BarcodeContent.GS1.Measure {
  typealias Meaning = (quantity: Quantity, unit: String, isLogistic: Bool)

  /// By an AI's first three digits.
  static let meanings: [Int: Meaning] = {
    let metric: [(Quantity, String)] = [(.length, "m"), (.width, "m"), (.height, "m"), (.area, "m2")]
    let imperial = [Quantity.length, .width, .height].flatMap { side in ["in", "ft", "yd"].map { (side, $0) }
    }
    let areas = ["in2", "ft2", "yd2"].map { (Quantity.area, $0) }
    func net(_ units: String...) -> [(Quantity, String)] { units.map { (.netVolume, $0) } }
    func gross(_ units: String...) -> [(Quantity, String)] { units.map { (.grossVolume, $0) } }
    var meanings: [Int: Meaning] = [:]
    func number(from first: Int, isLogistic: Bool = false, _ runs: [(Quantity, String)]...) {
      for (prefix, (quantity, unit)) in zip(first..., runs.joined()) {
        meanings[prefix] = (quantity, unit, isLogistic)
      }
    }
    number(from: 310, [(.netWeight, "kg")], metric, net("l", "m3"))
    number(from: 320, [(.netWeight, "lb")], imperial)
    number(from: 330, isLogistic: true, [(.grossWeight, "kg")], metric, gross("l", "m3"))
    number(from: 337, [(.weightPerArea, "kg/m2")])
    number(from: 340, isLogistic: true, [(.grossWeight, "lb")], imperial)
    number(from: 350, areas)
    number(from: 353, isLogistic: true, areas)
    number(from: 356, [(.netWeight, "ozt")], net("oz"))
    number(from: 360, net("qt", "gal"))
    number(from: 362, isLogistic: true, gross("qt", "gal"))
    number(from: 364, net("in3", "ft3", "yd3"))
    number(from: 367, isLogistic: true, gross("in3", "ft3", "yd3"))
    return meanings
  }()

  /// Nil for an element that is not a measure.
  init?(_ element: BarcodeContent.GS1.Element) {
    guard let ai = Scalars(element.ai).number, let meaning = Self.meanings[ai / 10],
      let digits = Scalars(element.value).number
    else { return nil }
    let scale = (0..<ai % 10).reduce(1.0) { scale, _ in scale * 10 }
    self.init(
      ai: element.ai, quantity: meaning.quantity, value: Double(digits) / scale, unit: meaning.unit,
      isLogistic: meaning.isLogistic)
  }
}
