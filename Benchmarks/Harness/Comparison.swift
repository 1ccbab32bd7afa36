/// A figure of ours beside a yardstick from the same run, with the goal for their ratio.
struct Comparison {
  enum Goal {
    case atMost(Double)
    case atLeast(Double)
  }

  static let heading: String = row(["benchmark", "ours", "yardstick", "ratio", "goal", "", "against"])

  let ours: Double
  let yardstick: Double
  let unit: String
  let goal: Goal
  /// What the yardstick is.
  let against: String

  var ratio: Double { ours / yardstick }

  var meetsGoal: Bool {
    switch goal {
    case .atMost(let limit): ratio <= limit
    case .atLeast(let limit): ratio >= limit
    }
  }

  func line(named name: String) -> String {
    let bound =
      switch goal {
      case .atMost(let limit): "<= \(limit)"
      case .atLeast(let limit): ">= \(limit)"
      }
    return Self.row([
      name, "\(ours.rounded(places: 2)) \(unit)", "\(yardstick.rounded(places: 2)) \(unit)",
      "\(ratio.rounded(places: 2))x", bound, meetsGoal ? "met" : "MISSED", against,
    ])
  }

  private static func row(_ cells: [String]) -> String {
    zip(cells, [12, 14, 14, 8, 9, 8, 0])
      .map { cell, width in cell + String(repeating: " ", count: max(0, width - cell.count)) }.joined()
  }
}

extension Double {
  func rounded(places: Int) -> Double {
    let scale = (0..<places).reduce(1.0) { scale, _ in scale * 10 }
    return (self * scale).rounded() / scale
  }
}
