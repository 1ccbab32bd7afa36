import BarcodeModel
import CKernels
import Glibc
import Pixels

/// One module across and one down, in the picture's pixels.
struct GridPose: Equatable {
  var across: Point
  var down: Point

  func scaled(by factor: Float) -> GridPose { GridPose(across: across * factor, down: down * factor) }
}

extension GridPose {
  init(of candidate: Candidate) {
    across = candidate.box.across.unit * candidate.module.x
    down = candidate.box.down.unit * candidate.module.y
  }
}

/// Redraws a blurred, overexposed or dotted grid as sharp squares, with a network that scripts/restorer trains.
/// What it draws is a guess, which only error correction can confirm.
final class Restorer {
  /// The pixels to a module that the network was trained for.
  static let pitch: Float = 4

  /// The side of the window in which the pose is measured, which is that of the training patches.
  private static let window: Int = 72
  /// The radius of the box whose mean is taken from each pixel, as in training.
  private static let meanRadius: Int = 16
  /// The network's outputs after a cell's nine pixels.
  private static let output: (gridOdds: Int, logPitch: Int, cosine: Int, sine: Int) = (9, 10, 11, 12)
  /// A pose that needs less correction than this, in log pitch and in radians, is not measured again.
  private static let tolerance: Float = 0.07
  /// Where the network is unsure it leans towards no change, so its corrections of the pitch are enlarged.
  private static let gain: Float = 1.5
  private static let mostMeasurements: Int = 3
  /// Below these log odds the window shows print or some other texture.
  private static let leastGridOdds: Float = 1.5
  /// A symbol is half ink, so its grey levels are hardly skewed. Most print is refused by that, before the network.
  private static let gridSkewness: ClosedRange<Float> = -0.45...0.9
  /// A finer grid has left nothing in the picture to restore.
  private static let finestModule: Float = 1
  /// Modules around the box, for the quiet zone and because a box is often too small.
  private static let margin: Float = 3
  /// A patch of 100 modules a side takes a third of a picture's budget, and 7 MB.
  private static let mostPixels: Float = 160_000
  private static let workPerPixel: Int = 12

  private let network: Network = Network(cnetwork_grid_restorer())
  private let storage: Scratch<UInt8> = Scratch()
  private let drawing: Scratch<UInt8> = Scratch()

  /// Measures the size and the turn of the modules around a point, starting from a guess. The miss has the result.
  func measure(at centre: Point, from guess: GridPose, mayBePrint: Bool, in pyramid: Pyramid) -> Miss {
    var pose = guess
    var odds: Float = 0
    for round in 0..<Self.mostMeasurements {
      let size = PixelSize(width: Self.window, height: Self.window)
      let detail = Self.detail(
        of: cut(size, at: centre, pose: pose, from: pyramid).pixels, meter: pyramid.meter)
      let skewness = detail.values.reduce(0) { $0 + $1 * $1 * $1 } / Float(detail.values.count)
      if round == 0, mayBePrint, !Self.gridSkewness.contains(skewness) { return Miss(.nothingToRestore) }
      let cells = network(detail, meter: pyramid.meter)
      let mean = cells.values.reduce(.zero, +) / Float(cells.values.count)
      odds = mean[Self.output.gridOdds]
      let turn = atan2(mean[Self.output.sine], mean[Self.output.cosine]) / 4
      let logPitch = mean[Self.output.logPitch]
      let turned = GridPose(
        across: pose.across * cos(turn) + pose.down * sin(turn),
        down: pose.down * cos(turn) - pose.across * sin(turn))
      pose = turned.scaled(by: exp(logPitch * Self.gain))
      guard odds > Self.leastGridOdds, pose.across.length > Self.finestModule else {
        return Miss(.nothingToRestore, measured: odds)
      }
      if max(abs(logPitch), abs(turn)) < Self.tolerance { break }
    }
    return Miss(.restorable, measured: odds, pose: pose)
  }

  /// The box and its surroundings, upright. The pixels are valid until the next call.
  func restore(_ box: Quad, pose: GridPose, in pyramid: Pyramid) throws(Miss) -> (
    pixels: PixelView, axes: Axes
  ) {
    let bounds = box.map(Axes(origin: box.centre, u: pose.across, v: pose.down).locate).bounds
    let extent = (bounds.high - bounds.low + 2 * Self.margin) * Self.pitch
    guard extent.x * extent.y < Self.mostPixels else { throw Miss(.tooLarge) }
    let steps = SIMD2(Network.widthStep, Network.stride)
    let size = SIMD2<Int>(extent / Point(steps), rounding: .up) &* steps
    let patch = cut(PixelSize(width: size.x, height: size.y), at: box.centre, pose: pose, from: pyramid)
    let cells = network(Self.detail(of: patch.pixels, meter: pyramid.meter), meter: pyramid.meter)
    let restored = drawing.view(patch.pixels.size)
    let stride = Network.stride
    for y in 0..<size.y {
      for x in 0..<size.x {
        let odds = cells[x / stride, y / stride][y % stride * stride + x % stride]
        restored.row(y)[x] = UInt8(128 + 127 * odds / (4 + odds * odds).squareRoot())
      }
    }
    return (restored, patch.axes)
  }

  private func cut(_ size: PixelSize, at centre: Point, pose: GridPose, from pyramid: Pyramid) -> (
    pixels: PixelView, axes: Axes
  ) {
    let axes = Axes(centring: size, on: centre, u: pose.across / Self.pitch, v: pose.down / Self.pitch)
    let pixels = storage.view(size)
    pyramid.cut(pixels, along: axes)
    return (pixels, axes)
  }

  /// The network takes the grey levels without their local mean, and at unit deviation.
  private static func detail(of patch: PixelView, meter: WorkMeter) -> Plane<Float> {
    meter.charge(patch.size.area * workPerPixel)
    let sums = SummedArea<SIMD2<Float>>(columns: patch.width, rows: patch.height) { x, y in
      SIMD2(Float(patch.row(y)[x]) - 128, 1)
    }
    let detail = Plane<Float>(columns: patch.width, rows: patch.height) { x, y in
      let around = sums.sum(aroundX: x, y: y, radius: Self.meanRadius)
      return Float(patch.row(y)[x]) - 128 - around.x / around.y
    }
    let variance = detail.values.reduce(0) { $0 + $1 * $1 } / Float(detail.values.count)
    let gain = 1 / (variance.squareRoot() + 1e-3)
    return detail.map { $0 * gain }
  }
}
