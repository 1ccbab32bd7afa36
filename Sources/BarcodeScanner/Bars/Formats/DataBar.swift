import BarcodeModel
import Symbologies

/// One GS1 DataBar in a single row, as a line spells it, so that it can be redrawn like any other linear symbol.
///
/// Its alphabets have thousands of characters. So each glyph gets one of its own: what was read, and the rivals
/// nearest to that. Those have two edges moved by a module, since moving one makes no valid character.
struct DataBar: LinearSymbology {
  /// The guards after a character that ends in a space, and in a bar.
  private static let guards: (bar: Alphabet, spaceAndBar: Alphabet) = (
    Alphabet("1"), Alphabet("11", startsWithBar: false)
  )

  let formats: FormatSet
  /// Its checksum passes one wrong value in 79, but a bent line is read in several ways. It needs no margins.
  let safeguards: Safeguards = Safeguards(check: .digit, quietZone: (0, 0))

  private let barcode: Barcode

  /// The symbols that read forwards along these edges.
  static func proposals(in edges: Edges) -> [LinearSymbol] {
    let widths = zip(edges.positions, edges.positions.dropFirst()).map { $1 - $0 }
    return DataBarRow.all(in: widths).compactMap { row in
      var glyphs = [Glyph(guards.bar)]
      var starts = [row.firstElement - 1, row.firstElement]
      var startsWithBar = false
      for pattern in row.patterns {
        glyphs.append(Glyph(Alphabet(widths: neighbourhood(of: pattern), startsWithBar: startsWithBar)))
        starts.append(starts[starts.count - 1] + pattern.count)
        if !pattern.count.isMultiple(of: 2) { startsWithBar.toggle() }
      }
      let lastGuard = startsWithBar ? guards.bar : guards.spaceAndBar
      glyphs.append(Glyph(lastGuard))
      starts.append(starts[starts.count - 1] + lastGuard.elements)
      guard starts.allSatisfy(edges.positions.indices.contains) else { return nil }

      var barcode = Barcode(row.payload, corners: .nowhere)
      barcode.isLinked = row.isLinked
      let symbology = DataBar(formats: FormatSet(only: barcode.format), barcode: barcode)
      return LinearSymbol(
        symbology: symbology, glyphs: glyphs, boundaries: starts.map { edges.positions[$0] },
        isInverted: !edges.isFalling(starts[0]), isFromPlainEdges: true)
    }
  }

  /// The pattern itself comes first.
  private static func neighbourhood(of pattern: [Int]) -> [[Float]] {
    var patterns = [pattern]
    for second in pattern.indices.dropFirst(2) {
      for first in 1..<second {
        for shifts in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
          var rival = pattern
          rival[first - 1] += shifts.0
          rival[first] -= shifts.0
          rival[second - 1] += shifts.1
          rival[second] -= shifts.1
          if rival.allSatisfy({ $0 > 0 }) { patterns.append(rival) }
        }
      }
    }
    return patterns.map { $0.map(Float.init) }
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    guard values.allSatisfy({ $0 == 0 }) else { throw Miss(.checkCharacter) }
    return barcode
  }
}
