/// A subcommand: what it takes, how that is explained, and what it does.
struct Command: Sendable {
  struct Flag: Sendable {
    let name: String
    /// What the value stands for in the help. Nil for a switch.
    var value: String?
    let help: String

    init(_ name: String, _ value: String? = nil, help: String) {
      (self.name, self.value, self.help) = (name, value, help)
    }

    /// As it is typed.
    var spelling: String { (name.count == 1 ? "-" : "--") + name }

    static let socket: Flag = Flag(
      "socket", "PATH", help: "The daemon's socket (default: $BRIDGED_SOCKET, else in $XDG_RUNTIME_DIR)")
    static let json: Flag = Flag("json", help: "Print JSON, one line a result")
  }

  let name: String
  var operands: (usage: String, count: ClosedRange<Int>) = ("", 0...0)
  let summary: String
  var flags: [Flag] = []
  /// Returns the exit status.
  let run: @MainActor @Sendable (Invocation) throws -> Int32

  var usage: String { "bridged \(name) [OPTIONS]" + (operands.usage.isEmpty ? "" : " " + operands.usage) }

  var help: String {
    let rows = flags.map { ("\($0.spelling) \($0.value ?? "")", $0.help) }
    return "Usage: \(usage)\n\n\(summary).\n\nOptions:\n\(Self.table(rows))"
  }

  static func table(_ rows: [(String, String)]) -> String {
    let width = rows.map(\.0.count).max() ?? 0
    return rows.map { "  \($0)\(String(repeating: " ", count: width - $0.count))  \($1)" }.joined(
      separator: "\n")
  }
}

/// A command's words, sorted into flags and operands.
struct Invocation {
  private(set) var operands: [String] = []
  private(set) var wantsHelp: Bool = false
  private var given: [String: [String]] = [:]

  init(_ words: ArraySlice<String>, for command: Command) throws(Failure) {
    var words = words
    while let word = words.popFirst() {
      if word == "--" {
        operands += words
        words = []
      } else if word == "--help" || word == "-h" {
        wantsHelp = true
        return
      } else if word.hasPrefix("-"), word != "-" {
        try take(word, from: &words, for: command)
      } else {
        operands.append(word)
      }
    }
    guard command.operands.count.contains(operands.count) else { throw Failure("usage: \(command.usage)") }
  }

  func has(_ flag: String) -> Bool { given[flag] != nil }
  func values(_ flag: String) -> [String] { given[flag] ?? [] }
  func value(_ flag: String) -> String? { given[flag]?.last }

  func seconds(_ flag: String) throws(Failure) -> Duration? {
    guard let text = value(flag) else { return nil }
    guard let number = Double(text), number > 0, number < 1e9 else {
      throw Failure("--\(flag) takes a number of seconds above 0, not \"\(text)\"")
    }
    return .seconds(number)
  }

  private mutating func take(_ word: String, from words: inout ArraySlice<String>, for command: Command)
    throws(Failure)
  {
    let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
    guard let flag = command.flags.first(where: { $0.spelling == parts[0] }) else {
      throw Failure("unknown option \(parts[0]); see `bridged \(command.name) --help`")
    }
    guard let meaning = flag.value else {
      guard parts.count == 1 else { throw Failure("\(parts[0]) takes no value") }
      given[flag.name] = []
      return
    }
    guard let value = parts.count == 2 ? parts[1] : words.popFirst() else {
      throw Failure("\(word) needs \(meaning)")
    }
    if flag.name == CameraFile.flag.name {
      // Its sources take its place, so that they keep their order among those of `--camera`.
      given["camera", default: []] += try CameraFile.sources(at: value)
    } else {
      given[flag.name, default: []].append(value)
    }
  }
}
