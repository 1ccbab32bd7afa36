import Pixels
import TestSupport

@testable import BarcodeScanner

/// What a camera does to a label.
struct Shot {
  /// The pixels to a module in the labels that it takes.
  static let fine = 10

  private static let rim = 16

  var module: Float = 3
  var degrees: Float = 4
  /// In modules: the deviation of the defocus, and the length of a smear along the picture's rows.
  var blur: Float = 0.2
  var smear: Float = 0
  var ink: Float = 40
  var paper: Float = 215
  var noise: Float = 3
  var seed: UInt64 = 1

  func take(_ label: Image) -> Image {
    let step = Float(Self.fine) / module
    let u = Point(angle: -degrees * .pi / 180) * step
    let extent = Point(Float(label.size.width), Float(label.size.height))
    let span = Point(abs(extent.x * u.x) + abs(extent.y * u.y), abs(extent.x * u.y) + abs(extent.y * u.x))
    let far = (span / (step * step) + 30 * module).rounded(.down)
    let size = PixelSize(width: Int(far.x), height: Int(far.y))
    let middle: Point = extent / 2 + Float(Self.rim)
    let reach: Point = u * far.x + u.perpendicular * far.y
    let axes = Axes(origin: middle - reach / 2, u: u, v: u.perpendicular)
    var picture = Image(size: size, format: .gray) { target in
      // What lies beyond a picture is taken from its border.
      label.padded(Self.rim).withView {
        let pyramid = Pyramid()
        pyramid.build(from: $0)
        pyramid.cut(target, along: axes)
      }
    }
    picture.withMutableView(expose)
    return picture
  }

  private func expose(_ view: PixelView) {
    let count = view.size.area
    let apron = Blur.radius * view.width
    let planes = UnsafeMutablePointer<Float>.allocate(capacity: 2 * (count + 2 * apron))
    defer { planes.deallocate() }
    planes.initialize(repeating: 255, count: 2 * (count + 2 * apron))
    let levels = planes + apron
    let spare = levels + count + 2 * apron
    for index in 0..<count { levels[index] = Float(view.base[index]) }
    // Two passes, each with half the variance, reach farther than one kernel does.
    let bell = blur * module / Float(2).squareRoot()
    for length in [smear * module, 0] {
      Blur(bell: bell, smear: length).apply(levels, into: spare, count: count, step: 1)
      Blur(bell: bell).apply(spare, into: levels, count: count, step: view.width)
    }
    var random = SeededGenerator(seed: seed)
    let grain = (0..<4099).map { _ in
      (0..<3).reduce(0) { sum, _ in sum + Float.random(in: -1...1, using: &random) } * noise
    }
    var index = 0
    while index < count {
      let level =
        ink + (paper - ink) * levels[index] / 255 + grain[(index &* index / 7 &+ index) % grain.count]
      view.base[index] = UInt8(min(max(level, 0), 255))
      index += 1
    }
  }
}

/// A linear symbol as one line of print, at `Shot.fine` pixels a module.
struct Bars {
  var line: [UInt8]

  init(line: [UInt8]) { self.line = line }

  init(_ symbology: String, _ data: String, options: [String] = []) throws {
    let symbol = try Zint.draw(symbology, data, module: 2, options: options)
    let row = symbol.pixels.dropFirst(symbol.size.height * 6 / 10 * symbol.size.width).prefix(
      symbol.size.width)
    let inked = row.drop { $0 > 127 }.reversed().drop { $0 > 127 }.reversed()
    line = inked.flatMap { repeatElement($0, count: Shot.fine / 2) }
  }

  /// Many symbols from one run of zint, which dumps each as a line of hexadecimal digits.
  static func all(_ symbology: String, _ payloads: [String]) throws -> [Bars] {
    let folder = try TemporaryFolder()
    let list = try folder.write(Array((payloads.joined(separator: "\n") + "\n").utf8), to: "payloads")
    let dump = try Program.output(of: [
      "zint", "--barcode=\(symbology)", "--batch", "--dump", "--input=\(list)",
    ])
    let rows = String(decoding: dump, as: UTF8.self).split(separator: "\n")
    precondition(rows.count == payloads.count)
    let prints: [[UInt8]] = (0..<16).map { digit in
      [8, 4, 2, 1].flatMap { repeatElement(digit & $0 == 0 ? 255 : 0, count: Shot.fine) }
    }
    return rows.map { row in
      var line: [UInt8] = []
      for digit in row.compactMap(\.hexDigitValue) { line += prints[digit] }
      while line.last == 255 { line.removeLast(Shot.fine) }
      return Bars(line: Array(line.drop { $0 == 255 }))
    }
  }

  /// Every valid value that the parser finds in its exact edges.
  var spelledValues: [Barcode] {
    let padded = [255] + line + [255]
    let positions = stride(from: 0, through: line.count, by: Shot.fine).filter {
      padded[$0] != padded[$0 + 1]
    }
    let edges = Edges(positions: positions.map(Float.init))
    return LinearParser.proposals(in: edges, of: LinearParser.symbologies).compactMap { try? $0.spelled() }
  }

  /// A flawless picture with margins, at whole pixels a module.
  func raster(module: Int) -> Image {
    let row = stride(from: 0, to: line.count, by: Shot.fine).flatMap {
      repeatElement(line[$0], count: module)
    }
    let bars = Image(size: PixelSize(width: row.count, height: 30 * module), format: .gray) { view in
      for y in 0..<view.height { view.row(y).update(from: row, count: row.count) }
    }
    return bars.padded(12 * module)
  }

  var modules: Int { line.count / Shot.fine }

  /// With every bar this many tenths of a module wider, or thinner if negative.
  func spread(by tenths: Int) -> Bars {
    var spread = self
    let padded = [UInt8](repeating: 255, count: 10) + line + [UInt8](repeating: 255, count: 10)
    spread.line = (0..<padded.count - abs(tenths)).map { start in
      let window = padded[start...start + abs(tenths)]
      return (tenths > 0 ? window.min() : window.max()) ?? 255
    }
    return spread
  }

  /// With this share of the light coming from a second image, some tenths of a module aside.
  func doubled(by tenths: Int, percent: Int) -> Bars {
    let margin = [UInt8](repeating: 255, count: tenths)
    let blend = zip(line + margin, margin + line).map { (first: UInt8, second: UInt8) -> UInt8 in
      let direct = Int(first) * (100 - percent)
      return UInt8((direct + Int(second) * percent) / 100)
    }
    return Bars(line: blend)
  }

  /// With these modules painted over.
  func covered(_ modules: Range<Int>, by level: UInt8 = 255) -> Bars {
    var covered = self
    for index in (modules.lowerBound * Shot.fine..<modules.upperBound * Shot.fine).clamped(to: line.indices) {
      covered.line[index] = level
    }
    return covered
  }

  func label(height: Int = 30) -> Image {
    Image(size: PixelSize(width: line.count, height: height * Shot.fine), format: .gray) { view in
      for y in 0..<view.height { view.row(y).update(from: line, count: line.count) }
    }
  }
}

extension SeededGenerator {
  mutating func digits(_ count: Int) -> String {
    (0..<count).map { _ in String(Int.random(in: 1...9, using: &self)) }.joined()
  }
}

/// With the check digit of a trade item number.
func checked(_ digits: String) -> String {
  digits + String(Unicode.Scalar(GTIN.checkDigit(for: Array(digits.utf8))))
}
