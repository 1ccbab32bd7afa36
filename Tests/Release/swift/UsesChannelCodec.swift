// swift-format-ignore-file
// Written by generate.py from the release. It is compiled and never run. Do not edit it.
import ChannelCodec
let type0: any (Swift.Equatable & Swift.ExpressibleByArrayLiteral & Swift.ExpressibleByBooleanLiteral & Swift.ExpressibleByDictionaryLiteral & Swift.ExpressibleByExtendedGraphemeClusterLiteral & Swift.ExpressibleByFloatLiteral & Swift.ExpressibleByIntegerLiteral & Swift.ExpressibleByStringInterpolation & Swift.ExpressibleByStringLiteral & Swift.ExpressibleByUnicodeScalarLiteral & Swift.Sendable).Type = ChannelValue.self
let type1: any (Swift.Equatable & Swift.Sendable).Type = ChannelValue.Entry.self
let type37: any (Swift.CustomStringConvertible & Swift.Equatable & Swift.Error & Swift.Sendable).Type = CodecError.self
let type38: any (Swift.Equatable & Swift.Sendable).Type = CodecError.Reason.self
struct OwnCodecExtension: CodecExtension {
  func read(tag: UInt8, from reader: inout MessageReader) throws(CodecError) -> ChannelValue? { fatalError() }
  func write(_ custom: CustomValue, to writer: inout MessageWriter) { fatalError() }
}
let type55: any (Swift.Equatable & Swift.Sendable).Type = CustomValue.self
let type60: any (Swift.Equatable & Swift.Sendable).Type = Frame.self
let type65: any (Swift.Sendable).Type = FrameDecoder.self
let type85: any (Swift.Equatable & Swift.Sendable).Type = MethodCall.self
let type89: any (Swift.CustomStringConvertible & Swift.Equatable & Swift.Error & Swift.Sendable).Type = MethodError.self
let type96: any (Swift.Equatable & Swift.Sendable).Type = MethodResponse.self
let type100: any (CodecExtension & Swift.Sendable).Type = PigeonExtension.self
let type104: any (Swift.Sendable).Type = StandardMessageCodec.self
let type105: any (Swift.Sendable).Type = StandardMessageCodec.Limits.self
let type114: any (Swift.Sendable).Type = StandardMethodCodec.self
extension ChannelValue {
  func useChannelCodecValues() {
    let _: KeyPath<ChannelValue, Bool?> = \.bool
    let _: (Bool) -> ChannelValue = ChannelValue.bool(_:)
    let _: KeyPath<ChannelValue, [UInt8]?> = \.bytes
    let _: ([UInt8]) -> ChannelValue = ChannelValue.bytes(_:)
    let _: KeyPath<ChannelValue, Int?> = \.count
    let _: (CustomValue) -> ChannelValue = ChannelValue.custom(_:)
    let _: KeyPath<ChannelValue, Double?> = \.double
    let _: (Double) -> ChannelValue = ChannelValue.double(_:)
    let _: KeyPath<ChannelValue, [ChannelValue.Entry]?> = \.entries
    let _: ([Float]) -> ChannelValue = ChannelValue.float32List(_:)
    let _: ([Double]) -> ChannelValue = ChannelValue.float64List(_:)
    let _: KeyPath<ChannelValue, Int?> = \.int
    let _: (Int64) -> ChannelValue = ChannelValue.int(_:)
    let _: ([Int32]) -> ChannelValue = ChannelValue.int32List(_:)
    let _: ([Int64]) -> ChannelValue = ChannelValue.int64List(_:)
    let _: KeyPath<ChannelValue, [ChannelValue]?> = \.list
    let _: ([ChannelValue]) -> ChannelValue = ChannelValue.list(_:)
    let _: ([ChannelValue.Entry]) -> ChannelValue = ChannelValue.map(_:)
    let _: ChannelValue = .null
    let _: KeyPath<ChannelValue, String?> = \.string
    let _: (String) -> ChannelValue = ChannelValue.string(_:)
    let _: KeyPath<ChannelValue, String> = \.typeName
    switch self { case .bool, .bytes, .custom, .double, .float32List, .float64List, .int, .int32List, .int64List, .list, .map, .null, .string: break }
  }
  static func use0(_ a0: Int) -> ChannelValue { ChannelValue(a0) }
  static func use1(_ a0: ChannelValue) -> ChannelValue { ChannelValue(arrayLiteral: a0) }
  static func use2(_ a0: Bool) -> ChannelValue { ChannelValue(booleanLiteral: a0) }
  static func use3(_ a0: (ChannelValue, ChannelValue)) -> ChannelValue { ChannelValue(dictionaryLiteral: a0) }
  static func use4(_ a0: Double) -> ChannelValue { ChannelValue(floatLiteral: a0) }
  static func use5(_ a0: Int64) -> ChannelValue { ChannelValue(integerLiteral: a0) }
  static func use6(_ a0: String) -> ChannelValue { ChannelValue(stringLiteral: a0) }
  static func use7(_ a0: KeyValuePairs<String, ChannelValue?>) -> ChannelValue { self.record(a0) }
  func use8(_ a0: Int) -> ChannelValue? { self[a0] }
  func use9(_ a0: String) -> ChannelValue? { self[a0] }
}
extension ChannelValue.Entry {
  func useChannelCodecValues() {
    let _: WritableKeyPath<ChannelValue.Entry, ChannelValue> = \.key
    let _: WritableKeyPath<ChannelValue.Entry, ChannelValue> = \.value
  }
  static func use0(_ a0: ChannelValue, _ a1: ChannelValue) -> ChannelValue.Entry { ChannelValue.Entry(a0, a1) }
}
extension CodecError {
  func useChannelCodecValues() {
    let _: KeyPath<CodecError, String> = \.description
    let _: KeyPath<CodecError, Bool> = \.exceedsLimit
    let _: KeyPath<CodecError, Int> = \.offset
    let _: KeyPath<CodecError, CodecError.Reason> = \.reason
  }
  static func use0(_ a0: CodecError.Reason, _ a1: Int) -> CodecError { CodecError(a0, at: a1) }
}
extension CodecError.Reason {
  func useChannelCodecValues() {
    let _: (String) -> CodecError.Reason = CodecError.Reason.expected(_:)
    let _: CodecError.Reason = .invalidUTF8
    let _: (Int) -> CodecError.Reason = CodecError.Reason.payloadTooLarge(limit:)
    let _: (Int) -> CodecError.Reason = CodecError.Reason.tooDeep(limit:)
    let _: (Int) -> CodecError.Reason = CodecError.Reason.tooManyValues(limit:)
    let _: CodecError.Reason = .trailingBytes
    let _: CodecError.Reason = .truncated
    let _: (UInt8) -> CodecError.Reason = CodecError.Reason.unknownTag(_:)
    switch self { case .expected, .invalidUTF8, .payloadTooLarge, .tooDeep, .tooManyValues, .trailingBytes, .truncated, .unknownTag: break }
  }
}
extension CodecExtension {
  func use0(_ a0: UInt8, _ a1: inout MessageReader) throws(CodecError) -> ChannelValue? { try self.read(tag: a0, from: &a1) }
  func use1(_ a0: CustomValue, _ a1: inout MessageWriter) { self.write(a0, to: &a1) }
}
extension CustomValue {
  func useChannelCodecValues() {
    let _: UInt8 = CustomValue.firstTag
    let _: KeyPath<CustomValue, UInt8> = \.tag
    let _: WritableKeyPath<CustomValue, ChannelValue> = \.value
  }
  static func use0(_ a0: UInt8, _ a1: ChannelValue) -> CustomValue { CustomValue(tag: a0, value: a1) }
}
extension Frame {
  func useChannelCodecValues() {
    let _: Int = Frame.maxPayloadBytes
    let _: (UInt32, String, [UInt8]) -> Frame = Frame.message(id:channel:payload:)
    let _: (UInt32, [UInt8]) -> Frame = Frame.reply(id:payload:)
    switch self { case .message, .reply: break }
  }
  func use0() -> [UInt8] { self.encoded() }
}
extension FrameDecoder {
  func useChannelCodecValues() {
    let _: KeyPath<FrameDecoder, Int> = \.bufferedBytes
    let _: KeyPath<FrameDecoder, UInt32?> = \.pendingID
  }
  mutating func use0(_ a0: some Sequence<UInt8>) { self.append(a0) }
  static func use1(_ a0: Int) -> FrameDecoder { FrameDecoder(maxPayloadBytes: a0) }
  static func use1Short() -> FrameDecoder { FrameDecoder() }
  mutating func use2() throws(CodecError) -> Frame? { try self.next() }
  mutating func use3() { self.skipFrame() }
}
extension MessageReader {
  func useChannelCodecValues() {
    let _: KeyPath<MessageReader, Int> = \.offset
  }
  mutating func use0(_ a0: Int) throws(CodecError) { try self.align(to: a0) }
  mutating func use1(_ a0: Int) throws(CodecError) -> ArraySlice<UInt8> { try self.readBytes(a0) }
  mutating func use2<T>(_ a0: T.Type) throws(CodecError) -> T where T : BitwiseCopyable, T : FixedWidthInteger { try self.readInteger(a0) }
  mutating func use3() throws(CodecError) -> Int { try self.readSize() }
  mutating func use4() throws(CodecError) -> ChannelValue { try self.readValue() }
}
extension MessageWriter {
  mutating func use0(_ a0: Int) { self.align(to: a0) }
  mutating func use1(_ a0: some Sequence<UInt8>) { self.writeBytes(a0) }
  mutating func use2(_ a0: some FixedWidthInteger) { self.writeInteger(a0) }
  mutating func use3(_ a0: Int) { self.writeSize(a0) }
  mutating func use4(_ a0: ChannelValue) { self.writeValue(a0) }
}
extension MethodCall {
  func useChannelCodecValues() {
    let _: WritableKeyPath<MethodCall, ChannelValue> = \.arguments
    let _: WritableKeyPath<MethodCall, String> = \.method
  }
  static func use0(_ a0: String, _ a1: ChannelValue) -> MethodCall { MethodCall(a0, a1) }
  static func use0Short(_ a0: String) -> MethodCall { MethodCall(a0) }
}
extension MethodError {
  func useChannelCodecValues() {
    let _: WritableKeyPath<MethodError, String> = \.code
    let _: KeyPath<MethodError, String> = \.description
    let _: WritableKeyPath<MethodError, ChannelValue> = \.details
    let _: WritableKeyPath<MethodError, String?> = \.message
    let _: WritableKeyPath<MethodError, String?> = \.stackTrace
  }
  static func use0(_ a0: String, _ a1: String?, _ a2: ChannelValue, _ a3: String?) -> MethodError { MethodError(code: a0, message: a1, details: a2, stackTrace: a3) }
  static func use0Short(_ a0: String) -> MethodError { MethodError(code: a0) }
}
extension MethodResponse {
  func useChannelCodecValues() {
    let _: (MethodError) -> MethodResponse = MethodResponse.error(_:)
    let _: MethodResponse = .notImplemented
    let _: (ChannelValue) -> MethodResponse = MethodResponse.success(_:)
    switch self { case .error, .notImplemented, .success: break }
  }
}
extension PigeonExtension {
  static func use0(_ a0: ClosedRange<UInt8>) -> PigeonExtension { PigeonExtension(tags: a0) }
  static func use0Short() -> PigeonExtension { PigeonExtension() }
  func use1(_ a0: UInt8, _ a1: inout MessageReader) throws(CodecError) -> ChannelValue? { try self.read(tag: a0, from: &a1) }
  func use2(_ a0: CustomValue, _ a1: inout MessageWriter) { self.write(a0, to: &a1) }
}
extension StandardMessageCodec {
  func useChannelCodecValues() {
    let _: WritableKeyPath<StandardMessageCodec, (any CodecExtension)?> = \.extension
    let _: WritableKeyPath<StandardMessageCodec, StandardMessageCodec.Limits> = \.limits
  }
  func use0(_ a0: [UInt8]) throws(CodecError) -> ChannelValue { try self.decode(a0) }
  func use1(_ a0: ChannelValue) -> [UInt8] { self.encode(a0) }
  static func use2(_ a0: StandardMessageCodec.Limits, _ a1: (any CodecExtension)?) -> StandardMessageCodec { StandardMessageCodec(limits: a0, extension: a1) }
  static func use2Short() -> StandardMessageCodec { StandardMessageCodec() }
}
extension StandardMessageCodec.Limits {
  func useChannelCodecValues() {
    let _: WritableKeyPath<StandardMessageCodec.Limits, Int> = \.depth
    let _: WritableKeyPath<StandardMessageCodec.Limits, Int> = \.values
  }
  static func use0(_ a0: Int, _ a1: Int) -> StandardMessageCodec.Limits { StandardMessageCodec.Limits(depth: a0, values: a1) }
  static func use0Short() -> StandardMessageCodec.Limits { StandardMessageCodec.Limits() }
}
extension StandardMethodCodec {
  func use0(_ a0: [UInt8]) throws(CodecError) -> MethodCall { try self.decodeCall(a0) }
  func use1(_ a0: [UInt8]) throws(CodecError) -> MethodResponse { try self.decodeResponse(a0) }
  func use2(_ a0: MethodCall) -> [UInt8] { self.encode(a0) }
  func use3(_ a0: MethodResponse) -> [UInt8] { self.encode(a0) }
  static func use4(_ a0: StandardMessageCodec) -> StandardMethodCodec { StandardMethodCodec(a0) }
  static func use4Short() -> StandardMethodCodec { StandardMethodCodec() }
}
