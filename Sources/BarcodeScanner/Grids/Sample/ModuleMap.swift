import BarcodeModel

/// Where the centre of each module of one symbol, and of a border around it, lies in the picture.
struct ModuleMap {
  /// Blur reaches about this many modules, so that many around the symbol are sampled too.
  static let border: Int = 2

  let shape: SymbolShape
  let isInverted: Bool
  var centres: Plane<Point>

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
