import BridgeClient
import TestSupport
import Testing

struct PropertyTests {
  /// Every format's delimiters and escapes, with scalars that merge with a neighbour into one character.
  private static let alphabet: [Unicode.Scalar] = Array(
    "\\;:,\"%=&?+#/ nN3B\né表\u{301}\u{200d}😀".unicodeScalars)

  private func text(_ random: inout SeededGenerator) -> String {
    let inner = (0..<Int.random(in: 0...24, using: &random)).compactMap { _ in
      Self.alphabet.randomElement(using: &random)
    }
    // Cards trim their values, so the ends are never blank.
    let ends = (0..<2).compactMap { _ in Self.alphabet.filter { $0 > " " }.randomElement(using: &random) }
    return String(String.UnicodeScalarView([ends[0]] + inner + [ends[1]]))
  }

  private func backslashed(_ text: String, _ specials: String) -> String {
    text.unicodeScalars.map {
      specials.unicodeScalars.contains($0) ? ($0 == "\n" ? "\\n" : "\\\($0)") : "\($0)"
    }.joined()
  }

  private func hex(_ text: String, _ marker: String) -> [String] {
    text.utf8.map { marker + ($0 < 16 ? "0" : "") + String($0, radix: 16, uppercase: true) }
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func escapedTextComesBackExactly(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    for _ in 0..<150 {
      let value = text(&random)
      let (tagged, percent) = (backslashed(value, #"\;,:""#), hex(value, "%").joined())
      let folded = backslashed(value, "\\;,\n").unicodeScalars
        .map { "\($0)" + (Int.random(in: 0..<4, using: &random) == 0 ? "\r\n " : "") }.joined()
      let quoted = hex(backslashed(value, "\\"), "=").joined(
        separator: Bool.random(using: &random) ? "=\r\n" : "")
      let payloads = [
        ("WIFI:S:\(tagged);P:x;;", "ssid"), ("WIFI:T:WPA;S:x;P:\(tagged);;", "password"),
        ("WIFI:T:WPA;R:1;S:x;P:\(percent);;", "password"), ("MECARD:NOTE:\(tagged);TEL:1;;", "note"),
        ("MATMSG:BODY:\(tagged);;", "body"), ("MEBKM:TITLE:\(tagged);URL:x;;", "title"),
        ("mailto:?subject=\(percent)&body=x", "subject"), ("sms:1?body=\(percent)", "message"),
        ("SMSTO:1:\(value)", "message"), ("geo:1,2?q=\(percent)", "query"),
        ("BEGIN:VCARD\r\nVERSION:3.0\r\nORG:\(folded);x\r\nEND:VCARD", "organization"),
        ("BEGIN:VCARD\r\nVERSION:2.1\r\nORG;QUOTED-PRINTABLE:\(quoted);x\r\nEND:VCARD", "organization"),
        ("BEGIN:VEVENT\r\nSUMMARY:\(folded)\r\nDTSTART:20300101\r\nEND:VEVENT", "summary"),
      ]
      for (payload, key) in payloads {
        #expect(
          parse(payload)?.wire[key]?.string.map { Array($0.utf8) } == Array(value.utf8),
          "\(payload.debugDescription)")
      }
    }
  }

  @Test func damagedPayloadsReachAClientUnchanged() {
    let samples =
      ShortFormTests.links + ShortFormTests.networks + ShortFormTests.emails + ShortFormTests.messages
      + ShortFormTests.places + ContactTests.cards + CalendarEventTests.events
    var (random, parsed) = (SeededGenerator(seed: 7), 0)
    for sample in samples {
      for _ in 0..<100 {
        var scalars = Array(sample.text.unicodeScalars)
        let start = Int.random(in: 0..<scalars.count, using: &random)
        let end = min(scalars.count, start + Int.random(in: 0...4, using: &random))
        scalars.replaceSubrange(start..<end, with: Self.alphabet.shuffled(using: &random).prefix(start % 3))
        guard let content = parse(String(String.UnicodeScalarView(scalars))) else { continue }
        parsed += 1
        #expect(BarcodeContent(wire: content.wire) == content)
        #expect(content.wire.entries?.contains { $0.value == "" } == false)
      }
    }
    #expect(parsed > samples.count * 20)
  }

  static let longPayloads: [LongPayload] = [
    LongPayload("BEGIN:VCARD\nNOTE:x", repeating: "\n y", "\nEND:VCARD", type: "contact"),
    LongPayload("BEGIN:VCARD\nNOTE:x", repeating: "\ny", "\nEND:VCARD", type: "contact"),
    LongPayload("BEGIN:VCARD\nNOTE;QUOTED-PRINTABLE:", repeating: "=41=\n", "x\nEND:VCARD", type: "contact"),
    LongPayload(
      "BEGIN:VCARD\nADR\(String(repeating: ";a", count: 50_000)):", repeating: "x;", "\nEND:VCARD",
      type: "contact"),
    LongPayload("MECARD:", repeating: "TEL:1;", ";", type: "contact"),
    LongPayload("mailto:?", repeating: "to=a@b&", type: "email"),
    LongPayload("sms:", repeating: "1,", type: "sms"),
    LongPayload("https://example.com/01/09506000134352", repeating: "/10/A", type: "url"),
    LongPayload("@\nANSI 6360000101DL00000000DL", repeating: "DAQ1\n", type: "driverLicense"),
  ]

  /// Each takes about a second at most, and would take many minutes in quadratic time.
  @Test(.timeLimit(.minutes(1)), arguments: longPayloads)
  func longPayloadIsParsedInLinearTime(payload: LongPayload) {
    #expect(parse(payload.text)?.wire["type"]?.string == payload.type)
  }

  struct LongPayload: CustomTestStringConvertible {
    let text: String
    let type: String

    init(_ start: String, repeating middle: String, _ end: String = "", type: String) {
      text = start + String(repeating: middle, count: 100_000) + end
      self.type = type
    }

    var testDescription: String { String(text.prefix(32)).debugDescription }
  }
}
