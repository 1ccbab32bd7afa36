extension BarcodeContent.GS1 {
  /// The AIs that can lead a link's path, each with the runs of qualifiers that may follow it in order.
  private static let primaryKeys: [Int: [[Int]]] = [
    0: [[]], 1: [[22, 10, 21], [235]], 253: [[]], 255: [[]], 401: [[]], 402: [[]], 414: [[254], [7040]],
    415: [[8020]], 417: [[7040]], 8003: [[]], 8004: [[7040]], 8006: [[22, 10, 21]], 8010: [[8011]],
    8013: [[]], 8017: [[8019]], 8018: [[8019]],
  ]

  /// An uncompressed link: `https://host/any/stem/01/GTIN/10/BATCH?17=EXPIRY`.
  init?(digitalLink url: Scalars, currentYear: Int) {
    let (address, query) = url.halves(at: "#").head.halves(at: "?")
    // The scheme, an empty segment and the host come first.
    var segments = address.droppingLast { $0 == "/" }.split(separator: "/", omittingEmptySubsequences: false)
      .dropFirst(3)
    var pairs: [(ApplicationIdentifier, Scalars)] = []
    var unknown: [Scalars] = []
    var runs: [[Int]]?
    // From the end, since the stem may hold anything.
    while runs == nil {
      guard let value = segments.popLast()?.percentDecoded, let digits = segments.popLast(),
        ApplicationIdentifier.isWellFormed(digits)
      else { return nil }
      guard let ai = ApplicationIdentifier(digits) else {
        unknown.append(digits + value)
        continue
      }
      // Early links left out a GTIN's zeros. After a stem, /2030/01/12345670 is more likely an article.
      let isShortGTIN = ai.number == 1 && segments.isEmpty && [8, 12, 13].contains(value.count)
      pairs.append((ai, isShortGTIN ? value.asGTIN14 : value))
      runs = Self.primaryKeys[ai.number]
    }
    pairs.reverse()
    unknown.reverse()
    let qualifiers = pairs.dropFirst().map(\.0.number)
    // Every key begins with a company prefix of four digits or more.
    guard runs?.contains(where: { $0.filter(qualifiers.contains) == qualifiers }) == true,
      pairs[0].1.prefix(while: \.isDigit).count >= 4
    else { return nil }
    for (name, escaped) in query.queryItems where ApplicationIdentifier.isWellFormed(Scalars(name)) {
      guard let value = escaped.percentDecoded else { return nil }
      if let ai = ApplicationIdentifier(Scalars(name)) {
        pairs.append((ai, value))
      } else {
        unknown.append(Scalars(name) + value)
      }
    }
    self.init(pairs, unknown: unknown, url: url.string, currentYear: currentYear)
  }
}
