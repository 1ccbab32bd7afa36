import BarcodeModel

/// A value that a decoder gave, with the reasons to believe it.
struct Read {
  enum Evidence {
    /// Reed-Solomon decoding that a random block all but never passes.
    case errorCorrection
    /// The lines that agree on the least-seen character, and those that read another in its place.
    case dataBar(support: Int, rivals: Int)
    case redrawing(BarEvidence)
  }

  var barcode: Barcode
  let evidence: Evidence
  var outline: SymbolOutline?
}

/// A symbol that may be reported. Only ``Verifier`` can make one.
struct VerifiedSymbol {
  private(set) var barcode: Barcode
  private(set) var outline: SymbolOutline?

  fileprivate init(_ read: Read) {
    barcode = read.barcode
    outline = read.outline
  }

  var corners: Quad {
    get { barcode.corners }
    set { barcode.corners = newValue }
  }

  mutating func attach(addOn: VerifiedSymbol) { barcode.addOn = addOn.barcode.text }

  /// With its corners moved from a patch into the picture.
  func placed(by axes: Axes) -> VerifiedSymbol {
    var placed = self
    let moved = corners.map { axes[$0] }
    placed.corners = moved
    placed.outline?.corners = moved
    return placed
  }
}

/// The one place that decides what may be reported. Not reading is always better than reading another value.
struct Verifier {
  /// DataBar has only a checksum, so each character needs this many lines more than twice its rivals'.
  private static let leastDataBarSupport: Int = 2

  private let request: ScanRequest
  /// What an earlier frame verified in this place.
  private let expected: Barcode?

  init(_ request: ScanRequest, expected: Barcode?) {
    self.request = request
    self.expected = expected
  }

  func verify(_ read: Read) throws(Miss) -> VerifiedSymbol {
    let verified = try weigh(read)
    let barcode = read.barcode
    if case .redrawing(let evidence) = read.evidence, !isExpected(barcode) {
      try evidence.weighSecondOpinion()
    }
    let isTooShort =
      barcode.format == .itf && barcode.bytes.count <= BarcodeFilter.shortITFLength && !request.allowsShortITF
    guard request.formats.has(barcode.format), !isTooShort else { throw Miss(.notAskedFor) }
    return verified
  }

  func verify(corrected barcode: Barcode, outline: SymbolOutline? = nil) throws(Miss) -> VerifiedSymbol {
    try verify(Read(barcode: barcode, evidence: .errorCorrection, outline: outline))
  }

  /// An add-on has no format of its own to be asked for, and ZBar does not read it.
  func verify(addOn read: Read) throws(Miss) -> VerifiedSymbol { try weigh(read) }

  /// The add-on, from what several lines beside a symbol gave. Where another symbol lies above or below, a line
  /// may stray into that one's add-on, and so all must agree.
  static func addOn(readAs lines: some Sequence<VerifiedSymbol?>, isStacked: Bool) -> VerifiedSymbol? {
    var found: VerifiedSymbol?
    for addOn in lines {
      if !isStacked, addOn != nil { return addOn }
      if isStacked, addOn == nil || (found != nil && found?.barcode != addOn?.barcode) { return nil }
      found = addOn
    }
    return found
  }

  private func isExpected(_ barcode: Barcode) -> Bool { expected?.hasSameValue(as: barcode) ?? false }

  private func weigh(_ read: Read) throws(Miss) -> VerifiedSymbol {
    guard !read.barcode.bytes.isEmpty else { throw Miss(.payload) }
    let isExpected = isExpected(read.barcode)
    switch read.evidence {
    case .errorCorrection:
      break
    case .dataBar(let support, let rivals):
      guard support - 2 * rivals >= Self.leastDataBarSupport || isExpected else { throw Miss(.unconfirmed) }
    case .redrawing(let evidence):
      try evidence.weighFit()
      guard !isExpected else { break }
      let isLongest = read.barcode.format == .itf && read.barcode.bytes.count == request.longestITF
      try evidence.weighSurroundings(isLongestAskedFor: isLongest)
    }
    return VerifiedSymbol(read)
  }
}
