import BridgeClient
import Testing

struct ContactTests {
  private static func card(_ version: String, _ lines: String...) -> String {
    (["BEGIN:VCARD", "VERSION:\(version)"] + lines + ["END:VCARD"]).joined(separator: "\r\n")
  }

  static let cards: [Case] = [
    (
      card(
        "3.0", "N:Sample;Sam;Q;Dr.;Jr.", #"ORG:Example\; Sons;Sales"#, "TITLE:Chief", "NICKNAME:S",
        "BDAY:1990-02-28"),
      [
        "name": [
          "formatted": "Dr. Sam Q Sample Jr.", "prefix": "Dr.", "first": "Sam", "middle": "Q",
          "last": "Sample",
          "suffix": "Jr.",
        ], "organization": "Example; Sons", "department": "Sales", "title": "Chief", "nickname": "S",
        "birthday": "1990-02-28",
      ]
    ),
    (
      card("3.0", "item1.TEL;type=WORK;type=CELL:1", "tel;TYPE=work,fax:2", "TEL;HOME:3", "TEL:4", "TEL:"),
      [
        "phones": [
          ["number": "1", "kind": "mobile"], ["number": "2", "kind": "fax"], ["number": "3", "kind": "home"],
          ["number": "4"],
        ]
      ]
    ),
    (
      card(
        "4.0", #"TEL;VALUE=uri;TYPE="voice,work":tel:+1-555-0100"#, "EMAIL;TYPE=home:s@example.com",
        #"URL:https\://example.com/a;b"#, "BDAY:--0415"),
      [
        "phones": [["number": "+1-555-0100", "kind": "work"]],
        "emails": [["address": "s@example.com", "kind": "home"]], "urls": ["https://example.com/a;b"],
      ]
    ),
    (
      card(
        "4.0", #"ADR;LABEL="a:b;c";TYPE=work:Box 1;Flat 2;3 Sample St\nRear;Town;ST;12345;Land"#, "ADR:;;;;;;"
      ),
      [
        "addresses": [
          [
            "lines": ["Box 1", "Flat 2", "3 Sample St", "Rear", "Town", "ST", "12345", "Land"],
            "kind": "work",
            "poBox": "Box 1", "extended": "Flat 2", "street": "3 Sample St\nRear", "city": "Town",
            "region": "ST",
            "postalCode": "12345", "country": "Land",
          ]
        ]
      ]
    ),
    (card("3.0", "ADR:3 Sample St", "Town"), ["addresses": [["lines": ["3 Sample St", "Town"]]]]),
    (card("2.1", "EMAIL;IM:chat:s@example.com", "TITLE:x"), ["title": "x"]),
    (card("3.0", "N:Sam Sample"), ["name": ["formatted": "Sam Sample"]]),
    // Version 3 drops a fold's space, and version 2.1 keeps it.
    (card("3.0", "NO", " TE:fol", #" ded\nC:\\new"#), ["note": "folded\nC:\\new"]),
    (card("2.1", "NOTE:two", #" words\nC:\\new\Nc:\temp"#), ["note": "two words\nC:\\new\nc:\\temp"]),
    (card("2.1", #"NOTE;QUOTED-PRINTABLE:see=0AC:\new"#), ["note": "see\nC:\\new"]),
    (card("2.1", #"ADR:3 Sample St\nTown"#), ["addresses": [["lines": ["3 Sample St", "Town"]]]]),
    (card("3.0", #"NOTE:say \"when\""#), ["note": #"say "when""#]),
    // Line ends that were converted twice.
    (card("3.0", "TITLE:Ch", "", " ief"), ["title": "Chief"]),
    (card("2.1", "TITLE;QUOTED-PRINTABLE:Ch=\r", "ief\r"), ["title": "Chief"]),
    (
      card("2.1", "N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=", "=BCster;A=3Bb", "TITLE:a=41="),
      ["name": ["formatted": "A;b Müster", "first": "A;b", "last": "Müster"], "title": "a=41="]
    ),
    (card("2.1", "NOTE;QUOTED-PRINTABLE:caf=E9=0D=0A=", "TEL:1="), ["note": "café\r\nTEL:1="]),
    (card("2.1", "FN;CHARSET=windows-1251;QUOTED-PRINTABLE:=C8=EC=FF"), ["name": ["formatted": "Имя"]]),
    (card("2.1", "FN;CHARSET=windows-1255;QUOTED-PRINTABLE:=F9=ED"), ["name": ["formatted": "שם"]]),
    // The second byte of 表 is a backslash.
    (
      card("2.1", "ORG;CHARSET=SHIFT_JIS;QUOTED-PRINTABLE:=95=5C;x", "SOUND;X-IRMC-N:ミホン;タロウ;;;"),
      ["organization": "表", "department": "x", "name": ["pronunciation": "ミホン タロウ"]]
    ),
    (card("2.1", "NOTE;BASE64:eA==", "TITLE:x"), ["title": "x"]),
    (card("2.1", "AGENT:", card("2.1", "TEL:9"), "TITLE:x") + "\n" + card("3.0", "TEL:8"), ["title": "x"]),
    (
      "begin:vcard\nfn:\u{301}S\rbday;X-APPLE-OMIT-YEAR=1604:1604-01-02\nend:vcard\n",
      ["name": ["formatted": "\u{301}S"]]
    ),
    (
      #"MECARD:N:Sample,Sam;SOUND:ミホン,サム;TEL:1;TEL:2;EMAIL:s@example.com;BDAY:19900228;NOTE:a\;b;URL:http://example.com;;"#,
      [
        "name": ["formatted": "Sam Sample", "first": "Sam", "last": "Sample", "pronunciation": "ミホン サム"],
        "phones": [["number": "1"], ["number": "2"]], "emails": [["address": "s@example.com"]],
        "birthday": "1990-02-28", "note": "a;b", "urls": ["http://example.com"],
      ]
    ),
    (
      #"MECARD:N:Example\, Inc.;ADR:,,3 Sample St,Town,,12345,;ADR:Town, 12345;BDAY:19900230;;"#,
      [
        "name": ["formatted": "Example, Inc."],
        "addresses": [
          [
            "lines": ["3 Sample St", "Town", "12345"], "street": "3 Sample St", "city": "Town",
            "postalCode": "12345",
          ],
          ["lines": ["Town", "12345"]],
        ],
      ]
    ),
  ]

  @Test(arguments: cards) func cardGivesItsFields(sample: Case) throws {
    try expect(
      parse(sample.text), is: "contact",
      sample.content.withEmptyLists("phones", "emails", "addresses", "urls"))
  }

  @Test func charsetAppliesOnlyToBytesThatWereNotDecoded() {
    let text = Self.card("2.1", "TITLE;CHARSET=WINDOWS-1251:Èìÿ")
    let latin1 = text.unicodeScalars.map { UInt8($0.value) }
    #expect(BarcodeContent(text: text, bytes: latin1, format: .qr)?.wire["title"] == "Имя")
    #expect(parse(text)?.wire["title"] == "Èìÿ")
  }

  /// Each scalar of a line is one byte of the payload.
  private func contact(inBytes lines: String...) -> ChannelValue? {
    let bytes = Self.card("2.1", lines.joined(separator: "\r\n")).unicodeScalars.map { UInt8($0.value) }
    return parse(bytes: bytes)?.wire
  }

  @Test(arguments: [
    "CHARSET=UTF-8:Bj\u{f6}rk;Ren\u{e9}", "CHARSET=us-ascii:Bj\u{f6}rk;Ren\u{e9}",
    "CHARSET=ANSI:Bj\u{f6}rk;Ren\u{e9}", "CHARSET=:Bj\u{f6}rk;Ren\u{e9}",
    "CHARSET=SHIFT_JIS:Bj\u{f6}rk;Ren\u{e9}",
    "CHARSET=ISO-8859-1:Bj\u{c3}\u{b6}rk;Ren\u{c3}\u{a9}",
    "CHARSET=UTF-8;QUOTED-PRINTABLE:Bj=F6rk;Ren=E9", "CHARSET=UTF-8;QUOTED-PRINTABLE:Bj\u{f6}rk;Ren=E9",
    "CHARSET=SHIFT_JIS;QUOTED-PRINTABLE:Bj=F6rk;Ren=E9",
    "CHARSET=X-NONE;QUOTED-PRINTABLE:Bj=C3=B6rk;Ren=C3=A9",
    "CHARSET=US-ASCII;QUOTED-PRINTABLE:Bj=C3=B6rk;Ren=C3=A9",
  ])
  func wrongCharsetIsIgnored(name: String) {
    #expect(contact(inBytes: "N;" + name)?["name"]?["formatted"] == "René Björk")
  }

  @Test(arguments: ["CHARSET=CP1125;QUOTED-PRINTABLE:Dr =86=E3=AA", "CHARSET=CP1125:Dr \u{86}\u{e3}\u{aa}"])
  func unknownCharsetIsNotReadAsAnother(title: String) {
    #expect(contact(inBytes: "TITLE;" + title)?["title"] == "Dr \u{fffd}")
  }

  @Test func rightCharsetCountsBesideAWrongOne() {
    let card = contact(inBytes: "FN;CHARSET=UTF-8:Ren\u{e9}", "TITLE;CHARSET=KOI8-R:\u{fb}\u{c5}\u{c6}")
    #expect(card?["name"]?["formatted"] == "René" && card?["title"] == "Шеф")
  }

  @Test func charsetCoversEscapedAndBareBytesAlike() {
    #expect(contact(inBytes: "TITLE;CHARSET=KOI8-R;QUOTED-PRINTABLE:=FB\u{c5}=C6")?["title"] == "Шеф")
  }

  @Test func secondByteOfACharacterEscapesNothing() {
    let card = contact(inBytes: "ORG;CHARSET=SHIFT_JIS:\u{95}\\;x")
    #expect(card?["organization"] == "表" && card?["department"] == "x")
  }

  @Test(arguments: ["2.1", "3.0", "4.0"], ["\r\n ", "\n\t", "\r\r\n "])
  func foldInsideACharacterIsUndone(version: String, fold: String) throws {
    let start = Array("\u{feff}BEGIN:VCARD\r\nVERSION:\(version)\r\nTITLE:Bäcker\r\nFN:".utf8)
    for name in ["é", "語", "😀"] {
      for cut in 1..<name.utf8.count {
        var bytes = start + name.utf8 + "\r\nEND:VCARD".utf8
        bytes.insert(contentsOf: fold.utf8, at: start.count + cut)
        let card = try #require(parse(bytes: bytes)?.wire)
        #expect(card["name"]?["formatted"]?.string == name && card["title"] == "Bäcker")
      }
    }
  }

  @Test func softBreakInsideABareCharacterIsUndone() {
    #expect(contact(inBytes: "TITLE;QUOTED-PRINTABLE:B\u{c3}=", "\u{a4}cker")?["title"] == "Bäcker")
  }

  @Test func foldBeforeALatin1SignIsAnOrdinaryFold() {
    #expect(contact(inBytes: "NOTE:Ren\u{e9}", " \u{a9} 2030")?["note"] == "René © 2030")
  }

  @Test(arguments: ["BEGIN:VCARD\nTEL:555", card("3.0"), "BEGIN:VCARD\nTEL:5\nEND:VEVENT", "BEGIN:here"])
  func cutOrEmptyCardIsPlainText(text: String) { #expect(parse(text) == nil) }
}
