/// An AI that GS1 has assigned, with the layout of its value.
struct ApplicationIdentifier {
  let digits: Scalars
  let number: Int
  private let parts: [ValuePart]

  init?(_ digits: Scalars) {
    // Only two-digit AIs begin with 0, so a number stands for one AI.
    guard let number = digits.number, digits.count == max(2, String(number).utf8.count),
      let parts = Self.layout(of: number)
    else { return nil }
    (self.digits, self.number, self.parts) = (digits, number, parts)
  }

  /// The length, with its AI, of the element that begins this text, if no separator need follow it. GS1 has
  /// closed this list, so that a reader can pass over an AI that is newer than itself. Other AIs need a separator
  /// even when their length is fixed.
  static func predefinedLength(ofElement text: Scalars) -> Int? {
    switch text.prefix(2).number ?? -1 {
    case 0: 20
    case 1...3, 41: 16
    case 4: 18
    case 11...19: 8
    case 20: 4
    case 31...36: 10
    default: nil
    }
  }

  /// Whether an AI and its value, given together, keep the rules that hold for all of them.
  static func mayBeAssignedLater(element: Scalars) -> Bool {
    if let length = predefinedLength(ofElement: element) {
      return element.count == length && element.isDigits
    }
    return element.prefix(2).isDigits && element.count > 2 && ValuePart.isText(element)
  }

  /// Whether this has the form of an AI, assigned or not.
  static func isWellFormed(_ digits: Scalars) -> Bool { digits.isDigits && (2...4).contains(digits.count) }

  /// Nil if the value breaks the layout.
  func element(_ value: Scalars, currentYear: Int) -> BarcodeContent.GS1.Element? {
    var rest = value
    for part in parts where !(part.isOptional && rest.isEmpty) {
      guard part.accepts(rest.take(part.lengths.upperBound), currentYear: currentYear) else { return nil }
    }
    guard rest.isEmpty else { return nil }
    let date = parts.first.flatMap { $0.date(value.prefix($0.lengths.upperBound), currentYear: currentYear) }
    return .init(ai: digits.string, value: value.string, date: date)
  }

  /// The AIs of the GS1 General Specifications. Tests/System/GS1 holds them to a published table.
  private static func layout(of ai: Int) -> [ValuePart]? {
    switch ai {
    // Keys.
    case 0, 8017, 8018: [.checked(18)]
    case 1...3: [.checked(14)]
    case 253: [.checked(13), .text(17).optional]
    case 255: [.checked(13), .digits(upTo: 12).optional]
    case 402: [.checked(17)]
    case 410...417: [.checked(13)]
    case 8003: [.character(of: "0"), .checked(13), .text(16).optional]
    case 8006, 8026: [.checked(14), .digits(4)]
    case 8010: [.partNumber]
    case 8013, 8014: [ValuePart(.modelNumber, 3...25)]

    // Dates and times.
    case 11...13, 15...17: [.dateOrMonth]
    case 4324, 4325: [.dateOrMonth, .digits(4)]
    case 4326, 7006: [.date]
    case 7003: [.date, .digits(4)]
    case 7007: [.date, .date.optional]
    case 7011: [.date, .digits(4).optional]
    case 7250: [.longDate]
    case 7251: [.longDate, .digits(4)]
    case 8008: [.date, .digits(2), .digits(2).optional, .digits(2).optional]

    // Measures and money, whose last digit counts the decimals.
    case 3100...3699: ai % 10 <= 5 && BarcodeContent.GS1.Measure.meanings[ai / 10] != nil ? [.digits(6)] : nil
    case 3900...3909, 3920...3929: [.digits(upTo: 15)]
    case 3910...3919, 3930...3939: [.digits(3), .digits(upTo: 15)]
    case 3940...3943: [.digits(4)]
    case 3950...3955: [.digits(6)]

    // Other numbers.
    case 4321...4323: [.character(of: "01")]
    case 7252: [.digits(1)]
    case 20, 7241: [.digits(2)]
    case 422, 424, 426: [.digits(3)]
    case 8111: [.digits(4)]
    case 8005: [.digits(6)]
    case 7001: [.digits(13)]
    case 8001: [.digits(14)]
    case 8040, 8041: [.digits(15)]
    case 4309: [.digits(20)]
    case 8042: [.digits(32)]
    case 7004: [.digits(upTo: 4)]
    case 242: [.digits(upTo: 6)]
    case 30, 37: [.digits(upTo: 8)]
    case 8019: [.digits(upTo: 10)]
    case 8011: [.digits(upTo: 12)]
    case 8043: [ValuePart(.digits, 18...20)]
    case 423, 425: [.digits(3)] + repeatElement(.digits(3).optional, count: 4)

    // Mixed.
    case 421: [.digits(3), .text(9)]
    case 4307, 4317: [.country]
    case 4330...4333: [.digits(6), .character(of: "-").optional]
    case 7030...7039: [.digits(3), .text(27)]
    case 7040: [.digits(1), ValuePart(.text, 3...3)]
    case 7230...7239: [ValuePart(.text, 3...30)]
    case 7258: [.digits(1), .character(of: "/"), .digits(1)]
    case 8030: [.signature]

    // Text.
    case 7010: [.text(2)]
    case 427, 7008: [.text(3)]
    case 7041: [.text(4)]
    case 7009, 7255: [.text(10)]
    case 7005: [.text(12)]
    case 10, 21, 22, 243, 254, 420, 710...717, 4318, 7020...7022, 7240, 8002, 8012: [.text(20)]
    case 7242, 8020: [.text(25)]
    case 235: [.text(28)]
    case 90, 240, 241, 250, 251, 400, 401, 403, 4308, 4319, 7002, 7023, 8004: [.text(30)]
    case 8007: [.text(34)]
    case 4300, 4301, 4310, 4311, 4320: [.text(35)]
    case 7253, 7254, 7259: [.text(40)]
    case 8009: [.text(50)]
    case 4302...4306, 4312...4316, 7257, 8110, 8112, 8200: [.text(70)]
    case 91...99, 7256: [.text(90)]
    default: nil
    }
  }
}
