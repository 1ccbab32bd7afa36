// swift-format-ignore-file
// Written by generate.py from the release. It is compiled and never run. Do not edit it.
import BridgeClient
import Posix
let type0: any (Swift.Equatable & Swift.Sendable).Type = Barcode.self
let type1: any (Swift.Equatable & Swift.Sendable).Type = Barcode.Part.self
let type6: any (Swift.Equatable & Swift.Sendable).Type = Barcode.Sighting.self
let type25: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.self
let type26: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.CalendarEvent.self
let type37: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.Contact.self
let type38: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.Contact.Address.self
let type48: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.Contact.Entry.self
let type51: any (Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = BarcodeContent.Contact.Kind.self
let type57: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.Contact.Name.self
let type76: any (Swift.CustomStringConvertible & Swift.Equatable & Swift.Hashable & Swift.LosslessStringConvertible & Swift.Sendable).Type = BarcodeContent.Day.self
let type84: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.DriverLicense.self
let type85: any (Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = BarcodeContent.DriverLicense.Sex.self
let type109: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.Email.self
let type115: any (Swift.CustomStringConvertible & Swift.Equatable & Swift.Sendable).Type = BarcodeContent.EventTime.self
let type116: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.EventTime.Zone.self
let type124: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.GS1.self
let type125: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.GS1.Element.self
let type129: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.GS1.Measure.self
let type130: any (Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = BarcodeContent.GS1.Measure.Quantity.self
let type156: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.GeoPoint.self
let type162: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.ISBN.self
let type166: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.Link.self
let type169: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.SMS.self
let type172: any (Swift.Equatable & Swift.Sendable).Type = BarcodeContent.WiFi.self
let type173: any (Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = BarcodeContent.WiFi.Security.self
let type202: any (Swift.Equatable & Swift.Sendable).Type = BarcodeFilter.self
let type203: any (Swift.Equatable & Swift.Sendable).Type = BarcodeFilter.Window.self
let type218: any (Swift.CaseIterable & Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = BarcodeFormat.self
let type242: any (Swift.Sendable).Type = BridgeClient.self
let type243: any (Swift.Sendable & _Concurrency.AsyncIteratorProtocol & _Concurrency.AsyncSequence).Type = BridgeClient.Detections.self
let type261: any (Swift.Equatable & Swift.Sendable).Type = BridgeEvent.self
let type266: any (Swift.Equatable & Swift.Sendable).Type = CameraControl.self
let type267: any (Swift.Equatable & Swift.Sendable).Type = CameraControl.Choice.self
let type270: any (Swift.Equatable & Swift.Sendable).Type = CameraControl.Kind.self
let type282: any (Swift.Equatable & Swift.Sendable).Type = CameraInfo.self
let type283: any (Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = CameraInfo.Facing.self
let type288: any (Swift.Equatable & Swift.Sendable).Type = CameraInfo.Mode.self
let type299: any (Swift.Equatable & Swift.Sendable).Type = CameraOptions.self
let type310: any (Swift.Sendable).Type = Connection.self
let type318: any (Swift.CustomStringConvertible & Swift.Equatable & Swift.Error & Swift.Sendable).Type = ConnectionError.self
let type325: any (Swift.Equatable & Swift.Sendable).Type = DaemonStatus.self
let type326: any (Swift.Equatable & Swift.Sendable).Type = DaemonStatus.Activity.self
let type332: any (Swift.Equatable & Swift.Sendable).Type = DaemonStatus.Camera.self
let type333: any (Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = DaemonStatus.Camera.State.self
let type342: any (Swift.Equatable & Swift.Sendable).Type = DaemonStatus.Latency.self
let type353: any (Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = ErrorCode.self
let type362: any (Swift.Equatable & Swift.Sendable).Type = FrameInfo.self
let alias373: Point.Type = (SIMD2<Float>).self
let type374: any (Swift.Equatable & Swift.Sendable).Type = Quad.self
let type388: any (Swift.Sendable).Type = RingAccess.self
let type392: any (Swift.CustomStringConvertible & Swift.Equatable & Swift.Error & Swift.Sendable).Type = RingError.self
let type403: any (Swift.Sendable).Type = RingWriter.self
let type410: any (Swift.Equatable & Swift.Sendable).Type = ScanOptions.self
let type411: any (Swift.CaseIterable & Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = ScanOptions.Report.self
extension Barcode {
  func useBridgeClientValues() {
    let _: WritableKeyPath<Barcode, String?> = \.addOn
    let _: WritableKeyPath<Barcode, Int> = \.angle
    let _: WritableKeyPath<Barcode, [UInt8]> = \.bytes
    let _: KeyPath<Barcode, BarcodeContent?> = \.content
    let _: WritableKeyPath<Barcode, Quad> = \.corners
    let _: WritableKeyPath<Barcode, BarcodeFormat> = \.format
    let _: KeyPath<Barcode, String?> = \.gtin
    let _: WritableKeyPath<Barcode, Bool> = \.isGS1
    let _: WritableKeyPath<Barcode, Barcode.Part?> = \.part
    let _: WritableKeyPath<Barcode, Barcode.Sighting?> = \.sighting
    let _: WritableKeyPath<Barcode, String> = \.text
  }
  func use0(_ a0: Barcode) -> Bool { self.hasSameValue(as: a0) }
  static func use1(_ a0: BarcodeFormat, _ a1: [UInt8], _ a2: String, _ a3: Quad) -> Barcode { Barcode(format: a0, bytes: a1, text: a2, corners: a3) }
  func use2(_ a0: BarcodeFormat, _ a1: [UInt8]) -> Barcode { self.respelled(as: a0, a1) }
}
extension Barcode.Part {
  func useBridgeClientValues() {
    let _: WritableKeyPath<Barcode.Part, Int> = \.count
    let _: WritableKeyPath<Barcode.Part, Int> = \.index
    let _: WritableKeyPath<Barcode.Part, String> = \.setID
  }
  static func use0(_ a0: Int, _ a1: Int, _ a2: String) -> Barcode.Part { Barcode.Part(index: a0, count: a1, setID: a2) }
}
extension Barcode.Sighting {
  func useBridgeClientValues() {
    let _: WritableKeyPath<Barcode.Sighting, Int> = \.frame
    let _: WritableKeyPath<Barcode.Sighting, Int> = \.timestamp
    let _: WritableKeyPath<Barcode.Sighting, Int> = \.trackingID
  }
  static func use0(_ a0: Int, _ a1: Int, _ a2: Int) -> Barcode.Sighting { Barcode.Sighting(trackingID: a0, frame: a1, timestamp: a2) }
}
extension BarcodeContent {
  func useBridgeClientValues() {
    let _: (BarcodeContent.CalendarEvent) -> BarcodeContent = BarcodeContent.calendarEvent(_:)
    let _: (BarcodeContent.Contact) -> BarcodeContent = BarcodeContent.contact(_:)
    let _: (BarcodeContent.DriverLicense) -> BarcodeContent = BarcodeContent.driverLicense(_:)
    let _: (BarcodeContent.Email) -> BarcodeContent = BarcodeContent.email(_:)
    let _: (BarcodeContent.GeoPoint) -> BarcodeContent = BarcodeContent.geo(_:)
    let _: (BarcodeContent.GS1) -> BarcodeContent = BarcodeContent.gs1(_:)
    let _: (BarcodeContent.ISBN) -> BarcodeContent = BarcodeContent.isbn(_:)
    let _: (String) -> BarcodeContent = BarcodeContent.phone(number:)
    let _: (String) -> BarcodeContent = BarcodeContent.product(gtin:)
    let _: (BarcodeContent.SMS) -> BarcodeContent = BarcodeContent.sms(_:)
    let _: (BarcodeContent.Link) -> BarcodeContent = BarcodeContent.url(_:)
    let _: (BarcodeContent.WiFi) -> BarcodeContent = BarcodeContent.wifi(_:)
    switch self { case .calendarEvent, .contact, .driverLicense, .email, .geo, .gs1, .isbn, .phone, .product, .sms, .url, .wifi: break }
  }
  static func use0(_ a0: String, _ a1: [UInt8], _ a2: BarcodeFormat, _ a3: Bool, _ a4: Int) -> BarcodeContent? { BarcodeContent(text: a0, bytes: a1, format: a2, isGS1: a3, currentYear: a4) }
  static func use0Short(_ a0: String, _ a1: BarcodeFormat) -> BarcodeContent? { BarcodeContent(text: a0, format: a1) }
}
extension BarcodeContent.CalendarEvent {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, String?> = \.description
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, Int?> = \.duration
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, BarcodeContent.EventTime?> = \.end
    let _: KeyPath<BarcodeContent.CalendarEvent, Bool> = \.isAllDay
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, String?> = \.location
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, String?> = \.organizer
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, BarcodeContent.EventTime> = \.start
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, String?> = \.status
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, String?> = \.summary
    let _: WritableKeyPath<BarcodeContent.CalendarEvent, String?> = \.url
  }
}
extension BarcodeContent.Contact {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.Contact, [BarcodeContent.Contact.Address]> = \.addresses
    let _: WritableKeyPath<BarcodeContent.Contact, BarcodeContent.Day?> = \.birthday
    let _: WritableKeyPath<BarcodeContent.Contact, String?> = \.department
    let _: WritableKeyPath<BarcodeContent.Contact, [BarcodeContent.Contact.Entry]> = \.emails
    let _: WritableKeyPath<BarcodeContent.Contact, BarcodeContent.Contact.Name?> = \.name
    let _: WritableKeyPath<BarcodeContent.Contact, String?> = \.nickname
    let _: WritableKeyPath<BarcodeContent.Contact, String?> = \.note
    let _: WritableKeyPath<BarcodeContent.Contact, String?> = \.organization
    let _: WritableKeyPath<BarcodeContent.Contact, [BarcodeContent.Contact.Entry]> = \.phones
    let _: WritableKeyPath<BarcodeContent.Contact, String?> = \.title
    let _: WritableKeyPath<BarcodeContent.Contact, [String]> = \.urls
  }
}
extension BarcodeContent.Contact.Address {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.Contact.Address, String?> = \.city
    let _: WritableKeyPath<BarcodeContent.Contact.Address, String?> = \.country
    let _: WritableKeyPath<BarcodeContent.Contact.Address, String?> = \.extended
    let _: WritableKeyPath<BarcodeContent.Contact.Address, BarcodeContent.Contact.Kind?> = \.kind
    let _: WritableKeyPath<BarcodeContent.Contact.Address, [String]> = \.lines
    let _: WritableKeyPath<BarcodeContent.Contact.Address, String?> = \.poBox
    let _: WritableKeyPath<BarcodeContent.Contact.Address, String?> = \.postalCode
    let _: WritableKeyPath<BarcodeContent.Contact.Address, String?> = \.region
    let _: WritableKeyPath<BarcodeContent.Contact.Address, String?> = \.street
  }
}
extension BarcodeContent.Contact.Entry {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.Contact.Entry, BarcodeContent.Contact.Kind?> = \.kind
    let _: WritableKeyPath<BarcodeContent.Contact.Entry, String> = \.value
  }
}
extension BarcodeContent.Contact.Kind {
  func useBridgeClientValues() {
    let _: BarcodeContent.Contact.Kind = .fax
    let _: BarcodeContent.Contact.Kind = .home
    let _: BarcodeContent.Contact.Kind = .mobile
    let _: BarcodeContent.Contact.Kind = .work
    switch self { case .fax, .home, .mobile, .work: break }
  }
  static func use0(_ a0: String) -> BarcodeContent.Contact.Kind? { BarcodeContent.Contact.Kind(rawValue: a0) }
}
extension BarcodeContent.Contact.Name {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.Contact.Name, String?> = \.first
    let _: WritableKeyPath<BarcodeContent.Contact.Name, String?> = \.formatted
    let _: WritableKeyPath<BarcodeContent.Contact.Name, String?> = \.last
    let _: WritableKeyPath<BarcodeContent.Contact.Name, String?> = \.middle
    let _: WritableKeyPath<BarcodeContent.Contact.Name, String?> = \.prefix
    let _: WritableKeyPath<BarcodeContent.Contact.Name, String?> = \.pronunciation
    let _: WritableKeyPath<BarcodeContent.Contact.Name, String?> = \.suffix
  }
}
extension BarcodeContent.Day {
  func useBridgeClientValues() {
    let _: KeyPath<BarcodeContent.Day, Int> = \.day
    let _: KeyPath<BarcodeContent.Day, String> = \.description
    let _: KeyPath<BarcodeContent.Day, Int> = \.month
    let _: BarcodeContent.Day = BarcodeContent.Day.today
    let _: KeyPath<BarcodeContent.Day, Int> = \.year
  }
  static func use0(_ a0: String) -> BarcodeContent.Day? { BarcodeContent.Day(a0) }
  static func use1(_ a0: Int, _ a1: Int, _ a2: Int) -> BarcodeContent.Day? { BarcodeContent.Day(year: a0, month: a1, day: a2) }
}
extension BarcodeContent.DriverLicense {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.DriverLicense, BarcodeContent.Day?> = \.birthDate
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.city
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.country
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String> = \.documentType
    let _: WritableKeyPath<BarcodeContent.DriverLicense, BarcodeContent.Day?> = \.expiryDate
    let _: WritableKeyPath<BarcodeContent.DriverLicense, [String : String]> = \.fields
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.firstName
    let _: WritableKeyPath<BarcodeContent.DriverLicense, BarcodeContent.Day?> = \.issueDate
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String> = \.issuer
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.lastName
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.middleName
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String> = \.number
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.postalCode
    let _: WritableKeyPath<BarcodeContent.DriverLicense, BarcodeContent.DriverLicense.Sex?> = \.sex
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.state
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.street
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.street2
    let _: WritableKeyPath<BarcodeContent.DriverLicense, String?> = \.suffix
    let _: WritableKeyPath<BarcodeContent.DriverLicense, Int> = \.version
  }
}
extension BarcodeContent.DriverLicense.Sex {
  func useBridgeClientValues() {
    let _: BarcodeContent.DriverLicense.Sex = .female
    let _: BarcodeContent.DriverLicense.Sex = .male
    let _: BarcodeContent.DriverLicense.Sex = .unspecified
    switch self { case .female, .male, .unspecified: break }
  }
  static func use0(_ a0: String) -> BarcodeContent.DriverLicense.Sex? { BarcodeContent.DriverLicense.Sex(rawValue: a0) }
}
extension BarcodeContent.Email {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.Email, [String]> = \.bcc
    let _: WritableKeyPath<BarcodeContent.Email, String?> = \.body
    let _: WritableKeyPath<BarcodeContent.Email, [String]> = \.cc
    let _: WritableKeyPath<BarcodeContent.Email, String?> = \.subject
    let _: WritableKeyPath<BarcodeContent.Email, [String]> = \.to
  }
}
extension BarcodeContent.EventTime {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.EventTime, BarcodeContent.Day> = \.day
    let _: KeyPath<BarcodeContent.EventTime, String> = \.description
    let _: WritableKeyPath<BarcodeContent.EventTime, Int?> = \.secondOfDay
    let _: WritableKeyPath<BarcodeContent.EventTime, BarcodeContent.EventTime.Zone> = \.zone
  }
}
extension BarcodeContent.EventTime.Zone {
  func useBridgeClientValues() {
    let _: BarcodeContent.EventTime.Zone = .local
    let _: (String) -> BarcodeContent.EventTime.Zone = BarcodeContent.EventTime.Zone.named(_:)
    let _: BarcodeContent.EventTime.Zone = .utc
    switch self { case .local, .named, .utc: break }
  }
}
extension BarcodeContent.GS1 {
  func useBridgeClientValues() {
    let _: KeyPath<BarcodeContent.GS1, String?> = \.batch
    let _: KeyPath<BarcodeContent.GS1, BarcodeContent.Day?> = \.bestBefore
    let _: WritableKeyPath<BarcodeContent.GS1, [BarcodeContent.GS1.Element]> = \.elements
    let _: KeyPath<BarcodeContent.GS1, BarcodeContent.Day?> = \.expiry
    let _: KeyPath<BarcodeContent.GS1, String?> = \.gtin
    let _: KeyPath<BarcodeContent.GS1, [BarcodeContent.GS1.Measure]> = \.measures
    let _: KeyPath<BarcodeContent.GS1, BarcodeContent.Day?> = \.productionDate
    let _: KeyPath<BarcodeContent.GS1, String?> = \.serial
    let _: WritableKeyPath<BarcodeContent.GS1, String?> = \.url
  }
  func use0(_ a0: String) -> BarcodeContent.GS1.Element? { self[a0] }
}
extension BarcodeContent.GS1.Element {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.GS1.Element, String> = \.ai
    let _: WritableKeyPath<BarcodeContent.GS1.Element, BarcodeContent.Day?> = \.date
    let _: WritableKeyPath<BarcodeContent.GS1.Element, String> = \.value
  }
}
extension BarcodeContent.GS1.Measure {
  func useBridgeClientValues() {
    let _: KeyPath<BarcodeContent.GS1.Measure, String> = \.ai
    let _: KeyPath<BarcodeContent.GS1.Measure, Bool> = \.isLogistic
    let _: KeyPath<BarcodeContent.GS1.Measure, BarcodeContent.GS1.Measure.Quantity> = \.quantity
    let _: KeyPath<BarcodeContent.GS1.Measure, String> = \.unit
    let _: KeyPath<BarcodeContent.GS1.Measure, Double> = \.value
  }
}
extension BarcodeContent.GS1.Measure.Quantity {
  func useBridgeClientValues() {
    let _: BarcodeContent.GS1.Measure.Quantity = .area
    let _: BarcodeContent.GS1.Measure.Quantity = .grossVolume
    let _: BarcodeContent.GS1.Measure.Quantity = .grossWeight
    let _: BarcodeContent.GS1.Measure.Quantity = .height
    let _: BarcodeContent.GS1.Measure.Quantity = .length
    let _: BarcodeContent.GS1.Measure.Quantity = .netVolume
    let _: BarcodeContent.GS1.Measure.Quantity = .netWeight
    let _: BarcodeContent.GS1.Measure.Quantity = .weightPerArea
    let _: BarcodeContent.GS1.Measure.Quantity = .width
    switch self { case .area, .grossVolume, .grossWeight, .height, .length, .netVolume, .netWeight, .weightPerArea, .width: break }
  }
  static func use0(_ a0: String) -> BarcodeContent.GS1.Measure.Quantity? { BarcodeContent.GS1.Measure.Quantity(rawValue: a0) }
}
extension BarcodeContent.GeoPoint {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.GeoPoint, Double?> = \.altitude
    let _: WritableKeyPath<BarcodeContent.GeoPoint, Double> = \.latitude
    let _: WritableKeyPath<BarcodeContent.GeoPoint, Double> = \.longitude
    let _: WritableKeyPath<BarcodeContent.GeoPoint, String?> = \.query
    let _: WritableKeyPath<BarcodeContent.GeoPoint, Double?> = \.uncertainty
  }
}
extension BarcodeContent.ISBN {
  func useBridgeClientValues() {
    let _: KeyPath<BarcodeContent.ISBN, String> = \.gtin
    let _: WritableKeyPath<BarcodeContent.ISBN, String?> = \.isbn10
    let _: WritableKeyPath<BarcodeContent.ISBN, String> = \.number
  }
}
extension BarcodeContent.Link {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.Link, String?> = \.title
    let _: WritableKeyPath<BarcodeContent.Link, String> = \.url
  }
}
extension BarcodeContent.SMS {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.SMS, String?> = \.message
    let _: WritableKeyPath<BarcodeContent.SMS, [String]> = \.numbers
  }
}
extension BarcodeContent.WiFi {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeContent.WiFi, String?> = \.anonymousIdentity
    let _: WritableKeyPath<BarcodeContent.WiFi, String?> = \.eapMethod
    let _: WritableKeyPath<BarcodeContent.WiFi, String?> = \.identity
    let _: WritableKeyPath<BarcodeContent.WiFi, Bool> = \.isHidden
    let _: WritableKeyPath<BarcodeContent.WiFi, String?> = \.password
    let _: WritableKeyPath<BarcodeContent.WiFi, String?> = \.phase2Method
    let _: WritableKeyPath<BarcodeContent.WiFi, BarcodeContent.WiFi.Security> = \.security
    let _: WritableKeyPath<BarcodeContent.WiFi, String> = \.ssid
  }
}
extension BarcodeContent.WiFi.Security {
  func useBridgeClientValues() {
    let _: BarcodeContent.WiFi.Security = .eap
    let _: BarcodeContent.WiFi.Security = .open
    let _: BarcodeContent.WiFi.Security = .unknown
    let _: BarcodeContent.WiFi.Security = .wep
    let _: BarcodeContent.WiFi.Security = .wpa
    let _: BarcodeContent.WiFi.Security = .wpa3
    switch self { case .eap, .open, .unknown, .wep, .wpa, .wpa3: break }
  }
  static func use0(_ a0: String) -> BarcodeContent.WiFi.Security? { BarcodeContent.WiFi.Security(rawValue: a0) }
}
extension BarcodeFilter {
  func useBridgeClientValues() {
    let _: Int = BarcodeFilter.barcodeLimit
    let _: WritableKeyPath<BarcodeFilter, Set<BarcodeFormat>> = \.formats
    let _: WritableKeyPath<BarcodeFilter, [BarcodeFormat : Set<Int>]> = \.lengths
    let _: WritableKeyPath<BarcodeFilter, Int> = \.maxBarcodes
    let _: KeyPath<BarcodeFilter, Set<BarcodeFormat>> = \.scannedFormats
    let _: WritableKeyPath<BarcodeFilter, BarcodeFilter.Window?> = \.window
  }
  func use0(_ a0: Barcode, _ a1: Int, _ a2: Int) -> Barcode? { self.admit(a0, width: a1, height: a2) }
  func use1(_ a0: [Barcode], _ a1: Int, _ a2: Int) -> [Barcode] { self.apply(to: a0, width: a1, height: a2) }
  static func use2(_ a0: Set<BarcodeFormat>) -> BarcodeFilter { BarcodeFilter(formats: a0) }
  static func use2Short() -> BarcodeFilter { BarcodeFilter() }
}
extension BarcodeFilter.Window {
  func useBridgeClientValues() {
    let _: WritableKeyPath<BarcodeFilter.Window, Double> = \.bottom
    let _: WritableKeyPath<BarcodeFilter.Window, Double> = \.left
    let _: WritableKeyPath<BarcodeFilter.Window, Double> = \.right
    let _: WritableKeyPath<BarcodeFilter.Window, Double> = \.top
  }
  static func use0(_ a0: Double, _ a1: Double, _ a2: Double, _ a3: Double) -> BarcodeFilter.Window { BarcodeFilter.Window(left: a0, top: a1, right: a2, bottom: a3) }
}
extension BarcodeFormat {
  func useBridgeClientValues() {
    let _: BarcodeFormat = .aztec
    let _: BarcodeFormat = .codabar
    let _: BarcodeFormat = .code128
    let _: BarcodeFormat = .code39
    let _: BarcodeFormat = .code39Extended
    let _: BarcodeFormat = .code93
    let _: BarcodeFormat = .dataBar
    let _: BarcodeFormat = .dataBarExpanded
    let _: BarcodeFormat = .dataMatrix
    let _: BarcodeFormat = .ean13
    let _: BarcodeFormat = .ean8
    let _: KeyPath<BarcodeFormat, Bool> = \.isRetail
    let _: BarcodeFormat = .itf
    let _: BarcodeFormat = .maxiCode
    let _: BarcodeFormat = .microQR
    let _: BarcodeFormat = .pdf417
    let _: BarcodeFormat = .qr
    let _: Set<BarcodeFormat> = BarcodeFormat.standard
    let _: BarcodeFormat = .upcA
    let _: BarcodeFormat = .upcE
    let _: [BarcodeFormat] = BarcodeFormat.variableLength
    switch self { case .aztec, .codabar, .code128, .code39, .code39Extended, .code93, .dataBar, .dataBarExpanded, .dataMatrix, .ean13, .ean8, .itf, .maxiCode, .microQR, .pdf417, .qr, .upcA, .upcE: break; default: break }
  }
  static func use0(_ a0: String) -> BarcodeFormat? { BarcodeFormat(name: a0) }
  static func use1(_ a0: String) -> BarcodeFormat? { BarcodeFormat(rawValue: a0) }
}
extension BridgeClient {
  func useBridgeClientValues() {
    let _: KeyPath<BridgeClient, BridgeClient.Detections> = \.detections
  }
  func use0(_ a0: [UInt8], _ a1: Set<BarcodeFormat>) throws -> [Barcode] { try self.analyzeImage(a0, formats: a1) }
  func use0Short(_ a0: [UInt8]) throws -> [Barcode] { try self.analyzeImage(a0) }
  func use1(_ a0: Int) throws -> RingReader { try self.attach(textureID: a0) }
  func use2(_ a0: String, _ a1: ChannelValue, _ a2: String) throws -> ChannelValue { try self.call(a0, a1, on: a2) }
  func use2Short(_ a0: String) throws -> ChannelValue { try self.call(a0) }
  func use3() { self.close() }
  func use4(_ a0: ScanOptions) throws { try self.configure(a0) }
  func use5(_ a0: String?) throws -> [CameraControl] { try self.controls(device: a0) }
  func use5Short() throws -> [CameraControl] { try self.controls() }
  static func use6(_ a0: String?, _ a1: Duration) throws -> BridgeClient { try BridgeClient(socketPath: a0, timeout: a1) }
  static func use6Short() throws -> BridgeClient { try BridgeClient() }
  func use7() throws -> [CameraInfo] { try self.listCameras() }
  func use8(_ a0: Duration?) throws -> BridgeEvent? { try self.nextEvent(timeout: a0) }
  func use8Short() throws -> BridgeEvent? { try self.nextEvent() }
  func use9() throws -> (width: Int, height: Int) { try self.previewSize() }
  func use10(_ a0: [String : ChannelValue], _ a1: String?) throws -> [CameraControl] { try self.setControls(a0, device: a1) }
  func use10Short(_ a0: [String : ChannelValue]) throws -> [CameraControl] { try self.setControls(a0) }
  func use11(_ a0: CameraOptions, _ a1: ScanOptions) throws -> Int { try self.startCamera(a0, scan: a1) }
  func use11Short() throws -> Int { try self.startCamera() }
  func use12() throws -> DaemonStatus { try self.status() }
  func use13() throws { try self.stopCamera() }
}
extension BridgeClient.Detections {
  func use0() -> BridgeClient.Detections { self.makeAsyncIterator() }
  func use1() async throws -> [Barcode]? { try await self.next() }
}
extension BridgeEvent {
  func useBridgeClientValues() {
    let _: ([Barcode]) -> BridgeEvent = BridgeEvent.barcodes(_:)
    let _: BridgeEvent = .cameraBack
    let _: (String) -> BridgeEvent = BridgeEvent.cameraLost(reason:)
    let _: (Int, Int) -> BridgeEvent = BridgeEvent.cameraResized(width:height:)
    switch self { case .barcodes, .cameraBack, .cameraLost, .cameraResized: break }
  }
}
extension CameraControl {
  func useBridgeClientValues() {
    let _: WritableKeyPath<CameraControl, ChannelValue?> = \.defaultValue
    let _: WritableKeyPath<CameraControl, Bool> = \.isInactive
    let _: WritableKeyPath<CameraControl, Bool> = \.isReadOnly
    let _: WritableKeyPath<CameraControl, CameraControl.Kind> = \.kind
    let _: WritableKeyPath<CameraControl, String> = \.label
    let _: WritableKeyPath<CameraControl, String> = \.name
    let _: WritableKeyPath<CameraControl, ChannelValue?> = \.value
  }
}
extension CameraControl.Choice {
  func useBridgeClientValues() {
    let _: WritableKeyPath<CameraControl.Choice, String> = \.label
    let _: WritableKeyPath<CameraControl.Choice, Int> = \.value
  }
}
extension CameraControl.Kind {
  func useBridgeClientValues() {
    let _: CameraControl.Kind = .bool
    let _: CameraControl.Kind = .button
    let _: (ClosedRange<Int>, Int) -> CameraControl.Kind = CameraControl.Kind.int(_:step:)
    let _: ([CameraControl.Choice]) -> CameraControl.Kind = CameraControl.Kind.menu(_:)
    switch self { case .bool, .button, .int, .menu: break }
  }
}
extension CameraInfo {
  func useBridgeClientValues() {
    let _: WritableKeyPath<CameraInfo, CameraInfo.Facing> = \.facing
    let _: WritableKeyPath<CameraInfo, String> = \.id
    let _: WritableKeyPath<CameraInfo, [CameraInfo.Mode]> = \.modes
    let _: WritableKeyPath<CameraInfo, String> = \.name
    let _: WritableKeyPath<CameraInfo, String> = \.path
    let _: WritableKeyPath<CameraInfo, String?> = \.problem
  }
}
extension CameraInfo.Facing {
  func useBridgeClientValues() {
    let _: CameraInfo.Facing = .back
    let _: CameraInfo.Facing = .external
    let _: CameraInfo.Facing = .front
    switch self { case .back, .external, .front: break }
  }
  static func use0(_ a0: String) -> CameraInfo.Facing? { CameraInfo.Facing(rawValue: a0) }
}
extension CameraInfo.Mode {
  func useBridgeClientValues() {
    let _: WritableKeyPath<CameraInfo.Mode, String> = \.format
    let _: WritableKeyPath<CameraInfo.Mode, Double?> = \.framesPerSecond
    let _: WritableKeyPath<CameraInfo.Mode, Int> = \.height
    let _: WritableKeyPath<CameraInfo.Mode, Int> = \.width
  }
}
extension CameraOptions {
  func useBridgeClientValues() {
    let _: WritableKeyPath<CameraOptions, String?> = \.device
    let _: WritableKeyPath<CameraOptions, Double?> = \.framesPerSecond
    let _: WritableKeyPath<CameraOptions, Int?> = \.height
    let _: WritableKeyPath<CameraOptions, Bool> = \.isMirrored
    let _: WritableKeyPath<CameraOptions, Int> = \.rotation
    let _: WritableKeyPath<CameraOptions, Int?> = \.width
  }
  static func use0() -> CameraOptions { CameraOptions() }
}
extension Channel {
  func useBridgeClientValues() {
    let _: String = Channel.scan
    let _: String = Channel.texture
  }
}
extension Connection {
  func useBridgeClientValues() {
    let _: Int = Connection.maxUnreadMessages
  }
  func use0() { self.close() }
  static func use1(_ a0: UnixSocket) -> Connection { Connection(a0) }
  static func use2(_ a0: String) throws -> Connection { try Connection(path: a0) }
  func use3(_ a0: Instant?) throws -> MethodCall? { try self.nextMessage(until: a0) }
  func use4(_ a0: MethodCall, _ a1: String, _ a2: [Descriptor], _ a3: Instant?) throws -> MethodResponse { try self.send(a0, on: a1, descriptors: a2, until: a3) }
  func use4Short(_ a0: MethodCall, _ a1: String, _ a2: Instant?) throws -> MethodResponse { try self.send(a0, on: a1, until: a2) }
  func use5() -> [Descriptor] { self.takeDescriptors() }
}
extension ConnectionError {
  func useBridgeClientValues() {
    let _: KeyPath<ConnectionError, String> = \.description
    let _: ConnectionError = .disconnected
    let _: (String) -> ConnectionError = ConnectionError.noDaemon(path:)
    let _: (String) -> ConnectionError = ConnectionError.notImplemented(method:)
    let _: ConnectionError = .timedOut
    let _: (String) -> ConnectionError = ConnectionError.unexpectedReply(_:)
    switch self { case .disconnected, .noDaemon, .notImplemented, .timedOut, .unexpectedReply: break }
  }
}
extension DaemonStatus {
  func useBridgeClientValues() {
    let _: WritableKeyPath<DaemonStatus, DaemonStatus.Activity> = \.activity
    let _: WritableKeyPath<DaemonStatus, Int> = \.bufferedBytes
    let _: WritableKeyPath<DaemonStatus, [DaemonStatus.Camera]> = \.cameras
    let _: WritableKeyPath<DaemonStatus, Int> = \.clients
    let _: WritableKeyPath<DaemonStatus, Int> = \.processID
    let _: WritableKeyPath<DaemonStatus, Duration> = \.uptime
    let _: WritableKeyPath<DaemonStatus, [String : String]> = \.versions
  }
}
extension DaemonStatus.Activity {
  func useBridgeClientValues() {
    let _: WritableKeyPath<DaemonStatus.Activity, Int> = \.framesCaptured
    let _: WritableKeyPath<DaemonStatus.Activity, Int> = \.framesDropped
    let _: WritableKeyPath<DaemonStatus.Activity, Int> = \.framesScanned
    let _: WritableKeyPath<DaemonStatus.Activity, DaemonStatus.Latency?> = \.scanLatency
    let _: WritableKeyPath<DaemonStatus.Activity, Int> = \.workerRestarts
  }
}
extension DaemonStatus.Camera {
  func useBridgeClientValues() {
    let _: WritableKeyPath<DaemonStatus.Camera, DaemonStatus.Activity> = \.activity
    let _: WritableKeyPath<DaemonStatus.Camera, Int> = \.clients
    let _: WritableKeyPath<DaemonStatus.Camera, String> = \.path
    let _: WritableKeyPath<DaemonStatus.Camera, DaemonStatus.Camera.State?> = \.state
  }
}
extension DaemonStatus.Camera.State {
  func useBridgeClientValues() {
    let _: DaemonStatus.Camera.State = .lost
    let _: DaemonStatus.Camera.State = .running
    let _: DaemonStatus.Camera.State = .starting
    switch self { case .lost, .running, .starting: break }
  }
  static func use0(_ a0: String) -> DaemonStatus.Camera.State? { DaemonStatus.Camera.State(rawValue: a0) }
}
extension DaemonStatus.Latency {
  func useBridgeClientValues() {
    let _: WritableKeyPath<DaemonStatus.Latency, Duration> = \.max
    let _: WritableKeyPath<DaemonStatus.Latency, Duration> = \.median
    let _: WritableKeyPath<DaemonStatus.Latency, Duration> = \.p95
  }
}
extension ErrorCode {
  func useBridgeClientValues() {
    let _: ErrorCode = .badArguments
    let _: ErrorCode = .badImage
    let _: ErrorCode = .cameraBusy
    let _: ErrorCode = .cameraError
    let _: ErrorCode = .limitExceeded
    let _: ErrorCode = .noCamera
    let _: ErrorCode = .permissionDenied
    switch self { case .badArguments, .badImage, .cameraBusy, .cameraError, .limitExceeded, .noCamera, .permissionDenied: break }
  }
  static func use0(_ a0: String) -> ErrorCode? { ErrorCode(rawValue: a0) }
}
extension FrameInfo {
  func useBridgeClientValues() {
    let _: WritableKeyPath<FrameInfo, Int> = \.height
    let _: WritableKeyPath<FrameInfo, UInt64> = \.number
    let _: WritableKeyPath<FrameInfo, Instant> = \.timestamp
    let _: WritableKeyPath<FrameInfo, Int> = \.width
  }
  static func use0(_ a0: UInt64, _ a1: Instant, _ a2: Int, _ a3: Int) -> FrameInfo { FrameInfo(number: a0, timestamp: a1, width: a2, height: a3) }
}
extension GTIN {
  static func use0(_ a0: some BidirectionalCollection<UInt8>) -> UInt8 { self.checkDigit(for: a0) }
  static func use1(_ a0: [UInt8]) -> [UInt8] { self.expanding(upcE: a0) }
}
extension MethodError {
  static func use0(_ a0: ErrorCode, _ a1: String) -> MethodError { MethodError(a0, a1) }
}
extension MethodResponse {
  func use0(_ a0: String) throws -> ChannelValue { try self.result(of: a0) }
}
extension Quad {
  func useBridgeClientValues() {
    let _: KeyPath<Quad, Point> = \.across
    let _: KeyPath<Quad, Int> = \.angle
    let _: WritableKeyPath<Quad, Point> = \.bottomLeft
    let _: WritableKeyPath<Quad, Point> = \.bottomRight
    let _: KeyPath<Quad, Point> = \.centre
    let _: KeyPath<Quad, Point> = \.down
    let _: KeyPath<Quad, Bool> = \.isMirrored
    let _: KeyPath<Quad, [Point]> = \.points
    let _: WritableKeyPath<Quad, Point> = \.topLeft
    let _: WritableKeyPath<Quad, Point> = \.topRight
  }
  func use0(_ a0: Point) -> Bool { self.contains(a0) }
  static func use1(_ a0: Point, _ a1: Point, _ a2: Point, _ a3: Point) -> Quad { Quad(a0, a1, a2, a3) }
  func use2(_ a0: (Point) -> Point) -> Quad { self.map(a0) }
}
extension RingAccess {
  func useBridgeClientValues() {
    let _: Int = RingAccess.descriptorCount
    let _: KeyPath<RingAccess, [Descriptor]> = \.descriptors
  }
  static func use0(_ a0: [Descriptor]) throws(RingError) -> RingAccess { try RingAccess(descriptors: a0) }
}
extension RingError {
  func useBridgeClientValues() {
    let _: RingError = .closed
    let _: KeyPath<RingError, String> = \.description
    let _: (String) -> RingError = RingError.malformed(_:)
    let _: (SystemError) -> RingError = RingError.system(_:)
    let _: RingError = .tooManyReaders
    switch self { case .closed, .malformed, .system, .tooManyReaders: break }
  }
}
extension RingReader {
  static func use0(_ a0: RingAccess) throws(RingError) -> RingReader { try RingReader(a0) }
  func use1(_ a0: Duration) throws(RingError) -> Bool { try self.waitForFrame(timeout: a0) }
  func use2(_ a0: Instant?) throws(RingError) -> Bool { try self.waitForFrame(until: a0) }
  func use3<Result, Failure>(_ a0: (FrameInfo, UnsafeBufferPointer<UInt8>) throws(Failure) -> Result) throws(Failure) -> Result? where Failure : Error { try self.withLatestFrame(a0) }
}
extension RingWriter {
  func useBridgeClientValues() {
    let _: Int = RingWriter.maxReaders
  }
  func use0() throws(RingError) -> RingAccess { try self.addReader() }
  func use1(_ a0: Int, _ a1: Int) -> Bool { self.fits(width: a0, height: a1) }
  static func use2(_ a0: Int, _ a1: Int, _ a2: Int) throws(SystemError) -> RingWriter { try RingWriter(width: a0, height: a1, bytesPerPixel: a2) }
  func use3() -> Bool { self.withdrawIfUnread() }
  func use4<Failure>(_ a0: FrameInfo, _ a1: (UnsafeMutablePointer<UInt8>) throws(Failure) -> Void) throws(Failure) where Failure : Error { try self.write(a0, a1) }
}
extension ScanOptions {
  func useBridgeClientValues() {
    let _: WritableKeyPath<ScanOptions, BarcodeFilter> = \.filter
    let _: WritableKeyPath<ScanOptions, Int> = \.forgetAfterMilliseconds
    let _: WritableKeyPath<ScanOptions, ScanOptions.Report> = \.report
    let _: WritableKeyPath<ScanOptions, Bool> = \.stopsAfterFirst
  }
  static func use0(_ a0: Set<BarcodeFormat>, _ a1: ScanOptions.Report) -> ScanOptions { ScanOptions(formats: a0, report: a1) }
  static func use0Short() -> ScanOptions { ScanOptions() }
}
extension ScanOptions.Report {
  func useBridgeClientValues() {
    let _: ScanOptions.Report = .continuous
    let _: ScanOptions.Report = .once
    switch self { case .continuous, .once: break }
  }
  static func use0(_ a0: String) -> ScanOptions.Report? { ScanOptions.Report(rawValue: a0) }
}
extension SocketPath {
  static func use0(_ a0: [String : String]) throws(SystemError) -> String { try self.standard(environment: a0) }
  static func use0Short() throws(SystemError) -> String { try self.standard() }
}
