/// The passwords in an address or a pipeline, which must reach neither clients nor logs.
package struct Secrets {
  /// The text without them.
  package let redacted: String
  private let values: [String]

  /// Finds them before an address's host, and in fields such as `password=` or `user-pw=`.
  package init(in text: String) {
    // A password may hold any character, so everything up to the last @ goes.
    let login = #/:\/\/(?:[^:]*:(?<password>.*)|.*)@/#.dotMatchesNewlines()
    let password = text.firstMatch(of: login)?.password
    self.init(inFieldsOf: text.replacing(login, with: "://"), besides: password.map(String.init))
  }

  /// For an address whose login has been taken out already.
  init(inFieldsOf text: String, besides password: String?) {
    // Some recorders join the fields of their paths with underscores.
    let field =
      #/
      (?i)
      (?<key> (?: pass(?:word|wd|phrase)? | pwd? | token | secret | key | auth ) \s* = \s* )
      (?: "(?<double> (?:\\.|[^"\\])* )" | '(?<single> [^']* )' | (?<bare> \S*? ) (?= _[a-z]+= | [\s&] | $ ) )
      /#
    let found = text.matches(of: field).compactMap { $0.double ?? $0.single ?? $0.bare }
    values = (found.map(String.init) + [password ?? ""]).filter { !$0.isEmpty }
    redacted = text.replacing(field) { $0.key + "***" }
  }

  /// A message from elsewhere, made safe to pass on. Blanking a short password inside ordinary words
  /// would give it away, so a message that holds one is withheld whole.
  func screen(_ message: String) -> String {
    let rest = Secrets(in: message).redacted
    return values.contains { rest.contains($0) } ? "GStreamer's message quotes the password" : rest
  }
}
