import BridgeClient
import Testing

/// The formats that fit on one line.
struct ShortFormTests {
  static let links: [Case] = [
    ("https://example.com/a%20b?c=d#e", ["url": "https://example.com/a%20b?c=d#e"]),
    ("HTTP://EXAMPLE.COM", ["url": "HTTP://EXAMPLE.COM"]),
    ("\u{feff} https://例え.example/ \r\n", ["url": "https://例え.example/"]),
    (#"MEBKM:TITLE:A\;B;URL:http\://example.com/;;"#, ["url": "http://example.com/", "title": "A;B"]),
    ("URLTO:Menu:https://example.com", ["url": "https://example.com", "title": "Menu"]),
    ("URLTO::example.com", ["url": "example.com"]),
    ("URLTO:https://example.com", ["url": "https://example.com"]),
    ("urlto:example.com:8080/m", ["url": "example.com:8080/m"]),
  ]

  @Test(arguments: links) func link(sample: Case) throws {
    try expect(parse(sample.text), is: "url", sample.content)
  }

  static let networks: [Case] = [
    ("WIFI:T:WPA;S:Lab;P:pass ;;", ["ssid": "Lab", "security": "wpa", "password": "pass ", "hidden": false]),
    (
      "wifi:s:Lab;t:wep;p:12345;h:TRUE",
      ["ssid": "Lab", "security": "wep", "password": "12345", "hidden": true]
    ),
    ("WIFI:S:Lab;T:nopass;P:stale;;", ["ssid": "Lab", "security": "open", "hidden": false]),
    ("WIFI:S:Lab;T:;P:;;\n", ["ssid": "Lab", "security": "open", "hidden": false]),
    ("WIFI:S:Lab;P:x;;", ["ssid": "Lab", "security": "unknown", "password": "x", "hidden": false]),
    (
      #"WIFI:S:\"a\;P\:b\";T:WPA/WPA2;P:c\d\\;;"#,
      ["ssid": #""a;P:b""#, "security": "wpa", "password": #"c\d\"#, "hidden": false]
    ),
    (
      #"WIFI:S:"CAFE";T:SAE;P:"a"b";;"#,
      ["ssid": "CAFE", "security": "wpa3", "password": #""a"b""#, "hidden": false]
    ),
    (
      "WIFI:T:WPA;R:1;S:a%3Bb;P:5%;;", ["ssid": "a;b", "security": "wpa3", "password": "5%", "hidden": false]
    ),
    ("WIFI:T:WPA;S:a%3Bb;I:id;;", ["ssid": "a%3Bb", "security": "wpa", "hidden": false]),
    (
      "WIFI:S:\u{301}a;T:WPA;P:\u{301};;",
      ["ssid": "\u{301}a", "security": "wpa", "password": "\u{301}", "hidden": false]
    ),
    (
      "WIFI:T:WPA2-EAP;S:Campus;E:TTLS;PH2:PAP;A:anon;I:sample;P:x;H:true;;",
      [
        "ssid": "Campus", "security": "eap", "password": "x", "hidden": true, "eapMethod": "TTLS",
        "phase2Method": "PAP", "identity": "sample", "anonymousIdentity": "anon",
      ]
    ),
    (
      "WIFI:T:WPA2-EAP;S:Campus;H:MSCHAPV2;;",
      ["ssid": "Campus", "security": "eap", "hidden": false, "phase2Method": "MSCHAPV2"]
    ),
  ]

  @Test(arguments: networks) func network(sample: Case) throws {
    try expect(parse(sample.text), is: "wifi", sample.content)
  }

  static let emails: [Case] = [
    ("sample+tag@example.com", ["to": ["sample+tag@example.com"]]),
    (
      "MAILTO:a@example.com,b@example.com?CC=c@example.com&bcc=d@example.com&to=e@example.com",
      [
        "to": ["a@example.com", "b@example.com", "e@example.com"], "cc": ["c@example.com"],
        "bcc": ["d@example.com"],
      ]
    ),
    ("mailto:?subject=1+1%3D2%26&body=caf%C3%A9%0D%0A100%", ["subject": "1+1=2&", "body": "café\r\n100%"]),
    ("mailto:%22a,b%22@example.com", ["to": [#""a,b"@example.com"#]]),
    ("mailto:Sam%20Sample%20%3Cs@example.com%3E", ["to": ["s@example.com"]]),
    (
      #"MATMSG:TO:a@example.com;SUB:Re\: x;BODY:a\;b;;"#,
      ["to": ["a@example.com"], "subject": "Re: x", "body": "a;b"]
    ),
    ("SMTP:a@example.com:Hi:At 9:30", ["to": ["a@example.com"], "subject": "Hi", "body": "At 9:30"]),
  ]

  @Test(arguments: emails) func email(sample: Case) throws {
    try expect(parse(sample.text), is: "email", sample.content.withEmptyLists("to", "cc", "bcc"))
  }

  @Test(arguments: [
    ("tel:+1-555-0100;ext=12", "+1-555-0100;ext=12"), ("TEL: (555) 010 0100", "(555) 010 0100"),
    ("tel:*100%23", "*100#"), ("tel:1-800-EXAMPLE", "1-800-EXAMPLE"),
  ])
  func phone(text: String, number: String) throws {
    try expect(parse(text), is: "phone", ["number": .string(number)])
  }

  static let messages: [Case] = [
    (
      "sms:+15550100,+15550101?body=a%20b+c:d",
      ["numbers": ["+15550100", "+15550101"], "message": "a b+c:d"]
    ),
    ("SMSTO:5550100:At 9:30? 5%25 & more", ["numbers": ["5550100"], "message": "At 9:30? 5%25 & more"]),
    ("sms:5550100&body=Hi", ["numbers": ["5550100"], "message": "Hi"]),
    ("sms:5550100;body=Hi", ["numbers": ["5550100"], "message": "Hi"]),
    ("mms:5550100;via=999?subject=x", ["numbers": ["5550100"]]),
    ("sms:?&body=Hi", ["numbers": [], "message": "Hi"]),
  ]

  @Test(arguments: messages) func message(sample: Case) throws {
    try expect(parse(sample.text), is: "sms", sample.content)
  }

  static let places: [Case] = [
    ("geo:1,-2", ["latitude": 1.0, "longitude": -2.0]),
    ("geo:0,0", ["latitude": 0.0, "longitude": 0.0]),
    (
      "GEO:-90,180,-3.5;crs=wgs84;u=40",
      ["latitude": -90.0, "longitude": 180.0, "altitude": -3.5, "uncertainty": 40.0]
    ),
    ("geo:48.2,16.37?z=3&q=Old+Town%2B", ["latitude": 48.2, "longitude": 16.37, "query": "Old Town+"]),
    ("geo:0,0?q=1.5,2.5(Gate)", ["latitude": 1.5, "longitude": 2.5, "query": "1.5,2.5(Gate)"]),
  ]

  @Test(arguments: places) func place(sample: Case) throws {
    try expect(parse(sample.text), is: "geo", sample.content)
  }

  @Test(arguments: [
    ("4006381333931", BarcodeFormat.ean13, "04006381333931"), ("036000291452", .upcA, "00036000291452"),
    ("96385074", .ean8, "00000096385074"), ("04252614", .upcE, "00042100005264"),
    ("9790260000438", .ean13, "09790260000438"),
  ])
  func product(text: String, format: BarcodeFormat, gtin: String) throws {
    try expect(parse(text, format: format), is: "product", ["gtin": .string(gtin)])
  }

  static let books: [Case] = [
    ("9780306406157", ["gtin": "09780306406157", "isbn": "9780306406157", "isbn10": "0306406152"]),
    ("9780804429573", ["gtin": "09780804429573", "isbn": "9780804429573", "isbn10": "080442957X"]),
    ("9791090636071", ["gtin": "09791090636071", "isbn": "9791090636071"]),
  ]

  @Test(arguments: books) func book(sample: Case) throws {
    try expect(parse(sample.text, format: .ean13), is: "isbn", sample.content)
  }

  @Test(arguments: ["4006381333932", "400638133393", "40063813339x1", ""])
  func brokenRetailNumberIsPlainText(text: String) { #expect(parse(text, format: .ean13) == nil) }

  @Test(arguments: [
    "", "hello", "Note: hello", "9780306406157", "@sample", "a@b", "pkg@1.2.3", "write to a@example.com",
    "http://", "http:example.com", "https://example.com is down", "https://example.com\nline two",
    "javascript:alert(1)", "MEBKM:TITLE:x;;", "URLTO:", "WIFI:T:WPA;P:x;;", "WIFI: ask at the desk",
    "WIFI:S:Lab;P:cut;short;;", "WIFI:S:a;S:b;;", "mailto:", "mailto:nobody", "mailto:a@example.com?body=%E9",
    "mailto:a@example.com&subject=x", "smtp://user@example.com", "MATMSG:;;", "tel:", "Tel: none",
    "Tel: 555 0100 Fax 555 0101", "sms:", "SMS: reply with STOP", "geo:91,0", "geo:0,181", "geo:1",
    "geo:1,2,",
    "geo:nan,1", "geo:1e1,1", "geo:1,2;crs=moon", "geo:0,0?q=1+Sample+Street", "MECARD:;;",
  ])
  func staysPlainText(text: String) { #expect(parse(text) == nil) }
}
