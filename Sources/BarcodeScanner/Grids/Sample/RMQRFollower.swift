import BarcodeModel

/// Follows an rMQR from its finder to its far end. It is too long and thin for one perspective to be fitted to it,
/// and may be bent, so a window moves along it and is fitted at each stop.
struct RMQRFollower {
  /// In columns. The window is about square, and moves so little that its corners stay within the fitter's reach.
  private static let window: (columns: Int, advance: Int) = (15, 4)
  /// A window with more than this many times the area of the one before it, or as much less, has lost the symbol.
  private static let mostAreaChange: Float = 2

  /// Some of the symbol's columns, from its first row down.
  private struct Window {
    let start: Int
    var outline: SymbolOutline

    var moduleArea: Float { outline.corners.area / (outline.shape.size.x * outline.shape.size.y) }

    /// A point given in the whole symbol's modules, in the picture.
    subscript(module: Point) -> Point {
      Homography(onto: outline.corners)[outline.shares(at: module - Point(Float(start), 0))]
    }

    func moved(to start: Int, columns: Int, rows: Int) -> Window {
      let shape = SymbolShape(family: .qr, columns: columns, rows: rows)
      let place = Axes(origin: Point(Float(start), 0), u: Point(1, 0), v: Point(0, 1))
      let corners = place.quad(from: .zero, to: shape.size).map { self[$0] }
      return Window(
        start: start, outline: SymbolOutline(shape: shape, corners: corners, isInverted: outline.isInverted))
    }
  }

  let shape: SymbolShape
  let patterns: FixedPatterns
  let pyramid: Pyramid

  /// `head` holds the finder and the format information.
  func modules(from head: SymbolOutline) throws(Miss) -> ModuleMap {
    var window = Window(start: 0, outline: head)
    let side = head.shape.columns
    window = try next(after: window, start: 0, columns: side, rows: min(shape.rows, side))
    let lastStart = shape.columns - Self.window.columns
    var windows: [Window] = []
    for start in stride(from: 0, to: lastStart, by: Self.window.advance) + [lastStart] {
      window = try next(after: window, start: start, columns: Self.window.columns, rows: shape.rows)
      windows.append(window)
    }
    return ModuleMap(shape, isInverted: head.isInverted) { module in
      let centredStart = module.x - Float(Self.window.columns) / 2
      let nearest = Int((centredStart / Float(Self.window.advance)).rounded())
      return windows[nearest.clamped(to: 0...windows.count - 1)][module]
    }
  }

  private func next(after previous: Window, start: Int, columns: Int, rows: Int) throws(Miss) -> Window {
    var window = previous.moved(to: start, columns: columns, rows: rows)
    let change = window.moduleArea / previous.moduleArea
    guard change < Self.mostAreaChange, change > 1 / Self.mostAreaChange else { throw Miss(.noGrid) }
    let fixed = patterns[shape]
      .filter { (start..<start + columns).contains($0.x) && $0.y < rows }
      .map { FixedPatterns.Module(x: $0.x - start, y: $0.y, sign: $0.sign) }
    let fitter = OutlineFitter(for: window.outline, fixed: fixed, in: pyramid)
    window.outline.corners = fitter.fitted(window.outline.corners)
    return window
  }
}
