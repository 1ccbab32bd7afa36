@_exported import BarcodeModel

/// All that one scanned frame says about the items in front of the camera.
package struct Observation {
  /// In seconds, by the clock of the frames.
  package var time: Double
  package var view: View
  package var sightings: [Sighting]
  /// The answers to the tracker's ``ItemTracker/lookouts``.
  package var glimpses: [Appearance: Glimpse]
  /// How far the whole scene has moved in the picture since the last frame. Nil if that cannot be told.
  package var sceneShift: Point?

  package init(
    time: Double, view: View, sightings: [Sighting] = [], glimpses: [Appearance: Glimpse] = [:],
    sceneShift: Point? = nil
  ) {
    self.time = time
    self.view = view
    self.sightings = sightings
    self.glimpses = glimpses
    self.sceneShift = sceneShift
  }
}

/// One read of one symbol in one frame.
package struct Sighting {
  /// Its place among all the symbols of the frame, which is the same for every client.
  package var index: Int
  package var barcode: Barcode
  package var circumstances: Circumstances

  package init(index: Int, barcode: Barcode, circumstances: Circumstances = Circumstances()) {
    self.index = index
    self.barcode = barcode
    self.circumstances = circumstances
  }
}

/// The picture, and the window of it in which a symbol's centre counts as in view.
package struct View {
  /// Outlines are inexact, so one is cut off only if it overhangs the picture by this share of its length.
  private static let overhangTolerance: Float = 0.04

  let size: Point
  let window: (low: Point, high: Point)

  package init(width: Int, height: Int, window: BarcodeFilter.Window? = nil) {
    self.init(size: Point(Float(width), Float(height)), window: window)
  }

  init(size: Point, window: BarcodeFilter.Window? = nil) {
    self.size = size
    let low = window.map { Point(Float($0.left), Float($0.top)) } ?? .zero
    let high = window.map { Point(Float($0.right), Float($0.bottom)) } ?? .one
    self.window = (low * size, high * size)
  }

  func shows(_ point: Point) -> Bool { all(point .>= .zero) && all(point .<= size) }

  /// Which of an outline's top and bottom lie on the picture's border. Bars may go on beyond it.
  func clippedEnds(of outline: Quad) -> (top: Bool, bottom: Bool) {
    let margin = Self.overhangTolerance * outline.across.length
    func isClipped(_ left: Point, _ right: Point, outwards: Point) -> Bool {
      !shows(left + outwards * margin) || !shows(right + outwards * margin)
    }
    return (
      isClipped(outline.topLeft, outline.topRight, outwards: -outline.down.unit),
      isClipped(outline.bottomLeft, outline.bottomRight, outwards: outline.down.unit)
    )
  }

  /// Whether a point lies well towards the window's edge in this direction.
  func isNearEdge(_ point: Point, towards direction: Point) -> Bool {
    let middleShare: Float = 0.2
    let halfSize = (window.high - window.low) / 2
    let reach = abs(halfSize.x * direction.x) + abs(halfSize.y * direction.y)
    return (point - window.low - halfSize).dot(direction) > middleShare * reach
  }

  /// Whether a symbol that can be seen here counts as in view. Without a window, any part of it does.
  func admits(_ outline: Quad) -> Bool {
    let centre = outline.centre.clamped(lowerBound: .zero, upperBound: size)
    return all(centre .>= window.low) && all(centre .<= window.high)
  }

  /// The direction in which an outline lies beyond the picture or the window. Nil if it is in view.
  func overhang(of outline: Quad) -> Point? {
    let (low, high) = outline.bounds
    let tolerance = Self.overhangTolerance * outline.across.length
    let beyondPicture = pointwiseMin(low + tolerance, .zero) + pointwiseMax(high - tolerance - size, .zero)
    let beyondWindow =
      outline.centre - outline.centre.clamped(lowerBound: window.low, upperBound: window.high)
    let overhang = beyondPicture + beyondWindow
    return overhang == .zero ? nil : overhang.unit
  }
}
