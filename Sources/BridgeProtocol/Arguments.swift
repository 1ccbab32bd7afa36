/// A call's map of options, checked as it is read. Each refusal names the key and what is allowed.
package struct Arguments {
  private let map: ChannelValue

  /// Null stands for an empty map.
  package init(_ value: ChannelValue, keys: [String]) throws(MethodError) {
    map = value == .null ? .map([]) : value
    guard let entries = map.entries else {
      throw MethodError(.badArguments, "the argument must be null or a Map, not \(Self.quote(value))")
    }
    for entry in entries where !keys.contains(entry.key.string ?? "") {
      throw MethodError(
        .badArguments,
        "unknown option \(Self.quote(entry.key)); the options are \(keys.joined(separator: ", "))")
    }
  }

  package func has(_ key: String) -> Bool { map[key] != nil }

  /// Nil when the key is absent or null.
  package func value<T>(_ key: String, _ allowed: String, _ parse: (ChannelValue) -> T?) throws(MethodError)
    -> T?
  {
    guard let value = map[key], value != .null else { return nil }
    guard let parsed = parse(value) else {
      throw MethodError(.badArguments, "\(key) must be \(allowed), not \(Self.quote(value))")
    }
    return parsed
  }

  func integer(_ key: String, in range: ClosedRange<Int>) throws(MethodError) -> Int? {
    try value(key, "an int from \(range.lowerBound) to \(range.upperBound)") {
      $0.int.flatMap { range ~= $0 ? $0 : nil }
    }
  }

  package func number(_ key: String, in range: ClosedRange<Double>) throws(MethodError) -> Double? {
    try value(key, "a number from \(Int(range.lowerBound)) to \(Int(range.upperBound))") {
      $0.double.flatMap { range ~= $0 ? $0 : nil }
    }
  }

  /// A width or a height in pixels.
  package func side(_ key: String) throws(MethodError) -> Int? { try integer(key, in: 1...16384) }

  func flag(_ key: String) throws(MethodError) -> Bool? { try value(key, "true or false", \.bool) }

  /// A value as an error message shows it, which is short however large the value is.
  package static func quote(_ value: ChannelValue) -> String {
    let longest = 40
    return switch value {
    case .null: "null"
    case .bool(let flag): "\(flag)"
    case .int(let number): "\(number)"
    case .double(let number): "\(number)"
    case .string(let text):
      "\"" + String(String.UnicodeScalarView(text.unicodeScalars.prefix(longest))) + "\""
    case .list(let items) where items.count <= 5 && items.allSatisfy({ $0.double != nil }):
      "[" + items.map(quote).joined(separator: ", ") + "]"
    default: "this \(value.typeName)"
    }
  }
}

extension ChannelValue {
  /// A string no longer than a path can be, so that keeping it while a device answers costs little.
  package var name: String? { string.flatMap { $0.utf8.count <= 4096 ? $0 : nil } }
}
