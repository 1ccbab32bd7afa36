import ChannelCodec

extension FuzzTarget {
  /// Reads the input as a message, a call and a response. Whatever is read must survive being written again.
  static let codec: FuzzTarget = FuzzTarget(name: "codec", seeds: codecSeeds) { input in
    let accepted = [
      try roundTrip(input, messages.decode, messages.encode) { $0 },
      try roundTrip(input, methods.decodeCall, methods.encode) { $0.arguments },
      try roundTrip(input, methods.decodeResponse, methods.encode) {
        switch $0 {
        case .success(let value): value
        case .error(let error): error.details
        case .notImplemented: .null
        }
      },
    ]
    return accepted.contains(true)
  }
}

/// The limit on values is low enough for a short input to reach.
private let messages = StandardMessageCodec(
  limits: .init(values: 1000), extension: PigeonExtension(tags: 128...140))
private let methods = StandardMethodCodec(messages)

private func roundTrip<Message: Equatable>(
  _ input: [UInt8], _ decode: ([UInt8]) throws(CodecError) -> Message, _ encode: (Message) -> [UInt8],
  value: (Message) -> ChannelValue
) throws -> Bool {
  let message: Message
  do { message = try decode(input) } catch {
    try promise("an error points into the input", (0...input.count).contains(error.offset))
    return false
  }
  let written = encode(message)
  let again = try decode(written)
  try promise("what was written reads back the same", again == message || value(message).holdsNaN)
  try promise("writing it again gives the same bytes", encode(again) == written)
  return true
}

extension ChannelValue {
  /// Such a value does not equal itself.
  fileprivate var holdsNaN: Bool {
    switch self {
    case .double(let number): number.isNaN
    case .float32List(let numbers): numbers.contains(where: \.isNaN)
    case .float64List(let numbers): numbers.contains(where: \.isNaN)
    case .list(let values): values.contains(where: \.holdsNaN)
    case .map(let entries): entries.contains { $0.key.holdsNaN || $0.value.holdsNaN }
    case .custom(let custom): custom.value.holdsNaN
    default: false
    }
  }
}

private func codecSeeds() -> [[UInt8]] {
  let plain: [ChannelValue] = [
    .null, true, false, 7, .int(1 << 40), 0.5, .double(.nan), "é語😀", .bytes(.ramp(300)), .int32List([1, -2]),
    .int64List([.min]), .float32List([1.5]), .float64List([]), ["fps": 30.0, 1: ["QR_CODE"]],
    .custom(CustomValue(tag: 129, value: [1])),
  ]
  let deepest = (0..<messages.limits.depth).reduce(ChannelValue.null) { inner, _ in [inner] }
  let values = plain + [.list(plain), deepest]
  let error = MethodError(code: "bad_image", message: "why", details: [1.5], stackTrace: "where")
  return values.map(messages.encode) + [
    methods.encode(MethodCall("startCamera", .list(plain))), methods.encode(.success(.list(plain))),
    methods.encode(.error(error)),
  ]
}
