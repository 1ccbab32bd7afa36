import ChannelCodec
import FoundationEssentials

extension ChannelValue {
  /// Parses JSON. Whole numbers become ints, and an object's keys are sorted.
  init(json: String) throws(Failure) {
    guard let parsed = try? JSONDecoder().decode(Parsed.self, from: Data(json.utf8)) else {
      throw Failure("the argument is not valid JSON; write it like '{\"formats\": [\"qr\"]}'")
    }
    self = parsed.value
  }

  /// JSON on one line, with bytes in base64. JSONEncoder would lose the keys' order and let through
  /// characters that a terminal acts on.
  var json: String {
    switch self {
    case .null: "null"
    case .bool(let flag): "\(flag)"
    case .int(let number): "\(number)"
    case .double(let number): number.isFinite ? "\(number)" : "null"
    case .string(let text): Self.quoted(text)
    case .bytes(let bytes): "\"\(Data(bytes).base64EncodedString())\""
    case .list, .int32List, .int64List, .float32List, .float64List:
      "[" + (list ?? []).map(\.json).joined(separator: ", ") + "]"
    case .map(let entries):
      "{"
        + entries.map { "\(Self.quoted($0.key.string ?? $0.key.json)): \($0.value.json)" }.joined(
          separator: ", ") + "}"
    case .custom(let custom): custom.value.json
    }
  }

  private static func quoted(_ text: String) -> String {
    var quoted = "\""
    for scalar in text.unicodeScalars {
      if scalar.isUnsafeToPrint {
        quoted += "\\u" + scalar.hex(digits: 4)
      } else {
        if scalar == "\"" || scalar == "\\" { quoted += "\\" }
        quoted.unicodeScalars.append(scalar)
      }
    }
    return quoted + "\""
  }

  private struct Parsed: Decodable {
    let value: ChannelValue

    init(from decoder: any Decoder) throws {
      let single = try decoder.singleValueContainer()
      if single.decodeNil() {
        value = .null
      } else if let flag = try? single.decode(Bool.self) {
        value = .bool(flag)
      } else if let number = try? single.decode(Int64.self) {
        value = .int(number)
      } else if let number = try? single.decode(Double.self) {
        value = .double(number)
      } else if let text = try? single.decode(String.self) {
        value = .string(text)
      } else if (try? decoder.unkeyedContainer()) != nil {
        value = .list(try single.decode([Parsed].self).map(\.value))
      } else {
        let fields = try single.decode([String: Parsed].self).sorted { $0.key < $1.key }
        value = .map(fields.map { Entry(.string($0.key), $0.value.value) })
      }
    }
  }
}
