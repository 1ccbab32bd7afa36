import BarcodeModel

/// A place that may hold a symbol.
struct Candidate {
  enum Kind {
    /// Parallel bars.
    case linear
    /// Rows of bars, as in PDF417.
    case stacked
    /// A grid of squares.
    case matrix
    /// Even texture with no plain grid: MaxiCode's hexagons, or squares that blur has rounded.
    case mottled
  }

  /// What proposed it.
  enum Source {
    case texture
    /// Three of QR's finder patterns, or the border of a Data Matrix.
    case outline
    /// One finder pattern or bullseye, at the box's centre.
    case pattern
    /// The picture as a whole.
    case picture
    /// What is left of a box beside a symbol, or lies beyond it.
    case remainder
    /// A symbol that was read in an earlier frame.
    case track

    /// Whether the next frame's detectors would find it again.
    var isDetector: Bool { self == .texture || self == .outline || self == .pattern || self == .picture }
  }

  var kind: Kind
  var source: Source
  /// A parallelogram around it. `down` runs along the bars or the columns.
  var box: Quad
  /// The width and height of the smallest feature, along the box's sides, in the picture's pixels.
  var module: Point
  /// From 0 to 1, how much it looks like a symbol rather than print.
  var score: Float
  var formats: FormatSet
  /// The direction in which edges are weakest, which is that of any motion, and by how much, from 0 to 1.
  var streak: Point = .zero
  /// Whether its texture fills a squarish box evenly, as a matrix symbol's does however blurred.
  var isCompact: Bool = false
  /// The symbol's own corners and size, if the detector could tell.
  var outline: SymbolOutline?

  /// The lengths of the box's sides, in pixels.
  var extent: Point { Point(box.across.length, box.down.length) }

  /// Moved from a patch into the picture.
  func placed(by axes: Axes) -> Candidate {
    var placed = self
    placed.box = box.map { axes[$0] }
    placed.module *= placed.extent / extent
    if let outline { placed.outline?.corners = outline.corners.map { axes[$0] } }
    return placed
  }
}

extension Candidate {
  /// No symbol is this many modules in both directions.
  private static let largestSymbol: Float = 260
  /// Bars that are lower than this many modules are a line of print, or one symbol at most.
  private static let lowBars: Float = 14
  /// Bars wider or taller than this many modules are seldom one symbol.
  private static let largestUsualBars: Point = Point(200, 90)
  /// A grid that scores this much deserves a second look even if no lattice showed.
  private static let convincingScore: Float = 0.5
  /// MaxiCode is 30 hexagons across, and a box that lies askew around it is wider still.
  private static let maxiCodeModules: ClosedRange<Float> = 20...100
  /// Print never has this share of its edges aligned.
  private static let plainBarScore: Float = 0.93
  /// It is 50 modules by 13, but its wide bars make the module seem larger.
  private static let stackedDataBar: (widest: Float, lowest: Float) = (70, 8.5)
  private static let printScore: Float = 0.92
  /// Two levels that measure the same texture agree on its module within this ratio.
  private static let sameModuleRatio: Float = 1.5

  /// Whether its bars are large enough to be several symbols.
  var mayBeCrowd: Bool {
    let modules = extent / module.min()
    return source == .texture && modules.min() > Self.lowBars && any(modules .> Self.largestUsualBars)
  }

  /// Whether it is too large to be any one symbol.
  var isCrowd: Bool { source == .texture && extent.min() > Self.largestSymbol * module.min() }

  /// Whether it is tall, clean bars, which with few edges are a part of a symbol with wide spaces.
  var isPlainBars: Bool { score > Self.plainBarScore && extent.y > Self.lowBars * module.x }

  /// Whether it has the size of a stacked DataBar, or of half of one.
  var mayBeStackedDataBar: Bool {
    let modules = extent / module.x
    return modules.x < Self.stackedDataBar.widest && modules.y > Self.stackedDataBar.lowest
  }

  /// Whether it is low and ragged enough to be a line of print. Such bars get only their first look.
  var mayBePrint: Bool { score < Self.printScore && extent.y < Self.lowBars * module.x }

  var isOblong: Bool { extent.x > 2 * extent.y }

  var isConvincing: Bool { kind == .matrix && score > Self.convincingScore && !isOblong }

  var mayBeMaxiCode: Bool {
    (isCompact || source == .pattern) && Self.maxiCodeModules.contains(extent.x / module.x)
  }

  /// Whether another level or frame has found the same thing, and seen it in the same way.
  func repeats(_ other: Candidate) -> Bool {
    kind == other.kind && source == other.source && box.resembles(other.box)
      && max(module.x, other.module.x) < Self.sameModuleRatio * min(module.x, other.module.x)
      && outline?.shape == other.outline?.shape
  }
}
