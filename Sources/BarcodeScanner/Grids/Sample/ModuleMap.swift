import BarcodeModel

/// Where the centre of each module of one symbol, and of a border around it, lies in the picture.
struct ModuleMap {
  /// Blur reaches about this many modules, so that many around the symbol are sampled too.
  static let border: Int = 2
  /// Each module is sampled at four points, this far across and down from its centre.
  private static let sampleOffset: Float = 0.2
  private static let workPerModule: Int = 50

  let shape: SymbolShape
  let isInverted: Bool
  let centres: Plane<Point>

  /// `position` takes a point in the symbol's modules, counted from its top left corner.
  init(_ shape: SymbolShape, isInverted: Bool, position: (Point) -> Point) {
    self.shape = shape
    self.isInverted = isInverted
    centres = Plane(columns: shape.columns + 2 * Self.border, rows: shape.rows + 2 * Self.border) { x, y in
      position(Point(Float(x - Self.border), Float(y - Self.border)) + 0.5)
    }
  }

  init(_ outline: SymbolOutline) {
    let homography = Homography(onto: outline.corners)
    self.init(outline.shape, isInverted: outline.isInverted) { homography[$0 / outline.shape.size] }
  }

  /// The symbol's place among ``centres``.
  var placement: Placement {
    Placement(origin: [Self.border, Self.border], across: [1, 0], down: [0, 1], shape: shape)
  }

  /// The grey of each module, with dark ink whatever the symbol's polarity.
  func levels(in pyramid: Pyramid) -> Plane<Float> {
    let probe = pyramid.probe(forStep: module / 3)
    pyramid.meter.charge(centres.values.count * Self.workPerModule)
    return Plane(columns: centres.columns, rows: centres.rows) { x, y in
      let (across, down) = steps(x: x, y: y)
      let falling = (across + down) * Self.sampleOffset
      let rising = (across - down) * Self.sampleOffset
      let centre = centres[x, y]
      let sum =
        probe[centre - falling] + probe[centre + falling] + probe[centre - rising] + probe[centre + rising]
      return isInverted ? -sum / 4 : sum / 4
    }
  }

  /// One module across and one down, at a module.
  func steps(x: Int, y: Int) -> (across: Point, down: Point) {
    let column = min(x, centres.columns - 2)
    let row = min(y, centres.rows - 2)
    return (centres[column + 1, y] - centres[column, y], centres[x, row + 1] - centres[x, row])
  }

  /// A point given in the modules of ``centres``, in the picture.
  func position(of point: Point) -> Point {
    let x = Int(point.x).clamped(to: 0...centres.columns - 1)
    let y = Int(point.y).clamped(to: 0...centres.rows - 1)
    let (across, down) = steps(x: x, y: y)
    return centres[x, y] + across * (point.x - Float(x) - 0.5) + down * (point.y - Float(y) - 0.5)
  }

  /// The smaller of a module's sides at the middle, in pixels.
  var module: Float {
    let (across, down) = steps(x: centres.columns / 2, y: centres.rows / 2)
    return min(across.length, down.length)
  }
}
