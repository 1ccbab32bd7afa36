extension BarcodeContent {
  /// A place on Earth.
  public struct GeoPoint: Equatable, Sendable {
    /// In degrees of WGS 84.
    public var latitude, longitude: Double
    /// In metres.
    public var altitude, uncertainty: Double?
    /// A label or a search.
    public var query: String?

    package init(latitude: Double, longitude: Double) {
      (self.latitude, self.longitude) = (latitude, longitude)
    }
  }
}

extension BarcodeContent.GeoPoint {
  /// What follows `geo:`, by RFC 5870 and with Android's `?q=`.
  init?(uri text: Scalars) {
    let (path, items) = text.halves(at: "?")
    let (coordinates, parameters) = path.halves(at: ";")
    // Android's queries are form-encoded.
    let search = items.queryItems.first { $0.name == "Q" }
      .flatMap { Scalars($0.value.map { $0 == "+" ? " " : $0 }).percentDecoded }
    self.init(coordinates: coordinates)
    if latitude == 0, longitude == 0, items.queryItems.contains(where: { $0.name == "Q" }) {
      // Here 0,0 is a filler. The place is in the query, either as `1,2(label)` or in words.
      guard let place = Self(coordinates: search?.halves(at: "(").head ?? []) else { return nil }
      self = place
    }
    query = search?.nonEmpty
    for (name, value) in parameters.split(separator: ";").map({ $0.trimmed.halves(at: "=") }) {
      if name.keyword == "CRS", value.keyword != "WGS84" { return nil }
      if name.keyword == "U", value.first != "-" { uncertainty = Self.decimal(value) }
    }
  }

  private init?(coordinates: Scalars) {
    let parts = coordinates.split(separator: ",", omittingEmptySubsequences: false)
    let numbers = parts.compactMap(Self.decimal)
    guard numbers.count == parts.count, (2...3).contains(numbers.count), abs(numbers[0]) <= 90,
      abs(numbers[1]) <= 180
    else { return nil }
    self.init(latitude: numbers[0], longitude: numbers[1])
    altitude = numbers.dropFirst(2).first
  }

  /// `Double.init` alone would also take exponents, hexadecimal and "nan".
  private static func decimal(_ text: Scalars) -> Double? {
    guard text.trimmed.allSatisfy({ $0.isDigit || $0.isOne(of: "+-.") }) else { return nil }
    return Double(text.trimmed.string).flatMap { $0.isFinite ? $0 : nil }
  }
}
