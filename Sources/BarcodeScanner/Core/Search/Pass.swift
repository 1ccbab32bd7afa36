import BarcodeModel

/// One detector's look at one level of the pyramid.
struct Pass {
  enum Detector {
    case texture, structure, bareSymbol
  }

  let detector: Detector
  let level: Int
  /// Where to look. Nil is everywhere.
  var areas: [Quad]?

  /// Every detector on these levels. Texture comes first, since what it reads the others then skip.
  static func all(levels: some Collection<Int>) -> [Pass] {
    let passes = [Detector.texture, .structure].flatMap { detector in
      levels.map { Pass(detector: detector, level: $0) }
    }
    return levels.contains(0) ? passes + [Pass(detector: .bareSymbol, level: 0)] : passes
  }
}
