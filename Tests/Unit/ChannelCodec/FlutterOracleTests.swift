import ChannelCodec
import Posix
import TestSupport
import Testing

/// Compares with the codec inside the real Flutter engine, through `Tests/System/Flutter/codec_oracle.py`.
@Suite(
  .enabled(
    if: CurrentProcess.environment["FLUTTER_CODEC_ORACLE"] != nil,
    "It needs Flutter's engine, so `make test-flutter` runs it"))
struct FlutterOracleTests {
  private let messages = StandardMessageCodec()
  private let methods = StandardMethodCodec()

  private let values: [ChannelValue] = {
    var random = SeededGenerator(seed: 2024)
    let integers: [Int64] = [.min, -(1 << 31) - 1, -(1 << 31), (1 << 31) - 1, 1 << 31, .max]
    let sized = [0, 253, 254, 65535, 65536].map { ChannelValue.string(String(repeating: "x", count: $0)) }
    return integers.map(ChannelValue.int) + sized + (0..<300).map { _ in random.value() }
  }()

  /// Flutter's bytes for each request, or nil where it refuses.
  private func ask(_ requests: [String]) throws -> [[UInt8]?] {
    let oracle = try #require(CurrentProcess.environment["FLUTTER_CODEC_ORACLE"])
    let output = try Program.output(of: [oracle], input: Array(requests.joined(separator: "\n").utf8))
    let answers = output.split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
    try #require(answers.count == requests.count)
    return answers.map { $0 == "refused" ? nil : [UInt8](hex: $0) }
  }

  @Test func messagesMatchByteForByte() throws {
    for (value, bytes) in zip(values, try ask(values.map { "message \($0.spelled)" })) {
      try #require(messages.encode(value) == bytes)
      try #require(try bytes.map(messages.decode) == value)
    }
  }

  @Test func callsMatchAtEveryAlignment() throws {
    let calls = values.enumerated().map { MethodCall(String(repeating: "m", count: $0 % 8 + 1), $1) }
    for (call, bytes) in zip(calls, try ask(calls.map { "call \($0.method) \($0.arguments.spelled)" })) {
      try #require(methods.encode(call) == bytes)
      try #require(try bytes.map(methods.decodeCall) == call)
    }
  }

  @Test func responsesMatchByteForByte() throws {
    let cases: [(request: String, response: MethodResponse)] = values.suffix(150).flatMap {
      [
        ("success \($0.spelled)", .success($0)),
        ("error code - \($0.spelled)", .error(MethodError(code: "code", details: $0))),
        ("error c é \($0.spelled)", .error(MethodError(code: "c", message: "é", details: $0))),
      ]
    }
    for ((_, response), bytes) in zip(cases, try ask(cases.map(\.request))) {
      try #require(methods.encode(response) == bytes)
      try #require(try bytes.map(methods.decodeResponse) == response)
    }
  }

  @Test func flutterReadsAndRefusesTheSameMessages() throws {
    let whole = values.suffix(150).map(messages.encode)
    let inputs = whole + whole.map { $0 + [0] } + whole.filter { $0.count > 1 }.map { Array($0.dropLast()) }
    for (input, bytes) in zip(inputs, try ask(inputs.map { "echo \($0.hex)" })) {
      try #require((try? messages.decode(input)).map(messages.encode) == bytes)
    }
  }
}

extension ChannelValue {
  /// The value in the oracle's notation, which owes nothing to the codec under test.
  fileprivate var spelled: String {
    func words(_ name: String, _ items: [some Any]) -> String {
      ([name, "\(items.count)"] + items.map { "\($0)" }).joined(separator: " ")
    }
    return switch self {
    case .null: "null"
    case .bool(let flag): "\(flag)"
    case .int(let number): "int \(number)"
    case .double(let number): "double \(number)"
    case .string(let text): words("string", Array(text.utf8))
    case .bytes(let items): words("uint8", items)
    case .int32List(let items): words("int32", items)
    case .int64List(let items): words("int64", items)
    case .float32List(let items): words("float32", items.map(Double.init))
    case .float64List(let items): words("float64", items)
    case .list(let items): words("list", items.map(\.spelled))
    case .map(let entries): words("map", entries.map { "\($0.key.spelled) \($0.value.spelled)" })
    case .custom: preconditionFailure("Flutter's own codec has no extensions")
    }
  }
}
