extension BarcodeContent {
  /// How to join a wireless network.
  public struct WiFi: Equatable, Sendable {
    /// The raw value is the name on the wire.
    public enum Security: String, Sendable {
      case open, wep
      /// WPA or WPA2 with a password. The network may offer WPA3 too.
      case wpa
      /// WPA3 only.
      case wpa3
      /// Any enterprise network.
      case eap
      case unknown
    }

    public var ssid: String
    public var security: Security
    /// Nil for an open network.
    public var password: String?
    public var isHidden: Bool = false
    /// An enterprise network's settings, as written.
    public var eapMethod, phase2Method, identity, anonymousIdentity: String?

    package init(ssid: String, security: Security) { (self.ssid, self.security) = (ssid, security) }
  }
}

extension BarcodeContent.WiFi {
  /// What follows `WIFI:`.
  init?(fields text: Scalars) {
    guard let fields = TaggedFields(text), ["S", "P", "T"].allSatisfy({ fields.escaped($0).count <= 1 })
    else { return nil }
    // The Wi-Fi Alliance's form has percent escapes, and only its own tags tell it from the older one.
    let hasPercentEscapes = (fields["R"] != nil || fields["K"] != nil) && !text.contains("\\")
    func value(_ tag: String) -> String? {
      guard let escaped = fields.escaped(tag).first else { return nil }
      return (hasPercentEscapes ? escaped.percentDecoded : nil)?.nonEmpty
        ?? TaggedFields.unescape(Self.unquoted(escaped)).nonEmpty
    }
    guard let ssid = value("S") else { return nil }
    self.init(ssid: ssid, security: Self.security(of: fields, hasPassword: value("P") != nil))
    password = security == .open ? nil : value("P")
    let hidden = fields["H"]?.trimmed.keyword ?? "FALSE"
    isHidden = ["TRUE", "1", "YES"].contains(hidden)
    guard security == .eap else { return }
    (eapMethod, identity, anonymousIdentity) = (value("E"), value("I"), value("A"))
    // Before PH2, writers put the phase 2 method under H.
    phase2Method = value("PH2") ?? (isHidden || ["FALSE", "0", "NO"].contains(hidden) ? nil : value("H"))
  }

  /// Quotation marks that are not escaped say that a value is not hexadecimal, and are no part of it.
  private static func unquoted(_ value: Scalars) -> Scalars {
    let parts = value.splitUnescaped(at: "\"")
    return parts.count == 3 && parts[0].isEmpty && parts[2].isEmpty ? parts[1] : value
  }

  private static func security(of fields: TaggedFields, hasPassword: Bool) -> Security {
    let type = fields["T"]?.trimmed ?? []
    let words = Set(type.split { !$0.isAlphanumeric }.map(\.keyword))
    if fields["E"] != nil || !words.isDisjoint(with: ["EAP", "ENTERPRISE"]) { return .eap }
    if !words.isDisjoint(with: ["WPA", "WPA2"]) {
      // Bit 0 of the hexadecimal "transition disable" field rules out WPA2.
      return (fields["R"]?.last?.hexValue ?? 0) & 1 == 1 ? .wpa3 : .wpa
    }
    if !words.isDisjoint(with: ["WPA3", "SAE"]) { return .wpa3 }
    switch type.keyword {
    case "WEP": return .wep
    case "NOPASS", "NONE", "OPEN": return .open
    case "": return hasPassword ? .unknown : .open
    default: return .unknown
    }
  }
}
