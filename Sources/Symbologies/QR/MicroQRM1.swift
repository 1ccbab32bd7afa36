/// The smallest Micro QR, whose two check words cannot meet the bound of ``Coincidence``.
///
/// One in 600,000 random fillings of its data modules is a true symbol, which no decoder can help. So nothing
/// is corrected, and the evidence has to come from a perfect finder and from modules that are all clear.
enum MicroQRM1 {
  /// As a share of the mean. Blur leaves a lone module about a third of the usual confidence.
  private static let leastConfidence: Float = 0.2

  static func isFlawless(_ block: SoftBlock, in grid: SoftGrid) -> Bool {
    guard ReedSolomon.qr.syndromes(of: block.words, count: block.checkCount).allSatisfy({ $0 == 0 }) else {
      return false
    }
    let threshold = leastConfidence * block.meanConfidence
    guard block.confidences.allSatisfy({ $0 > threshold }) else { return false }
    for y in 0..<grid.rows {
      for x in 0..<grid.columns {
        guard let isDark = QRVersion.micro(1).fixedModule(x: x, y: y) else { continue }
        guard isDark ? grid[x, y] > 0 : grid[x, y] < 0 else { return false }
      }
    }
    return true
  }
}
