import BridgeProtocol
import Posix

/// Trouble that ends a command, in words for its user.
struct Failure: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }

  /// The error with its cure, where one is known.
  init(_ error: any Error) {
    self.init("\(error)" + (Self.cure(for: error).map { "; " + $0 } ?? ""))
  }

  private static func cure(for error: any Error) -> String? {
    switch error {
    case let refusal as MethodError: refusal.details.string
    // systemd keeps the socket open while the service behind it fails.
    case ConnectionError.timedOut, ConnectionError.disconnected:
      "if systemd runs it, see why with `journalctl --user -u bridged`, or without --user for a system service"
    default: nil
    }
  }
}

/// Prints one line of results on standard output, unbuffered so that a pipe gets it at once.
func emit(_ line: String) throws(SystemError) {
  try Descriptor.standardOutput.write(Array((line + "\n").utf8))
}

extension Unicode.Scalar {
  /// Whether a terminal would act on it: a control, a line break or a change of text direction.
  var isUnsafeToPrint: Bool {
    switch value {
    case 0..<0x20, 0x7f..<0xa0, 0x061c, 0x200e, 0x200f, 0x2028...0x202e, 0x2066...0x2069: true
    default: false
    }
  }

  func hex(digits: Int) -> String {
    let text = String(value, radix: 16)
    return String(repeating: "0", count: max(0, digits - text.count)) + text
  }
}

extension String {
  /// Untrusted text, made safe to show on one line.
  var escaped: String {
    unicodeScalars.reduce(into: "") { text, scalar in
      switch scalar {
      case "\\": text += "\\\\"
      case "\n": text += "\\n"
      case "\r": text += "\\r"
      case "\t": text += "\\t"
      case _ where !scalar.isUnsafeToPrint: text.unicodeScalars.append(scalar)
      default: text += scalar.value < 0x100 ? "\\x" + scalar.hex(digits: 2) : "\\u" + scalar.hex(digits: 4)
      }
    }
  }
}
