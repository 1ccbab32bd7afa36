/// One physical symbol, followed from frame to frame.
package struct Item {
  /// What all copies of a symbol share. Of a composite, it is the linear part.
  package struct Value: Hashable {
    var format: BarcodeFormat
    var bytes: [UInt8]
    var part: Int?
    var startStop: String?
    var readerInit: Bool
  }

  /// What the last frame showed of it.
  enum Presence {
    case read, showing, covered, missing
  }

  /// Low symbols are matched as if they were this high, as a share of their length.
  private static let leastHeight: Float = 0.35
  /// An item that is lost on its way is taken to go on for this many seconds, at most.
  private static let longestRun: Double = 1
  /// Two reads say something about its speed if they are so many seconds, and at most so many lengths, apart.
  private static let stepTimes: ClosedRange<Double> = 0.001...0.25
  private static let longestStep: Float = 3
  /// A line of identical items can be told apart only to about this share of their size.
  static let reach: Float = 0.9

  /// 0 until the frame that first shows it has been dealt with.
  package internal(set) var id: Int = 0
  let value: Value
  var supplements: Supplements
  var motion: Motion
  var appearance: Appearance?
  var presence: Presence = .read
  var absence: Absence = Absence()
  /// Set while it may still turn out to be an item that is known already, or a misreading of one.
  var doubt: Doubt?
  var addOnWait: AddOnWait?
  /// When it was last read, and its centre in the picture then.
  var lastRead: (time: Double, centre: Point)
  /// How far the scene has moved since. Nil once that is no longer known.
  var sceneShift: Point? = .zero
  /// The greatest height that two reads in a row have shown, and the last read's, as shares of its length.
  private(set) var height: (whole: Float, last: Float) = (0, 0)
  /// Where it was expected when it was last read.
  private(set) var expectedPlace: Quad?

  init(value: Value, supplements: Supplements, course: Course) {
    self.value = value
    self.supplements = supplements
    motion = Motion(course)
    lastRead = (course.time, course.corners.centre)
  }

  init(first sighting: Sighting, at time: Double) {
    let course = Course(corners: sighting.barcode.corners, time: time)
    self.init(value: Value(sighting.barcode), supplements: sighting.barcode.supplements, course: course)
    appearance = sighting.circumstances.appearance
    doubt = Doubt(since: time, origin: course.corners)
    addOnWait = AddOnWait(for: sighting, at: time)
    height.last = course.corners.aspect
  }

  package var corners: Quad { motion.corners }

  /// Whether it is beyond doubt an item of its own, and all of its value is known.
  package var isCounted: Bool { doubt == nil && addOnWait == nil }

  mutating func take(_ sighting: Sighting, at time: Double, in view: View) {
    let outline = whole(sighting.barcode.corners, in: view)
    expectedPlace = motion.expectedCorners(at: time)
    motion.move(to: outline, at: time, in: view)
    supplements = supplements.joined(with: sighting.barcode.supplements)
    addOnWait = addOnWait?.after(sighting, at: time, in: view)
    appearance = sighting.circumstances.appearance ?? appearance
    doubt?.reads += 1
    // An outline that is higher than any symbol has run on into an identical label.
    let aspect = outline.aspect < Self.greatestAspect(of: value.format) ? outline.aspect : 0
    height = (max(height.whole, min(height.last, aspect)), aspect)
    presence = .read
    absence = Absence()
    lastRead = (time, outline.centre)
    sceneShift = .zero
  }

  /// The greatest height as a share of the length: some 85 modules for bars, and any for a grid.
  private static func greatestAspect(of format: BarcodeFormat) -> Float {
    switch format {
    case .upcE: 1.7
    case .ean8: 1.3
    default: format.isLinear ? 0.9 : .infinity
    }
  }

  /// An outline of this item, with the bars that reach beyond the picture.
  func whole(_ outline: Quad, in view: View) -> Quad {
    let lacking = outline.down.unit * max(0, height.whole - outline.aspect) * outline.across.length
    var whole = outline
    switch view.clippedEnds(of: outline) {
    case (top: true, bottom: false):
      whole.topLeft -= lacking
      whole.topRight -= lacking
    case (top: false, bottom: true):
      whole.bottomLeft += lacking
      whole.bottomRight += lacking
    default: break
    }
    return whole
  }

  /// Goes on as `later`, which turned out to be this item again.
  mutating func resume(as later: Item) {
    var resumed = later
    resumed.id = id
    let elapsed = later.lastRead.time - motion.course.time
    let jump = later.corners.centre - corners.centre
    if later.doubt?.reads == 1, Self.stepTimes.contains(elapsed),
      jump.length < Self.longestStep * corners.across.length
    {
      // It may be so fast that every step is a jump.
      resumed.motion.expect(jump / Float(elapsed))
    }
    resumed.appearance = later.appearance ?? appearance
    resumed.supplements = supplements.joined(with: later.supplements)
    resumed.doubt = doubt
    resumed.doubt?.reads += 1
    resumed.addOnWait = resumed.supplements.isEmpty ? addOnWait : nil
    resumed.height.whole = max(height.whole, later.height.whole)
    self = resumed
  }

  /// A circle outside which no sighting is within ``reach`` of it, not even one that the picture cuts off.
  func range(at time: Double) -> (centre: Point, radius: Float) {
    let size = corners.across.length * max(1, height.whole, corners.aspect)
    return (corners.centre, (Self.reach + 0.5) * size + motion.course.advance(by: time).length)
  }

  /// How far an outline is from where this item may be, in the item's own length and height. It may have
  /// stopped anywhere on the way that it was going.
  func distance(to outline: Quad, at time: Double) -> Float {
    let advance = motion.course.advance(by: time)
    let offset = outline.centre - corners.centre
    let progress = min(max(offset.dot(advance) / max(advance.dot(advance), 1), 0), 1)
    let length = max(corners.across.length, 1)
    let across = corners.across.unit
    let tall = length * max(height.whole, corners.aspect, Self.leastHeight)
    func scaled(_ miss: Point) -> Float { Point(miss.dot(across) / length, miss.cross(across) / tall).length }
    // Of two that it may be, it is the one that is nearer to going on as before.
    let preferenceForGoingOn: Float = 0.25
    let nearest = scaled(offset - advance * progress)
    return nearest + preferenceForGoingOn * (scaled(offset - advance) - nearest)
  }

  /// Whether it is out of view because the camera has turned from it, and should be where it was left.
  func isLookedAwayFrom(in view: View) -> Bool {
    guard presence == .missing, let sceneShift, view.overhang(of: corners) != nil else { return false }
    let ownShift = corners.centre - lastRead.centre - sceneShift
    return ownShift.length < sceneShift.length / 2
  }

  func state(in view: View, at time: Double) -> ItemPlace.State {
    if presence == .read { return .visible }
    return exit(from: view, at: time) == nil ? .hidden : .outside
  }

  /// The direction in which it left the view, if it did.
  func exit(from view: View, at time: Double) -> Point? {
    guard presence == .missing else { return nil }
    guard let heading = motion.heading else { return view.overhang(of: corners) }
    // Its place shows something else, so it has not stopped there.
    let run = min(time - motion.course.time, Self.longestRun)
    let isOut = [corners, motion.corners(after: run)].contains { view.overhang(of: $0) != nil }
    return isOut ? heading : nil
  }
}

extension Item.Value {
  package init(_ barcode: Barcode) {
    let linear = barcode.component?.linear ?? Barcode.Component.Linear(barcode)
    self.init(
      format: linear.format, bytes: linear.bytes, part: barcode.part?.index, startStop: barcode.startStop,
      readerInit: barcode.readerInit)
  }
}

extension Quad {
  /// Its height as a share of its length.
  var aspect: Float { down.length / max(across.length, 1) }
}
