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
    // Version 3 drops a fold's space and has \n. Version 2.1 does neither.
    (card("3.0", "NO", " TE:fol", #" ded\nC:\\new"#), ["note": "folded\nC:\\new"]),
    (card("2.1", "NOTE:two", #" words C:\new"#), ["note": #"two words C:\new"#]),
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
    (card("2.1", "FN;CHARSET=X-NONE;QUOTED-PRINTABLE:=E9", "NOTE;BASE64:eA==", "TITLE:x"), ["title": "x"]),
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

  @Test(arguments: ["BEGIN:VCARD\nTEL:555", card("3.0"), "BEGIN:VCARD\nTEL:5\nEND:VEVENT", "BEGIN:here"])
  func cutOrEmptyCardIsPlainText(text: String) { #expect(parse(text) == nil) }
}
