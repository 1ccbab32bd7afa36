/// What each character of a redrawn symbol is on the other lines across the same bars.
///
/// A wrinkle or a streak that slants through the bars turns one character into another, but only on a few lines.
struct CharacterPoll {
  /// In modules. The most lines on each side cover most of a full-size retail symbol from its middle.
  private static let lineSpacing: Float = 3
  private static let mostLinesEachSide: Int = 12
  /// A line that is less like the read one has left these bars, and one that is more shows just the same.
  private static let likeness: (least: Float, same: Float) = (0.65, 0.98)

  /// The characters in whose place most lines plainly show another, or where that is needed, do not show it.
  let outvoted: Int

  /// `profile` gives dark ink along the read line, moved by some modules along the bars.
  init(of drawing: Redrawing, profile: (_ offset: Float) -> Profile) {
    let glyphs = drawing.symbol.glyphs.indices
    let needsSteadyCharacters = drawing.symbol.symbology.safeguards.needsSteadyCharacters
    var leads = glyphs.map { _ in 1 }
    for direction: Float in [-1, 1] {
      // Each line starts from the fit to the one before, and so follows bars that bend.
      var other = drawing
      for distance in 1...Self.mostLinesEachSide {
        let seen = profile(direction * Float(distance) * Self.lineSpacing)
        let likeness = drawing.seen.likeness(to: seen, over: drawing.fitted, driftingBy: Int(drawing.module))
        guard likeness > Self.likeness.least else { break }
        guard likeness < Self.likeness.same else {
          for glyph in glyphs { leads[glyph] += 1 }
          continue
        }
        other = other.moved(to: seen)
        let replaced = other.replacedGlyphs
        // So many other characters are a neighbour's.
        guard 3 * replaced.count <= glyphs.count else { break }
        for glyph in glyphs {
          let misfit = other.misfit(ofGlyph: glyph) / other.signal
          if misfit < Redrawing.suspectMisfit {
            leads[glyph] += 1
          } else if replaced.contains(glyph)
            || (needsSteadyCharacters && misfit > Surroundings.matchingMisfit)
          {
            leads[glyph] -= 1
          }
        }
      }
    }
    outvoted = leads.count { $0 <= 0 }
  }
}

extension Redrawing {
  /// Below this misfit, against the drawing's own variation, no other character can be there.
  fileprivate static let suspectMisfit: Float = 0.3
  /// A rival that removes this share of a glyph's error is what the line really shows.
  private static let convincingShare: Float = 0.6

  /// The glyphs in whose place the profile plainly shows another character.
  var replacedGlyphs: [Int] {
    let rivals = Rivals(in: self)
    let least = Self.suspectMisfit * signal
    return symbol.glyphs.indices.filter { glyph in
      let misfit = misfit(ofGlyph: glyph)
      guard misfit > least, let rival = rivals.nearest(toGlyph: glyph) else { return false }
      let error = misfit * misfit * (symbol.boundaries[glyph + 1] - symbol.boundaries[glyph])
      return -rival.disadvantage > Self.convincingShare * error
    }
  }
}
