import Glibc
import Pixels

/// The built-in camera: labels of several formats that drift and sway over a coloured desk.
final class DemoScene: Playback {
  private static let gridColumns: Int = 3
  private static let framesPerLoop: Double = 240
  private static let ink: Double = 30
  private static let paper: Double = 235

  let size: PixelSize = PixelSize(width: 1920, height: 1080)
  let framesPerSecond: Double = defaultFramesPerSecond

  private let labels: [Image] = DemoLabel.all.map(DemoScene.print)
  private let pixels: Scratch<UInt8> = Scratch()
  private var frameNumber: Double = 0

  func withNextFrame(_ body: (RawFrame) -> Void) {
    let count = RawFrame.Encoding.yuv420.byteCount(for: size)
    let base = pixels.take(count)
    let half = PixelSize(width: size.width / 2, height: size.height / 2)
    let luma = PixelView(base, size: size, format: .gray)
    let blue = PixelView(base + size.area, size: half, format: .gray)
    let red = PixelView(base + size.area + half.area, size: half, format: .gray)
    for y in 0..<size.height { luma.row(y).update(repeating: UInt8(70 + y / 16), count: size.width) }
    blue.fill(156)
    red.fill(104)

    let cell = (width: Double(size.width / Self.gridColumns), height: Double(size.height / 2))
    for (index, label) in labels.enumerated() {
      let phase = 2 * Double.pi * frameNumber / Self.framesPerLoop + Double(index) * 2
      let centre = SIMD2(
        cell.width * (Double(index % Self.gridColumns) + 0.5) + 30 * cos(phase),
        cell.height * (Double(index / Self.gridColumns) + 0.5) + 60 * sin(phase))
      label.withView { Self.paste($0, at: centre, turnedBy: 0.06 * sin(2 * phase), on: (luma, blue, red)) }
    }
    frameNumber += 1
    body(
      RawFrame(
        .yuv420, size: size, colorimetry: .init(isFullRange: true),
        bytes: UnsafeRawBufferPointer(start: base, count: count)))
  }

  /// Draws a label upright, with its margin.
  private static func print(_ label: DemoLabel) -> Image {
    let rows = label.rows.split(whereSeparator: \.isWhitespace).map { $0.compactMap(\.hexDigitValue) }
    let margin = 44.0
    let size = PixelSize(
      width: Int(Double(label.columns) * label.module.width + 2 * margin),
      height: Int(Double(rows.count) * label.module.height + 2 * margin))
    return Image(size: size, format: .gray) { view in
      for y in 0..<size.height {
        let row = Int(((Double(y) - margin) / label.module.height).rounded(.down))
        for x in 0..<size.width {
          let column = Int(((Double(x) - margin) / label.module.width).rounded(.down))
          let isInside = rows.indices.contains(row) && (0..<label.columns).contains(column)
          view.row(y)[x] = UInt8(isInside && rows[row][column / 4] >> (3 - column % 4) & 1 == 1 ? ink : paper)
        }
      }
    }
  }

  private static func paste(
    _ label: PixelView, at centre: SIMD2<Double>, turnedBy angle: Double,
    on planes: (luma: PixelView, blue: PixelView, red: PixelView)
  ) {
    let (cosine, sine) = (cos(angle), sin(angle))
    let half = SIMD2(Double(label.width), Double(label.height)) / 2
    let reach = half + abs(sine) * SIMD2(half.y, half.x)
    let columns = Int(centre.x - reach.x)..<Int(centre.x + reach.x)
    // Positions in the label, in 16.16 fixed point.
    let step = (x: Int(cosine * 65536), y: Int(-sine * 65536))
    for y in Int(centre.y - reach.y)..<Int(centre.y + reach.y) {
      let offset = SIMD2(Double(columns.lowerBound), Double(y)) - centre
      var u = Int((half.x + offset.x * cosine + offset.y * sine) * 65536)
      var v = Int((half.y - offset.x * sine + offset.y * cosine) * 65536)
      for x in columns {
        if u >= 0, v >= 0, u >> 16 < label.width, v >> 16 < label.height {
          planes.luma.row(y)[x] = label.row(v >> 16)[u >> 16]
          planes.blue.row(y / 2)[x / 2] = 128
          planes.red.row(y / 2)[x / 2] = 128
        }
        (u, v) = (u &+ step.x, v &+ step.y)
      }
    }
  }
}
