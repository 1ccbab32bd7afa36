/// One Reed–Solomon block as it was sampled: data words, then check words.
struct SoftBlock {
  /// Below this a word is not worth erasing. One bit at 70% of the usual confidence reaches it.
  private static let leastDoubt: Float = 0.008
  /// The check words that a large block's last try leaves for errors. With fewer, most hopeless blocks would
  /// yield a repair, which takes time to refuse.
  private static let lastTrySpare: Int = 6

  var words: [UInt8]
  /// Eight to a word, most significant bit first. Finite and not negative.
  var confidences: [Float]
  var checkCount: Int

  /// Never 0, so that it can divide.
  var meanConfidence: Float {
    max(confidences.reduce(0, +) / Float(confidences.count), .leastNormalMagnitude)
  }

  /// Corrects the words, and returns the share of the check words left unspent. Nil if that is not safe.
  ///
  /// This is generalised minimum distance decoding: it erases more and more of the least sure words.
  mutating func correct(with code: ReedSolomon) -> Float? {
    let syndromes = code.syndromes(of: words, count: checkCount)
    guard let repair = trustedRepair(syndromes: syndromes, code: code) else { return nil }
    for change in repair.changes { words[change.index] ^= change.flippedBits }
    return 1 - Float(repair.checkWordsSpent) / Float(checkCount)
  }

  private func trustedRepair(syndromes: [UInt8], code: ReedSolomon) -> ReedSolomon.Repair? {
    func attempt(erasing erased: ArraySlice<Int>) -> ReedSolomon.Repair? {
      guard let repair = code.repair(syndromes: syndromes, length: words.count, erasing: erased) else {
        return nil
      }
      return Coincidence.isRuledOut(for: repair, of: self) ? repair : nil
    }

    if let repair = attempt(erasing: []) { return repair }
    let doubtful = doubtfulWords()
    guard !doubtful.isEmpty else { return nil }
    for count in Self.erasureCounts(checkCount: checkCount) {
      if let repair = attempt(erasing: doubtful.prefix(count)) { return repair }
      if count >= doubtful.count { break }
    }
    return nil
  }

  /// Rising, and at most ``Coincidence/erasureTries`` of them. Each leaves an even number of check words,
  /// since an error takes two.
  static func erasureCounts(checkCount: Int) -> [Int] {
    let step = 2 * (1 + checkCount / (2 * (Coincidence.erasureTries + 1)))
    let most = checkCount - min(step, lastTrySpare)
    return stride(from: most, to: 0, by: -step).prefix(Coincidence.erasureTries).reversed()
  }

  /// The indices of the words that may well be wrong, least sure first.
  private func doubtfulWords() -> [Int] {
    let mean = meanConfidence
    let doubts = words.indices.map { word in
      var doubt: Float = 0
      for bit in word * 8..<word * 8 + 8 {
        // The fourth power falls off much as a bit's chance of being wrong does.
        let shortfall = max(0, 1 - confidences[bit] / mean)
        let square = shortfall * shortfall
        doubt += square * square
      }
      return doubt
    }
    return words.indices.filter { doubts[$0] >= Self.leastDoubt }.sorted { doubts[$0] > doubts[$1] }
  }
}
