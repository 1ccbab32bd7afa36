import BridgeProtocol
import Posix

/// Prints payloads byte for byte, for `--raw`.
struct RawOutput {
  static let flags: [Command.Flag] = [
    Command.Flag("raw", help: "Print only each payload's exact bytes, and a newline"),
    Command.Flag("0", help: "As --raw, with a NUL in place of the newline"),
  ]

  private let terminator: UInt8
  private let isTerminal: Bool = Descriptor.standardOutput.isTerminal

  /// Nil unless one of the flags is given.
  init?(_ invocation: Invocation) throws(Failure) {
    guard invocation.has("raw") || invocation.has("0") else { return nil }
    guard !invocation.has("json") else { throw Failure("--json cannot go with --raw or -0; choose one") }
    terminator = invocation.has("0") ? 0 : UInt8(ascii: "\n")
  }

  /// - Parameter isAlone: Whether no other payload can come, so that nothing need follow this one.
  func print(_ barcode: Barcode, isAlone: Bool = false) throws(SystemError) {
    if isTerminal { return try emit(Self.escaped(barcode.bytes)) }
    try Descriptor.standardOutput.write(isAlone ? barcode.bytes : barcode.bytes + [terminator])
  }

  /// Where the bytes are not UTF-8, any beyond ASCII may be a control character to the terminal.
  private static func escaped(_ bytes: [UInt8]) -> String {
    if let text = String(validating: bytes, as: UTF8.self) { return text.escaped }
    return bytes.map(Unicode.Scalar.init).map { $0.isASCII ? String($0).escaped : "\\x" + $0.hex(digits: 2) }
      .joined()
  }
}
