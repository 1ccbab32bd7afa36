import Pixels
import TestSupport

@testable import BarcodeScanner

/// A label held up to a camera by a hand that is never quite still, and a scanner that watches it.
final class Film {
  private static let size = PixelSize(width: 640, height: 400)
  private static let desk: Float = 120

  /// The frame's pixels to one of the label's.
  var scale: Float = 0.75
  var centre = Point(320, 200)
  var noise: Float = 2
  /// The grey level that the camera sees for a printed one, at a place and in a frame.
  var light: (_ level: Float, _ place: Point, _ frame: Int) -> Float = { level, _, _ in level }

  private let scanner = Scanner()
  private let grain: [Float]
  private var random = SeededGenerator(seed: 1)
  private var frame = 0

  var work: Int { scanner.work }

  init() {
    var random = SeededGenerator(seed: 2)
    grain = (0..<Self.size.area + 4096).map { _ in
      Float.random(in: -1...1, using: &random) + Float.random(in: -1...1, using: &random)
        + Float.random(in: -1...1, using: &random)
    }
  }

  /// The next frame. Without a label it shows the desk.
  func shoot(_ label: Image?) -> Image {
    frame += 1
    let wobble = Point(angle: 0.2 * Float(frame)) * 5
    let u = Point(angle: 0.15 + 0.001 * Float(frame)) / scale
    let offset = Int.random(in: 0..<4096, using: &random)
    return Image(size: Self.size, format: .gray) { view in
      view.fill(UInt8(Self.desk))
      // What lies beyond a picture is taken from its border.
      label?.padded(16, with: UInt8(Self.desk)).withView { print in
        let pyramid = Pyramid()
        pyramid.build(from: print)
        let place = centre + wobble
        let middle = Point(Float(print.width), Float(print.height)) / 2
        let axes = Axes(origin: middle - u * place.x - u.perpendicular * place.y, u: u, v: u.perpendicular)
        pyramid.cut(view, along: axes)
      }
      // `while` is many times faster than `for` in a debug build.
      var index = 0
      while index < view.width * view.height {
        let place = Point(Float(index % view.width), Float(index / view.width))
        let level = light(30 + 0.7 * Float(view.base[index]), place, frame) + noise * grain[index + offset]
        view.base[index] = UInt8(min(max(level, 0), 255))
        index += 1
      }
    }
  }

  /// Scans the next frames.
  @discardableResult
  func show(_ label: Image?, frames: Int) -> [Scanner.FrameResult] {
    (0..<frames).map { _ in
      shoot(label).withView {
        scanner.scanFrame($0, timestamp: frame * 33_333, for: BarcodeFilter())
      }
    }
  }
}

extension Image {
  /// A symbol on white paper that reaches well beyond it.
  static func label(_ symbology: String, _ data: String, module: Int = 4) throws -> Image {
    let symbol = try Zint.draw(symbology, data, module: module)
    return sheet(width: symbol.size.width + 60, height: symbol.size.height + 40, with: [(symbol, 30, 20)])
  }
}
