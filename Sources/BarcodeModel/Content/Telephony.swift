extension BarcodeContent {
  /// A text message to send.
  public struct SMS: Equatable, Sendable {
    /// Empty if the code gives only a message.
    public var numbers: [String]
    public var message: String?

    package init(numbers: [String], message: String?) { (self.numbers, self.message) = (numbers, message) }
  }
}

extension BarcodeContent.SMS {
  /// What follows `sms:` or `smsto:`. Writers use both `numbers?body=escaped` and `numbers:verbatim`
  /// under either scheme, and `&body=` or `;body=` for iOS.
  init?(uri text: Scalars) {
    var rest = text.after("//") ?? text
    var recipients = rest.take { !$0.isOne(of: ":?&;") }
    if rest.first == ";", rest.after(";BODY=") == nil { recipients += rest.take { !$0.isOne(of: ":?&") } }
    self.init(numbers: [], message: nil)
    if rest.popFirst() == ":" {
      message = rest.nonEmpty
    } else if let body = rest.queryItems.first(where: { $0.name == "BODY" }) {
      guard let decoded = body.value.percentDecoded else { return nil }
      message = decoded.nonEmpty
    }
    // After a semicolon comes another number, or a parameter such as `via=`.
    for recipient in recipients.split(whereSeparator: { $0.isOne(of: ",;") }) where !recipient.contains("=") {
      guard let number = PhoneNumber.parse(uri: recipient) else { return nil }
      numbers.append(number)
    }
    if numbers.isEmpty, message == nil { return nil }
  }
}

/// Telephone numbers in URIs.
enum PhoneNumber {
  /// What follows `tel:`. Letters may spell digits or pauses, but words after a number make it prose.
  static func parse(uri text: Scalars) -> String? {
    guard let number = (text.after("//") ?? text).percentDecoded?.trimmed else { return nil }
    let (dialled, parameters) = number.halves(at: ";")
    guard dialled.first?.isLetter == false, dialled.contains(where: \.isDigit),
      dialled.allSatisfy({ $0.isAlphanumeric || $0.isOne(of: "+-.()/*#, ") }),
      !(dialled.contains(" ") && dialled.contains(where: \.isLetter)), parameters.allSatisfy(\.isVisible)
    else { return nil }
    return number.string
  }
}
