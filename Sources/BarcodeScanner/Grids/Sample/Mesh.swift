import BarcodeModel
import Pixels

/// Where the modules of a grid lie in a patch.
struct Mesh {
  /// Modules between the nodes.
  static let spacing: Int = 4

  /// The corners between modules, at every ``spacing``-th one.
  let nodes: Plane<Point>
  /// The module size at the centre, in the patch's pixels.
  let pitch: Point
  /// How plainly the patch repeats, in the weaker of its two directions.
  let regularity: Float

  /// Where a point of the grid, counted in modules from its top left, lies in the patch.
  func position(of module: Point) -> Point {
    let scaled = module / Float(Self.spacing)
    let x = min(max(Int(scaled.x), 0), nodes.columns - 2)
    let y = min(max(Int(scaled.y), 0), nodes.rows - 2)
    let fraction = scaled - Point(Float(x), Float(y))
    let top = nodes[x, y] + (nodes[x + 1, y] - nodes[x, y]) * fraction.x
    let bottom = nodes[x, y + 1] + (nodes[x + 1, y + 1] - nodes[x, y + 1]) * fraction.x
    return top + (bottom - top) * fraction.y
  }

  /// Each module's shade at its centre: -1 for paper and 1 for ink. The patch has dark ink and full contrast.
  func shades(in patch: PixelView) -> Plane<Float> {
    let probe = Probe(patch)
    let size = Point(Float(patch.width), Float(patch.height))
    let half = Float(PixelView.paper - PixelView.ink) / 2
    let middle = Float(PixelView.ink) + half
    return Plane(columns: (nodes.columns - 1) * Self.spacing, rows: (nodes.rows - 1) * Self.spacing) { x, y in
      let at = position(of: Point(Float(x), Float(y)) + 0.5)
      let isInside = at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y
      return isInside ? (middle - probe[at]) / half : -1
    }
  }
}
