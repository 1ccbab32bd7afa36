import BarcodeModel
import Pixels

extension Explanation {
  private typealias Colour = SIMD4<UInt8>

  private static let read: Colour = [0, 200, 70, 255]
  private static let refused: Colour = [240, 40, 40, 255]
  private static let doubtful: Colour = [255, 170, 0, 255]
  private static let ignored: Colour = [90, 140, 255, 255]
  /// A larger picture is halved until it fits.
  private static let longestSide: Int = 2400
  /// The digits 0 to 9, each three pixels wide and five high, from the top left bit on.
  private static let digits: [UInt16] = [
    0x7b6f, 0x2c97, 0x73e7, 0x73cf, 0x5bc9, 0x79cf, 0x79ef, 0x7249, 0x7bef, 0x7bcf,
  ]

  /// The picture with every place outlined and numbered from 1: green if it read, red if it shows a symbol
  /// that was refused, amber if it was tried in vain, and blue if it was passed over.
  package func overview(of luma: PixelView) -> Image {
    let pyramid = Pyramid()
    pyramid.build(from: luma)
    let level =
      pyramid.levels.firstIndex { max($0.width, $0.height) <= Self.longestSide } ?? pyramid.levels.count - 1
    let scale = 1 / Float(1 << level)
    return Image(size: pyramid.levels[level].size, format: .rgba) { canvas in
      pyramid.levels[level].copy(to: canvas)
      for box in passedOver { canvas.stroke(box.points.map { $0 * scale }, radius: 0, Self.ignored) }
      for (index, place) in places.enumerated().reversed() {
        let colour =
          place.didRead ? Self.read : place.refusal?.showsSymbol == true ? Self.refused : Self.doubtful
        let box = place.box.map { $0 * scale }
        canvas.stroke(box.points, radius: 1, colour)
        Self.draw(number: index + 1, at: box.bounds.low, on: canvas, in: colour)
      }
    }
  }

  private static func draw(number: Int, at corner: Point, on canvas: PixelView, in colour: Colour) {
    let radius = 1
    let origin = pointwiseMax(corner, .zero) + Float(radius)
    for (position, character) in String(number).utf8.enumerated() {
      let bits = digits[Int(character - UInt8(ascii: "0"))]
      for y in 0..<7 {
        for x in 0..<5 {
          let isInk =
            (1...3).contains(x) && (1...5).contains(y) && bits >> (14 - (y - 1) * 3 - (x - 1)) & 1 == 1
          let at = origin + Point(Float(position * 4 + x), Float(y)) * Float(2 * radius + 1)
          canvas.dot(at: at, radius: radius, isInk ? [0, 0, 0, 255] : colour)
        }
      }
    }
  }
}
