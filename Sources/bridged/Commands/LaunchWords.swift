import CameraHost
import Posix

/// The words that the program was started with. A camera's address may hold a password, so they are
/// taken out of the command line and the environment before anything else is done.
struct LaunchWords {
  /// Unlike the command line, a process's environment is hidden from other users.
  static let variable: String = "BRIDGED_OPTIONS"
  static let flag: Command.Flag = Command.Flag(
    "options-from-env", help: "Take further options from $\(variable), as the systemd unit does")

  /// All that follows these is erased, since a secret may be any part of an address or a pipeline.
  private static let markers: [String] = ["://", "gst:"]
  private static let separators: Set<Unicode.Scalar> = [" ", "\t", "\n", "\r"]
  private static let quotes: Set<Unicode.Scalar> = ["\"", "'"]

  /// Without the program's name.
  let words: [String]

  static func take() -> LaunchWords {
    let words = CurrentProcess.takeArguments(erasingAfter: markers).dropFirst()
    let options = CurrentProcess.takeVariable(variable) ?? ""
    guard words.first == Command.serve.name || words.first == BackgroundDaemon.command else {
      return LaunchWords(words: Array(words))
    }
    return LaunchWords(words: words.flatMap { $0 == "--" + flag.name ? split(options) : [$0] })
  }

  /// A message that may quote a word, without the passwords in that word.
  func redact(_ message: String) -> String {
    words.reduce(message) { message, word in
      let starts = Self.markers.compactMap { word.firstRange(of: $0)?.lowerBound }
      guard let source = starts.min().map({ String(word[$0...]) }) else { return message }
      return message.replacing(source, with: Secrets(in: source).redacted)
    }
  }

  /// Splits as systemd splits a `$VARIABLE` in a command line: at white space outside quotes, and with a
  /// backslash making the next character plain.
  static func split(_ text: String) -> [String] {
    var words: [String] = []
    var rest = text.unicodeScalars.drop(while: separators.contains)
    while !rest.isEmpty {
      words.append(takeWord(from: &rest))
      rest = rest.drop(while: separators.contains)
    }
    return words
  }

  /// The text that `split` turns into these words.
  static func join(_ words: [String]) -> String {
    let quoted = words.map { word in
      let escaped = word.unicodeScalars.map { $0 == "\\" || $0 == "\"" ? "\\\($0)" : "\($0)" }
      return "\"\(escaped.joined())\""
    }
    return quoted.joined(separator: " ")
  }

  private static func takeWord(from rest: inout Substring.UnicodeScalarView) -> String {
    var word = String.UnicodeScalarView()
    var openQuote: Unicode.Scalar?
    while let scalar = rest.popFirst() {
      if scalar == "\\" {
        if let escaped = rest.popFirst() { word.append(escaped) }
      } else if scalar == openQuote {
        openQuote = nil
      } else if openQuote == nil, quotes.contains(scalar) {
        openQuote = scalar
      } else if openQuote == nil, separators.contains(scalar) {
        break
      } else {
        word.append(scalar)
      }
    }
    return String(word)
  }
}
