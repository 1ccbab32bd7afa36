import Glibc

/// Where an item is, and how it has been moving. Its course is through the scene, and says where to expect it. Its
/// heading is through the picture, since an item on a blank counter cannot be told from a camera that moves.
struct Motion {
  /// The velocity is a mean over about this many seconds, against the jitter of the outlines.
  private static let velocityTime: Double = 0.06
  /// No camera's frames are closer than this, whatever their timestamps say.
  private static let shortestStep: Double = 0.001
  /// Whether an item heads somewhere is judged over about this many seconds.
  private static let headingTime: Double = 0.5
  /// It does if it has got this share of its length from where it was, and this share of the way that it went.
  /// A trembling hand goes far and gets nowhere.
  private static let steadiness: (travel: Float, straightness: Float) = (0.08, 0.7)
  /// In its own lengths a second. Anything slower is lost in the jitter.
  static let leastSpeed: Float = 0.3

  private(set) var course: Course
  /// In pixels a second, through the picture.
  private(set) var apparentVelocity: Point
  /// How far the scene has taken it since it was last seen.
  private var carried: Point = .zero
  /// The recent steps' sum, and the sum of their lengths. Both fade.
  private var travel: Point = .zero
  private var path: Float = 0

  init(_ course: Course) {
    self.course = course
    apparentVelocity = course.velocity
    travel = course.velocity * Float(Self.headingTime)
    path = travel.length
  }

  var corners: Quad { course.corners }

  /// The direction in which it goes steadily, if it does.
  var heading: Point? {
    let least = max(Self.steadiness.travel * corners.across.length, Self.steadiness.straightness * path)
    let isStillGoing = apparentVelocity.dot(travel.unit) > Self.leastSpeed * corners.across.length
    return travel.length > least && isStillGoing ? travel.unit : nil
  }

  /// How far it has lately got, as a share of its length.
  var progress: Float { travel.length / max(corners.across.length, 1) }

  /// Where it should be by then.
  func expectedCorners(at time: Double) -> Quad { corners.shifted(by: course.advance(by: time)) }

  /// Where it would be after this many seconds of going on as it did.
  func corners(after seconds: Double) -> Quad {
    corners.shifted(by: apparentVelocity * Float(seconds) - carried)
  }

  /// Follows the scene, which is no motion of the item's own.
  mutating func carry(by shift: Point) {
    course.corners = corners.shifted(by: shift)
    carried += shift
  }

  mutating func move(to outline: Quad, at time: Double, in view: View) {
    let elapsed = time - course.time
    let step = step(to: outline, at: time, in: view)
    if elapsed >= Self.shortestStep {
      let weight = path == 0 ? 1 : Float(min(elapsed / Self.velocityTime, 1))
      course.velocity += (step / Float(elapsed) - course.velocity) * weight
      let apparentStep = step + carried
      apparentVelocity += (apparentStep / Float(elapsed) - apparentVelocity) * weight
      let fading = Float(exp(-elapsed / Self.headingTime))
      travel = travel * fading + apparentStep
      path = path * fading + apparentStep.length
    }
    carried = .zero
    course.corners = outline
    course.time = time
  }

  /// Until it has made a step of its own, it is expected to move like this.
  mutating func expect(_ velocity: Point) { course.velocity = velocity }

  /// Bars that show more or less of their height have another centre without having moved. So their step is that
  /// of one end: one that is in view, and of those the one that went as expected.
  private func step(to new: Quad, at time: Double, in view: View) -> Point {
    let step = new.centre - corners.centre
    let growth = new.down.unit * (new.down.length - corners.down.length) / 2
    let before = view.clippedEnds(of: corners)
    let after = view.clippedEnds(of: new)
    var steps: [Point] = []
    if !before.top, !after.top { steps.append(step - growth) }
    if !before.bottom, !after.bottom { steps.append(step + growth) }
    if steps.count != 1 { steps.append(step) }
    let expected = course.advance(by: time)
    return steps.min { ($0 - expected).length < ($1 - expected).length } ?? step
  }
}
