import BarcodeModel

/// Proposes the linear symbols that a line's edges could spell, in both directions and both polarities.
enum LinearParser {
  static let symbologies: [any LinearGrammar] = [
    EAN13(), EAN8(), UPCE(system: 0), UPCE(system: 1), Code128(), Code93(), Code39(), Codabar(.rationalized),
    Codabar(.traditional), ITF(), MSI(), Industrial2of5(), Telepen(),
  ]

  /// The shortest symbol, a one-character Code 128, has 26 edges.
  static let fewestEdges: Int = 26
  /// The blank modules before a symbol for it to be tried at all. Light ink is rare, and gets less chance.
  private static let leastMargin: (dark: Float, light: Float) = (1.5, 3.5)
  /// Edges give a margin only roughly, and the verifier measures it again.
  private static let marginSlack: Float = 0.5

  static func proposals(
    in edges: Edges, of symbologies: [any LinearGrammar], fewestEdges: Int = fewestEdges,
    isLenient: Bool = false
  ) -> [LinearSymbol] {
    bothWays(in: edges, fewestEdges: fewestEdges) {
      parse($0, of: symbologies, fewestEdges: fewestEdges, isLenient: isLenient)
    }
  }

  /// What a parser that reads only forwards finds in either direction.
  static func bothWays(in edges: Edges, fewestEdges: Int = fewestEdges, parse: (Edges) -> [LinearSymbol])
    -> [LinearSymbol]
  {
    guard edges.count >= fewestEdges else { return [] }
    let backwards = parse(edges.mirrored).map { mirrored in
      var symbol = mirrored
      symbol.boundaries = mirrored.boundaries.map { -$0 }
      return symbol
    }
    return parse(edges) + backwards
  }

  /// A symbol that ZBar has read in these edges, as characters that can be redrawn.
  static func proposals(for reading: ZBar.Reading, in edges: Edges, of symbologies: [any LinearGrammar])
    -> [LinearSymbol]
  {
    let fitting = symbologies.filter { $0.formats.has(reading.format) }
    return proposals(in: edges, of: fitting, isLenient: true).filter { proposal in
      !proposal.isInverted && (try? proposal.spelled()).map(ZBar.spelling(of:)) == reading.spelling
    }
  }

  private static func parse(
    _ edges: Edges, of symbologies: [any LinearGrammar], fewestEdges: Int, isLenient: Bool
  ) -> [LinearSymbol] {
    edges.positions.withUnsafeBufferPointer { positions in
      var found: [LinearSymbol] = []
      for start in 0...positions.count - fewestEdges {
        let isInverted = !edges.isFalling(start)
        let margin = isInverted ? leastMargin.light : leastMargin.dark
        // Every start pattern has a narrow bar and space among its first four elements.
        let narrowestPair = (0..<3).reduce(Float.infinity) {
          min($0, positions[start + $1 + 2] - positions[start + $1])
        }
        guard start == 0 || positions[start] - positions[start - 1] > margin * narrowestPair / 2.4 else {
          continue
        }
        for symbology in symbologies {
          let quietZone = symbology.safeguards.quietZone
          var cursor = ElementCursor(
            positions, at: start, hasTwoWidths: symbology.hasTwoWidths,
            leastMargin: max(margin, quietZone.before - marginSlack), isLenient: isLenient)
          guard symbology.parse(&cursor), cursor.width(ahead: 0) > max(margin, quietZone.after - marginSlack)
          else { continue }
          var symbol = cursor.symbol(of: symbology)
          symbol.isInverted = isInverted
          found.append(symbol)
        }
      }
      return found
    }
  }
}
