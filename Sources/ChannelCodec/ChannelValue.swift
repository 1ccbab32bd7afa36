/// A value that Flutter's `StandardMessageCodec` can carry.
///
/// Literals build values, and subscripts with typed accessors read them:
///
///     let options: ChannelValue = ["width": 1280, "formats": ["QR_CODE"]]
///     options["formats"]?[0]?.string  // "QR_CODE"
public enum ChannelValue: Equatable, Sendable {
  case null
  case bool(Bool)
  /// Travels as 32 bits when it fits, as Dart sends it.
  case int(Int64)
  case double(Double)
  case string(String)
  /// Dart's `Uint8List`.
  case bytes([UInt8])
  case int32List([Int32])
  case int64List([Int64])
  case float32List([Float])
  case float64List([Double])
  case list([ChannelValue])
  /// Entries in wire order, which equality respects. A key may be any value.
  case map([Entry])
  /// A value under one of the tags that Flutter leaves to extensions.
  indirect case custom(CustomValue)

  /// One key of a map with its value.
  public struct Entry: Equatable, Sendable {
    /// Any value can be a key.
    public var key: ChannelValue
    /// What the key maps to.
    public var value: ChannelValue

    /// Pairs a key with its value.
    public init(_ key: ChannelValue, _ value: ChannelValue) {
      self.key = key
      self.value = value
    }
  }
}

// MARK: Building

extension ChannelValue {
  /// An int, which is written in 4 bytes if it fits and else in 8.
  public init(_ value: Int) { self = .int(Int64(value)) }

  /// A map with string keys that leaves out each entry whose value is absent.
  public static func record(_ fields: KeyValuePairs<String, ChannelValue?>) -> ChannelValue {
    .map(fields.compactMap { key, value in value.map { Entry(.string(key), $0) } })
  }
}

// There is no nil literal: it would make `nil` ambiguous wherever a value is optional.
extension ChannelValue: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
  ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  public init(booleanLiteral value: Bool) { self = .bool(value) }
  public init(integerLiteral value: Int64) { self = .int(value) }
  public init(floatLiteral value: Double) { self = .double(value) }
  public init(stringLiteral value: String) { self = .string(value) }
  public init(arrayLiteral elements: ChannelValue...) { self = .list(elements) }
  public init(dictionaryLiteral elements: (ChannelValue, ChannelValue)...) {
    self = .map(elements.map { Entry($0, $1) })
  }
}

// MARK: Reading

extension ChannelValue {
  /// The flag, or nil for another type.
  public var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  /// The int, or nil for another type. A whole double is not an int.
  public var int: Int? { if case .int(let value) = self { Int(exactly: value) } else { nil } }
  /// The text, or nil for another type.
  public var string: String? { if case .string(let value) = self { value } else { nil } }
  /// The contents of a Uint8List, or nil for another type.
  public var bytes: [UInt8]? { if case .bytes(let value) = self { value } else { nil } }
  /// A map's pairs in wire order, or nil for another type.
  public var entries: [Entry]? { if case .map(let value) = self { value } else { nil } }

  /// A double, or an int widened to one.
  public var double: Double? {
    switch self {
    case .double(let value): value
    case .int(let value): Double(value)
    default: nil
    }
  }

  /// The elements of a list, or of a typed list of numbers other than bytes.
  public var list: [ChannelValue]? {
    switch self {
    case .list(let values): values
    case .int32List(let values): values.map { .int(Int64($0)) }
    case .int64List(let values): values.map { .int($0) }
    case .float32List(let values): values.map { .double(Double($0)) }
    case .float64List(let values): values.map { .double($0) }
    default: nil
    }
  }

  /// How many elements ``list`` would give, without converting a typed list.
  public var count: Int? {
    switch self {
    case .list(let values): values.count
    case .int32List(let values): values.count
    case .int64List(let values): values.count
    case .float32List(let values): values.count
    case .float64List(let values): values.count
    default: nil
    }
  }

  /// A map's value for a string key. Of repeated keys the last wins, as in Dart.
  public subscript(key: String) -> ChannelValue? {
    entries?.last { $0.key.string == key }?.value
  }

  /// A list's element, or nil when out of range.
  public subscript(index: Int) -> ChannelValue? {
    list.flatMap { $0.indices.contains(index) ? $0[index] : nil }
  }

  /// The Dart name of this value's type, for error messages.
  public var typeName: String {
    switch self {
    case .null: "null"
    case .bool: "bool"
    case .int: "int"
    case .double: "double"
    case .string: "String"
    case .bytes: "Uint8List"
    case .int32List: "Int32List"
    case .int64List: "Int64List"
    case .float32List: "Float32List"
    case .float64List: "Float64List"
    case .list: "List"
    case .map: "Map"
    case .custom(let custom): "extension \(custom.tag)"
    }
  }
}
