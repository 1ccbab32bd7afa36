import BridgeClient
import Testing

/// A payload with the map that docs/content.md promises for it.
typealias Case = (text: String, content: ChannelValue)

/// Fixed, so that two-digit years mean the same whenever the tests run.
let testYear: Int = 2030

func parse(_ text: String, format: BarcodeFormat = .qr, isGS1: Bool = false) -> BarcodeContent? {
  BarcodeContent(text: text, bytes: Array(text.utf8), format: format, isGS1: isGS1, currentYear: testYear)
}

/// As the scanner reads a payload that names no character set: UTF-8, or else Latin-1.
func parse(bytes: [UInt8]) -> BarcodeContent? {
  let text =
    String(validating: bytes, as: UTF8.self) ?? String(decoding: bytes.map(UInt16.init), as: UTF16.self)
  return BarcodeContent(text: text, bytes: bytes, format: .qr, currentYear: testYear)
}

/// Checks the whole map, in any order of keys, and that a client reads the same value back from it.
func expect(
  _ content: BarcodeContent?, is type: String, _ fields: ChannelValue,
  sourceLocation: SourceLocation = #_sourceLocation
) throws {
  let content = try #require(content, sourceLocation: sourceLocation)
  let expected = ChannelValue.map([.init("type", .string(type))] + (fields.entries ?? []))
  #expect(content.wire.sortingKeys == expected.sortingKeys, sourceLocation: sourceLocation)
  #expect(BarcodeContent(wire: content.wire) == content, sourceLocation: sourceLocation)
}

extension ChannelValue {
  var sortingKeys: ChannelValue {
    switch self {
    case .list(let items): .list(items.map(\.sortingKeys))
    case .map(let entries):
      .map(
        entries.map { Entry($0.key, $0.value.sortingKeys) }.sorted {
          $0.key.string ?? "" < $1.key.string ?? ""
        })
    default: self
    }
  }

  /// This map, with an empty list under each of `keys` that it lacks.
  func withEmptyLists(_ keys: String...) -> ChannelValue {
    .map((entries ?? []) + keys.filter { self[$0] == nil }.map { Entry(.string($0), []) })
  }
}
