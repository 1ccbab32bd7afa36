/// One Reed–Solomon block as it was sampled: data words, then check words.
struct SoftBlock {
  /// Below this a word is not worth erasing. One bit at 70% of the usual confidence reaches it.
  private static let leastDoubt: Float = 0.008
  /// The check words that a large block's last try leaves for errors. With fewer, most hopeless blocks would
  /// yield a repair, which takes time to refuse.
  private static let lastTrySpare: Int = 6
  /// For a block that nothing can be corrected in, as a share of the mean confidence. Blur leaves a lone
  /// module about a third.
  private static let leastClearConfidence: Float = 0.2

  let code: ReedSolomon
  var words: [Word]
  /// One for each bit, most significant bit first. Finite and not negative.
  var confidences: [Float]
  var checkCount: Int

  var wordBits: Int { code.field.wordBits }

  /// Never 0, so that it can divide.
  var meanConfidence: Float {
    max(confidences.reduce(0, +) / Float(confidences.count), .leastNormalMagnitude)
  }

  /// Whether the block is a codeword as it stands, and every bit of it is clear.
  ///
  /// The smallest symbols have too few check words to meet the bound of ``Coincidence``. They are read only if
  /// this holds and their fixed patterns are perfect.
  var isFlawless: Bool {
    let threshold = Self.leastClearConfidence * meanConfidence
    guard confidences.allSatisfy({ $0 > threshold }) else { return false }
    return code.syndromes(of: words, count: checkCount).allSatisfy { $0 == 0 }
  }

  /// Whether a corrected block would also be valid with one check word more.
  ///
  /// It always is if damaged format information has understated the check words, some of which would then be
  /// taken for data.
  var hasSpareCheckWord: Bool { code.syndromes(of: words, count: checkCount + 1).last == 0 }

  /// Corrects the words, and returns the share of the check words left unspent. Nil if that is not safe.
  ///
  /// This is generalised minimum distance decoding: it erases more and more of the least sure words.
  mutating func correct(falseAcceptance: Double = Coincidence.falseAcceptance) -> Float? {
    guard let repair = trustedRepair(falseAcceptance: falseAcceptance) else { return nil }
    for change in repair.changes { words[change.index] ^= change.flippedBits }
    return 1 - Float(repair.checkWordsSpent) / Float(checkCount)
  }

  private func trustedRepair(falseAcceptance: Double) -> ReedSolomon.Repair? {
    let syndromes = code.syndromes(of: words, count: checkCount)
    func attempt(erasing erased: ArraySlice<Int>) -> ReedSolomon.Repair? {
      guard let repair = code.repair(syndromes: syndromes, length: words.count, erasing: erased) else {
        return nil
      }
      return Coincidence.isRuledOut(for: repair, of: self, bound: falseAcceptance) ? repair : nil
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
      for bit in word * wordBits..<(word + 1) * wordBits {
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
